// Generic types and methods instantiated at run time over value types that no compiled code uses them with.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Threading.Tasks;

enum Level : short { Low = -1, High = 2 }

record struct Mixed(byte Small, string Name, double Ratio) : IComparable<Mixed>
{
    public int CompareTo(Mixed other) => Ratio.CompareTo(other.Ratio);
}

struct Wide { public long A, B, C, D, E, F, G, H, I; public override string ToString() => $"wide {A + I}"; }

struct Pair<T> { public byte Tag; public T First, Second; }

interface IVisitor { string Visit<T>(T value); }

class Visitor : IVisitor { public string Visit<T>(T value) => $"{typeof(T).Name}:{value}"; }

class Holder<T>
{
    static int made;
    public T Value;
    public Pair<T> Both;
    public Holder() => made++;
    public override string ToString() => $"{Value}/{Both.Second}/{made}";
}

static class Program
{
    public static string Collections<T>(T left, T right)
    {
        var counts = new Dictionary<T, int> { [left] = 1 };
        counts[right] = counts.GetValueOrDefault(right) + 2;
        var queue = new Queue<T>([left, right, left]);
        T[] array = [.. queue];
        Array.Reverse(array, 0, 2);
        return $"{string.Join(",", counts)} {new HashSet<T>(queue).Count} {array[0]} {array.AsSpan().IndexOf(left)} {queue.Distinct().Count()}";
    }

    public static string Ordered<T>(T left, T right)
    {
        var list = new List<T> { right, left, right };
        list.Sort();
        return $"{string.Join(",", list)} {list.Select(item => (item, 1)).OrderByDescending(pair => pair.item).First()} {list.Max()}";
    }

    public static string Storage<T>(T left, T right)
    {
        var holder = new Holder<T> { Value = left };
        holder.Both.Second = right;
        Pair<Pair<T>> nested = default;
        nested.Second = holder.Both;
        Func<T, T> keep = value => left = value;
        keep(nested.Second.Second);
        object box = nested;
        IVisitor visitor = new Visitor();
        return $"{holder} {left} {box.Equals(nested)} {visitor.Visit(right)} {Later(right).Result} {default(T)}";
    }

    public static string Optional<T>(T value) where T : struct
    {
        T? some = value, none = null;
        return $"{some} {none.HasValue} {(object)some is T} {EqualityComparer<T?>.Default.Equals(some, none)} {(T?)(object)value}";
    }

    public static T Total<T>(T value) where T : INumber<T> => value * T.CreateChecked(3) + T.One;

    static async Task<T> Later<T>(T value)
    {
        await Task.Yield();
        return value;
    }

    static object Call(string name, params object[] arguments) =>
        typeof(Program).GetMethod(name).MakeGenericMethod(arguments[0].GetType()).Invoke(null, arguments);

    static void Main()
    {
        object[][] samples =
        [
            [(sbyte)-3, (sbyte)4], [(ushort)60000, (ushort)1], [true, false], [1.5f, float.NaN], [2.50m, 1m], [Level.Low, Level.High], ["b", "a"],
            [new Mixed(1, "one", 2), new Mixed(2, null, 1)], [(1, "x"), (1, "a")], [TimeSpan.FromHours(1), TimeSpan.Zero],
            [new Wide { A = 1, I = 2 }, new Wide()],
        ];
        foreach (object[] pair in samples)
        {
            Type type = pair[0].GetType();
            Console.WriteLine($"{Call("Collections", pair)} | {Call("Storage", pair)}");
            Console.WriteLine($"{(pair[0] is Wide ? "" : Call("Ordered", pair))} | {(type.IsValueType ? Call("Optional", pair[0]) : "")}");
            var table = (IDictionary)Activator.CreateInstance(typeof(Dictionary<,>).MakeGenericType(type, type));
            table[pair[0]] = pair[1];
            object both = Activator.CreateInstance(typeof(Pair<>).MakeGenericType(type));
            both.GetType().GetField("Second").SetValue(both, table[pair[0]]);
            object entry = ((IEnumerable)table).Cast<object>().Single();
            Console.WriteLine($"{both.GetType().GetField("Second").GetValue(both)} {entry.GetType().GetProperty("Key").GetValue(entry)}");
        }

        Console.WriteLine($"{Call("Total", (byte)100)} {Call("Total", 1.5m)} {Call("Total", (Half)2)}");
        var typed = (IList<Level>)Activator.CreateInstance(typeof(List<>).MakeGenericType(samples[5][0].GetType()), 4);
        typed.Add(Level.High);
        Console.WriteLine($"compiled code on an unseen instance: {typed[0]} {typed.Contains(Level.Low)}");
    }
}
