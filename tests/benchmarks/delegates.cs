// Benchmark: creates and calls closures, composed functions, events and comparisons.
using System;
using System.Collections.Generic;

class Counter
{
    public event EventHandler<int> Changed;

    public void Raise(int amount) => Changed?.Invoke(this, amount);
}

static class Program
{
    static Func<T, V> Then<T, U, V>(Func<T, U> first, Func<U, V> second) => value => second(first(value));

    static long Work()
    {
        long total = 0;
        var steps = new List<Func<long, long>> { x => x * 3 + 1, x => x ^ x >> 7, Math.Abs, Then<long, double, long>(x => x % 1000, d => (long)(d * 1.5)) };
        for (int i = 0; i < 600_000; i++)
        {
            total += steps[i & 3](total + i);
        }

        var counter = new Counter();
        counter.Changed += (_, amount) => total += amount;
        for (int i = 0; i < 60_000; i++)
        {
            int weight = i % 5;
            EventHandler<int> handler = (_, amount) => total ^= amount * weight;
            counter.Changed += handler;
            counter.Raise(i);
            counter.Changed -= handler;
        }

        var pairs = new List<(int Key, string Name)>();
        for (int i = 0; i < 20_000; i++)
        {
            pairs.Add((i * 7919 % 20_011, "x"));
        }

        pairs.Sort((left, right) => left.Key.CompareTo(right.Key));
        return total + pairs.FindAll(pair => pair.Key % 3 == 0).Count;
    }

    static void Main() => Timing.Measure(Work);
}
