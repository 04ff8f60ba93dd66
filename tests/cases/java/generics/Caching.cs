using System;
using System.Collections.Generic;
using System.Linq;

namespace Caching;

public enum Level { Low, High }

public record struct Size(int Width, long Height);

public class Order
{
    public override string ToString() => "order";
}

public interface ISource<T>
{
    T Next(T previous);
}

public class Cache<TKey, TValue>(int capacity)
{
    readonly Dictionary<TKey, TValue> entries = new(capacity);

    public TValue Last { get; private set; }
    public IEnumerable<TKey> Keys => entries.Keys;

    public TValue GetOrAdd(TKey key, Func<TKey, TValue> create) =>
        entries.TryGetValue(key, out TValue found) ? found : Last = entries[key] = Store(create(key));
    public bool TryGet(TKey key, out TValue value) => entries.TryGetValue(key, out value);
    public List<TResult> Map<TResult>(Func<TValue, TResult> map) => entries.Values.Select(map).ToList();
    public static string Describe() => typeof(TKey).Name + "->" + typeof(TValue).Name;
    protected virtual TValue Store(TValue value) => value;
    public override string ToString() => $"{Describe()} {entries.Count}";
}

public class Lengths() : Cache<string, int>(1)
{
    protected override int Store(int value) => value * 10;
}

public class Counter : ISource<int>
{
    public int Next(int previous) => previous + 1;
}

public static class Tools
{
    public static T Create<T>() where T : new() => new();
    public static T Largest<T>(params T[] values) where T : IComparable<T> => values.Max();
    public static T Read<T>(string text) => (T)Convert.ChangeType(text, typeof(T));
    public static T Third<T>(ISource<T> source, T first) => source.Next(source.Next(first));
    public static int FromZero(ISource<int> source) => source.Next(0);
    public static int Use(Cache<string, int> cache) => cache.GetOrAdd("net", key => 5);
    public static Cache<int, string> Made() => new(2);
    public static Lazy<int> Later() => new(() => 42);
}
