using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;

namespace Stock;

public class Store : IEnumerable<int>
{
    public List<int> Counts { get; } = [3, 1];
    public IReadOnlyList<int> Frozen => Counts;
    public Dictionary<string, List<decimal>> Prices { get; } = new() { ["bolt"] = [0.5m] };
    public HashSet<string> Tags { get; } = ["new"];
    public IList<string> Borrowed { get; set; }

    public bool Owns(List<int> list) => list == Counts;
    public string Describe() =>
        $"{string.Join(",", Counts)} {string.Join(",", Prices.Select(it => it.Key + it.Value.Sum()))} "
        + $"{string.Join(",", Tags)} {Borrowed?.Count}";
    public IEnumerator<int> GetEnumerator() => Counts.GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public static long Total(IEnumerable<long> values) => values.Sum();
    public static int Size(List<string> list, Dictionary<string, int> map, HashSet<int> set) =>
        list.Count + map.Count + set.Count;
    public static void Sort(List<string> list, IComparer<string> order) => list.Sort(order);
    public static void Tally(IDictionary<string, int> live, ISet<string> seen, string key) =>
        live[key] = seen.Add(key) ? 1 : live[key] + 1;

    public static void Change(List<string> list, Dictionary<string, int> map, HashSet<int> set)
    {
        list.RemoveAt(0);
        map.Remove("old");
        map["new"] = 2;
        set.SymmetricExceptWith([1, 2]);
    }

    public static IEnumerable<string> Lazy()
    {
        try
        {
            yield return "one";
            Console.WriteLine("between");
            yield return "two";
        }
        finally
        {
            Console.WriteLine("done");
        }
    }
}
