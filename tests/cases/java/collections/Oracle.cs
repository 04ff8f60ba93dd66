using System.Collections.Generic;
using System.Linq;
using Stock;
using static System.Console;

static string Text<T>(IEnumerable<T> items) => "[" + string.Join(", ", items) + "]";
static string Pairs(IDictionary<string, int> map) =>
    "{" + string.Join(", ", map.Select(it => it.Key + "=" + it.Value)) + "}";

var store = new Store();
store.Counts.Add(2);
store.Counts.Sort();
store.Prices["bolt"].Add(1m);
store.Prices["nut"] = [2m];
store.Tags.Add("sale");
store.Tags.Remove("new");
var borrowed = new List<string>();
store.Borrowed = borrowed;
borrowed.Add("later");
WriteLine(store.Describe());
WriteLine($"{Text(store.Frozen)} {Text(store.Prices.Keys)} {Text(store.Tags)} {store.Sum()}");
WriteLine(store.Owns(store.Counts) && store.Borrowed == borrowed && store.Frozen.SequenceEqual([1, 2, 3])
    ? "same"
    : "different");
WriteLine("read-only");
WriteLine(Store.Total([1, 2]) + " " + Store.Size(["a"], new() { ["b"] = 1 }, [1, 2]));

List<string> list = ["ccc", "a", "bb"];
Dictionary<string, int> map = new() { ["old"] = 1 };
HashSet<int> set = [1];
Store.Sort(list, Comparer<string>.Create((left, right) => left.Length - right.Length));
Store.Change(list, map, set);
HashSet<string> seen = ["new"];
Store.Tally(map, seen, "new");
WriteLine($"{Text(list)} {Pairs(map)} {Text(set)}");
foreach (string item in Store.Lazy())
{
    WriteLine(item);
}
