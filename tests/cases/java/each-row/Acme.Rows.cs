using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Threading.Tasks;

namespace Acme.Rows;

[Flags]
public enum Days { None, Monday = 1, Tuesday = 2, Friday = 16 }

public struct Money(int cents)
{
    public int Cents = cents;

    public static Money operator +(Money left, Money right) => new(left.Cents + right.Cents);
    public static Money operator -(Money left, Money right) => new(left.Cents - right.Cents);
    public static Money operator *(Money left, int factor) => new(left.Cents * factor);
    public static Money operator /(Money left, int divisor) => new(left.Cents / divisor);
}

public delegate int Scorer(string word);

public interface IGreeter
{
    string Greet(string name);
}

public abstract class Shape
{
    public abstract int Sides { get; }

    public virtual string Describe() => Sides + " sides";
}

public class Order(int size) : IDisposable, IComparable<Order>
{
    public const int MAX_SIZE = 9;
    public int Total = size;
    public readonly int First = size;

    readonly Dictionary<string, int> counts = [];

    public Order() : this(0) { }

    public event Action<string> Changed;

    public string Name { get; set; }
    public bool IsOpen { get; private set; } = true;
    public bool HasItems => counts.Count > 0;
    public bool Closed => !IsOpen;
    public Money Price { get; set; }
    public List<string> Notes { get; } = [];

    public int this[string item] { get => counts[item]; set => counts[item] = value; }

    public static int ParseAll(string text) => text.Split(',').Sum(int.Parse);
    public void Rename(string name) => Changed?.Invoke(name);
    public void Dispose() => IsOpen = false;
    public int CompareTo(Order other) => Total - other.Total;
    public override string ToString() => "order" + Total;
}

public class Cache<K, V>(int capacity)
{
    readonly Dictionary<K, V> entries = new(capacity);

    public V this[K key] { get => entries[key]; set => entries[key] = value; }

    public string Types => typeof(K).Name + " " + typeof(V).Name;
}

public static class Calls
{
    public static string Pad(string text, int width = 4, char filler = '.') => text.PadLeft(width, filler);
    public static int Sum(params int[] numbers) => numbers.Sum();
    public static void Split(ref int whole, out int half) => (half, whole) = (whole / 2, whole % 2);
    public static string Apply(Scorer score, Func<int, string> show, Action<string> log)
    {
        log("applying");
        return show(score("word"));
    }

    public static string Meet(IGreeter greeter, Shape shape) => greeter.Greet(shape.Describe());
    public static T Read<T>(string name) where T : Order, new() => new() { Name = name };
    public static Days Add(Days days, int bits) => days | (Days)bits;
    public static string Kinds(string text, long number, object any, int? maybe) =>
        $"{text} {number} {any.GetType().Name} {maybe ?? -1}";

    public static object Box(double value) => value;
    public static int? Nothing() => null;
    public static byte[] Same(byte[] bytes) => bytes;
    public static void Reverse(int[] numbers, string[] words, Order[] orders)
    {
        Array.Reverse(numbers);
        Array.Reverse(words);
        Array.Reverse(orders);
    }

    public static decimal Half(decimal value) => value / 2;
    public static Guid Parse(Guid id) => Guid.Parse(id.ToString().Replace('1', '2'));
    public static BigInteger Square(BigInteger value) => value * value;
    public static TimeSpan Between(TimeOnly start, TimeOnly end) => end - start;
    public static DateOnly Next(DateOnly day) => day.AddDays(1);
    public static DateTimeOffset Later(DateTimeOffset moment, TimeSpan by) => moment + by;
    public static DateTime Tomorrow(DateTime moment) => moment.AddDays(1);
    public static IEnumerable<int> Lengths(IReadOnlyList<string> words) => words.Select(word => word.Length);
    public static void Grow(IList<int> live, List<int> copied, Dictionary<string, int> map, HashSet<string> set)
    {
        live.Add(1);
        copied.Add(2);
        map["three"] = 3;
        set.Add("four");
    }

    public static bool IsNotesOf(Order order, List<string> notes) => order.Notes == notes;
    public static async Task<int> TwiceAsync(ValueTask<int> value) => 2 * await value;
    public static void Copy(Stream from, Stream to) => from.CopyTo(to);
    public static Stream Open() => new MemoryStream([1, 2, 3]);
    public static void Fail() => throw new InvalidOperationException("outer", new FormatException("inner"));
}
