using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Depot;

var crate = new Crate("crate");
Show(crate.Wrap().Wrap().Shout(), new Barrel().Shout("?"), crate.Holding(3), Size.Small.Other());
Show(new Barrel().Label(), Extensions.Label(new Barrel()), "ab".Twice());

Stack stack = [new Barrel()];
Show(Stock.Names(new List<Barrel> { new() }), stack.Count, Stock.IsStack(stack));
Show(Stock.Append([1])[1], Stock.Append(default).IsDefault, Stock.Freeze([1, 1]).Count);
Show([.. Stock.Mixed(new[] { stack[0].Name }, new Dictionary<string, int> { ["key"] = 2 })]);
SortedDictionary<string, int> sorted = new() { ["y"] = 25, ["b"] = 2 };
ConcurrentDictionary<int, int> all = [];
Show(string.Join(",", Stock.Count(sorted, all).Keys), all[2],
    string.Join(",", Stock.Keys(sorted.ToImmutableDictionary())));

Stock.Counts.Remove("a");
Stock.Counts["c"] *= 10;
Stock.Bins.RemoveWhere(bin => bin % 2 == 1);
Show(Stock.Counts.Count, Stock.Counts["c"], ((System.Collections.IDictionary)Stock.Counts).Contains(1L),
    Stock.Bins.Min);
try { ((IList<int>)Stock.Append([])).Add(1); } catch (NotSupportedException) { Show("read-only"); }

using var source = new CancellationTokenSource();
_ = Work.WaitAsync(source.Token);
source.Cancel();
Show(await Work.Outcome);
var fetcher = new Fetcher();
Show(await Work.AbandonAsync(fetcher), fetcher.Pending.IsCanceled);

Show(await Add(Work.CountAsync(3), 10), await Add(Work.CountAsync(100), 200));
Show(await Add(Work.CountAsync(50), 2), await Work.Outcome);
Show(await Work.JoinAsync(new[] { "a", "b", "c" }.ToAsyncEnumerable()));

static async Task<object> Add(IAsyncEnumerable<int> numbers, int wanted)
{
    try { return await numbers.Take(wanted).SumAsync(); } catch (Exception error) { return error.Message; }
}

static void Show(params object[] values) =>
    Console.WriteLine(string.Join(" ", values.Select(value => value is bool flag ? flag ? "true" : "false" : value)));

class Fetcher : IFetcher
{
    public Task<string> Pending;

    public Task<string> FetchAsync(CancellationToken token) =>
        Pending = new TaskCompletionSource<string>().Task.WaitAsync(token);
}
