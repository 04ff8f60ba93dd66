#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;

namespace Shop;

public readonly record struct Money(decimal Amount) : IComparable<Money>
{
    public static Money operator +(Money left, Money right) => new(left.Amount + right.Amount);
    public static Money operator *(Money price, int count) => new(price.Amount * count);
    public static Money operator -(Money money) => new(-money.Amount);
    public int CompareTo(Money other) => Amount.CompareTo(other.Amount);
    public override string ToString() => $"${Amount:0.00}";
}

public sealed class Basket(string owner) : IEnumerable<string>, IDisposable
{
    readonly SortedDictionary<string, Money> prices = [];

    public enum Delivery { Collect, Post }

    public event Action<string>? Added;

    public string Owner { get; set; } = owner;
    public string? Coupon { get; set; }
    public Delivery Method { get; set; }
    public KeyValuePair<string, Money> Dearest => prices.MaxBy(entry => entry.Value);
    public bool IsEmpty => prices.Count == 0;

    public Money this[string item]
    {
        get => prices[item];
        set
        {
            prices[item] = value;
            Added?.Invoke(item);
        }
    }

    public IReadOnlyList<string> Where(Func<Money, bool> test) => [.. prices.Keys.Where(item => test(prices[item]))];
    public IEnumerator<string> GetEnumerator() => prices.Keys.GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    public void Dispose() => prices.Clear();
}
