using System;
using System.Runtime.CompilerServices;

namespace Shop.Core;

[Flags]
public enum Access : byte { None, Read = 1, Write = 2, All = 3, Everything = 3, High = 128 }

public struct Point(int x, int y)
{
    public int X = x, Y = y;
    public bool Visible;
    public static readonly Point Origin = new(0, 0);

    public void Move(int by) => X += by;
    public static Point operator +(Point a, Point b) => new(a.X + b.X, a.Y + b.Y);
    public static Point operator -(Point a) => new(-a.X, -a.Y);
    public static Point operator *(Point a, int by) => new(a.X * by, a.Y * by);
    public static implicit operator Point(int both) => new(both, both);
    public static explicit operator long(Point point) => point.X * 100L + point.Y;
    public override string ToString() => $"({X}, {Y})";
}

public class Shelf(string name, int size = 3, decimal fee = 1.25m, Access access = Access.Read, int? limit = 7)
    : IComparable<Shelf>, IComparable
{
    public const int MaxSize = 10;
    public const string Prefix = "shelf-";
    public const decimal Rate = 0.5m;
    public const Access Usual = Access.Write;
    public static readonly Shelf Empty = new("empty");
    public static int Created;
    public string Label = name;
    public readonly int Size = size;

    readonly string[] slots = new string[size];

    public Point Corner { get; set; }
    public bool IsOpen { get; set; }
    public bool HasItems => slots[0] != null;
    public bool Closed => !IsOpen;
    public string this[int index] { get => slots[index]; set => slots[index] = value; }

    public string GetCorner() => "method";
    public string Put(int value) => "int " + value;
    public string Put(uint value) => "uint " + value;
    public string Default() => "keyword";
    public Shelf Clone() => new(Label + "'");
    public int CompareTo(Shelf other) => Size - other.Size;
    public int CompareTo(object other) => CompareTo((Shelf)other);
    public override string ToString() => $"{Label} {Size} {fee} {access} {limit}";

    [Obsolete]
    public void Old(int firstName) { }

    public static bool TryHalve(int value, out int half, ref string log, in long extra)
    {
        (half, log) = (value / 2, log + value + extra);
        return value % 2 == 0;
    }

    public static int Sum(params int[] values) => values.Length == 0 ? 0 : values[0] + Sum(values[1..]);
    public static int Divide(int left, int right) => left / right;
    public static int Length(string text) => text.Length;
    public static void Fail() => throw new ShopException("outer", new FormatException("inner"));
    public static Access Grant(Access access) => access | Access.Write;
    public static int Count(ReadOnlySpan<char> text, Span<int> counts) => counts[0] = text.Length;
    public static (int Low, string High) Swap((string, int) pair) => (pair.Item2, pair.Item1);

    public class Tag
    {
        public enum Colour { Red, Green }

        public Colour Shade => Colour.Green;
    }
}

public class WideShelf() : Shelf("wide")
{
    public new string Default() => "hidden";
}

public class ShopException(string message, Exception inner) : InvalidOperationException(message, inner);

public static class Module
{
    public static string State { get; private set; }

    [ModuleInitializer]
    internal static void Initialize() => State = "initialised";
}
