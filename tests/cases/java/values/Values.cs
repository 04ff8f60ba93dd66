using System;
using System.Globalization;
using System.Numerics;

namespace Values;

public record Item(string Name);

public static class Echo
{
    public static string Seen { get; private set; }

    public static decimal Of(decimal value) => See(value, null);
    public static Guid Of(Guid value) => See(value, "D");
    public static TimeSpan Of(TimeSpan value) => See(value, "c");
    public static DateOnly Of(DateOnly value) => See(value, "O");
    public static TimeOnly Of(TimeOnly value) => See(value, "O");
    public static DateTimeOffset Of(DateTimeOffset value) => See(value, "O");
    public static DateTime Of(DateTime value) => See(value, "O");
    public static BigInteger Of(BigInteger value) => See(value, null);
    public static int? Next(int? value) => value + 1;
    public static ushort Wrap(ushort value, byte step) => (ushort)(value + step);
    public static string TypeOf(object value) => value?.GetType().Name ?? "null";
    public static object Box(int kind) => kind switch { 0 => 1, 1 => 2L, 2 => 2.5, 3 => 'c', 4 => 1.50m, _ => "text" };

    public static byte[] Keep(byte[] bytes) => bytes;

    public static void Reverse(string[] texts, Item[] items, short[] numbers)
    {
        Array.Reverse(texts);
        Array.Reverse(items);
        Array.Reverse(numbers);
    }

    public static int[][] Triangle() => [[1], [2, 3]];
    public static decimal[] Prices() => [1.0m, 2.25m];

    static T See<T>(T value, string format) where T : IFormattable
    {
        Seen = value.ToString(format, CultureInfo.InvariantCulture);
        return value;
    }
}
