using System;
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Frozen;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.Collections.ObjectModel;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace Depot;

public enum Size { Small, Large }

public interface INamed
{
    string Name { get; }
}

public class Crate(string name) : INamed
{
    public string Name => name;
}

public class Barrel() : Crate("barrel")
{
    public string Label() => "own label";
}

public class Stack : Collection<Crate>;

public static class Extensions
{
    public static string Shout(this INamed named, string end = "!") => named.Name.ToUpperInvariant() + end;
    public static Crate Wrap(this Crate crate) => new("wrapped " + crate.Name);
    public static string Label(this Crate crate) => "extension label";
    public static string Holding<T>(this Crate crate, T item) => $"{crate.Name} of {typeof(T).Name} {item}";
    public static Size Other(this Size size) => 1 - size;
    public static string Twice(this string text) => text + text;
}

public static class Stock
{
    public static Dictionary<string, int> Counts { get; } = new() { ["a"] = 1, ["b"] = 2, ["c"] = 3 };
    public static SortedSet<int> Bins { get; } = [3, 1, 2, 4];

    public static string Names(IEnumerable<Crate> crates) => string.Join(",", crates.Select(crate => crate.Name));
    public static IList Mixed(ICollection first, IDictionary second) => new ArrayList(first) { second["key"] };
    public static bool IsStack(IList<Crate> crates) => crates is Stack;
    public static ImmutableArray<int> Append(ImmutableArray<int> numbers) =>
        numbers.IsDefault ? default : numbers.Add(9);
    public static IImmutableSet<string> Keys(ImmutableDictionary<string, int> map) => map.Keys.ToImmutableSortedSet();
    public static FrozenSet<int> Freeze(ImmutableList<int> numbers) => numbers.ToFrozenSet();
    public static ReadOnlyDictionary<string, int> Count(SortedDictionary<string, int> sorted,
        ConcurrentDictionary<int, int> all)
    {
        all[sorted.First().Value] = sorted["z"] = 26;
        return new(sorted);
    }
}

public interface IFetcher
{
    Task<string> FetchAsync(CancellationToken token);
}

public static class Work
{
    static TaskCompletionSource<string> ended;

    public static Task<string> Outcome => ended.Task;

    public static async Task WaitAsync(CancellationToken token)
    {
        ended = new();
        await Task.Delay(Timeout.Infinite, token).ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);
        ended.SetResult("stopped by its token");
    }

    public static async Task<string> AbandonAsync(IFetcher fetcher)
    {
        using var source = new CancellationTokenSource();
        Task fetching = fetcher.FetchAsync(source.Token);
        source.Cancel();
        await fetching.ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);
        return fetching.Status.ToString();
    }

    public static async IAsyncEnumerable<int> CountAsync(int limit,
        [EnumeratorCancellation] CancellationToken token = default)
    {
        ended = new();
        try
        {
            for (int number = 1; number <= limit; number++)
            {
                await Task.Yield();
                yield return number < 100 ? number : throw new InvalidOperationException("too many");
            }
        }
        finally
        {
            ended.SetResult("disposed");
        }
    }

    public static async Task<string> JoinAsync(IAsyncEnumerable<string> words)
    {
        string all = "";
        await foreach (string word in words)
        {
            all += word;
        }

        return all;
    }
}
