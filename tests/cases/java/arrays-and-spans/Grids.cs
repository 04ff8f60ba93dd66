using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;

namespace Grids;

public enum Suit { Clubs, Hearts }

public delegate void Painter(Span<int> row);

public abstract class Source
{
    public abstract int Read(Span<byte> buffer, ReadOnlySpan<char> name);
    public virtual ReadOnlySpan<char> Title() => "source".AsSpan(1);
}

public static class Grid
{
    public static int[,] Transpose(int[,] grid)
    {
        var result = new int[grid.GetLength(1), grid.GetLength(0)];
        for (int index = 0; index < grid.Length; index++)
        {
            (int row, int column) = Math.DivRem(index, grid.GetLength(1));
            result[column, row] = grid[row, column];
        }

        return result;
    }

    public static void Mark(string[,] cells, decimal[,,] prices) => (cells[1, 0], prices[0, 0, 1]) = ("x", 1.5m);
    public static ReadOnlySpan<char> Trim(ReadOnlySpan<char> text) => text.Trim();
    public static ReadOnlySpan<int> Tail(ReadOnlySpan<int> numbers) => numbers[1..];
    public static void Sort(Span<string> words) => words.Sort(StringComparer.Ordinal);
    public static long Sum(params ReadOnlySpan<long> numbers) => numbers.ToArray().Sum();
    public static ReadOnlyMemory<char> Skip(ReadOnlyMemory<char> text) => text[1..];
    public static List<ReadOnlyMemory<byte>> Fill(Memory<byte> bytes)
    {
        bytes.Span.Fill(3);
        return [bytes[..1], bytes];
    }

    public static string Drain(Source source)
    {
        Span<byte> buffer = stackalloc byte[4];
        return $"{source.Read(buffer[1..], "name")} {buffer[1]} {source.Title()}";
    }

    public static int Paint(Painter painter)
    {
        int[] row = new int[2];
        painter(row);
        return row[1];
    }

    public static string Name(Enum value) => $"{value.GetType().Name}.{value}";
    public static Enum Favourite() => Suit.Hearts;
    public static Array Reversed(Array array)
    {
        Array copy = (Array)array.Clone();
        Array.Reverse(copy);
        return copy;
    }

    public static Delegate Both(Delegate first, Delegate second) => Delegate.Combine(first, second);
    public static void Run(Action action) => action();
    public static int Compare(IComparable left, object right) => left.CompareTo(right);
    public static object Anything() => new Dictionary<string, object>
    {
        ["list"] = new List<int> { 1, 2 },
        ["words"] = new[] { "a" },
        ["bytes"] = new byte[] { 7 },
        ["tuple"] = (1, "b"),
    };

    public static object Same(object value) => value;
    public static string Dump(object value) => value switch
    {
        IDictionary map =>
            "{" + string.Join(",", map.Keys.Cast<object>().Select(key => key + "=" + Dump(map[key]))) + "}",
        Array array => array.GetType().Name + array.Length,
        IList list => "[" + string.Join(",", list.Cast<object>().Select(Dump)) + "]",
        _ => value.GetType().Name + ":" + value,
    };
}
