using System;

namespace Calls;

public class Callee
{
    int total;

    public static int Add(int left, int right) => left + right;

    public int Accumulate(int amount) => total += amount;

    public virtual double Scale(double value) => value * 2;

    public static string Longer(string left, string right) => left.Length >= right.Length ? left : right;

    public static int Ends(byte[] bytes) => bytes[0] + bytes[^1];

    public static int SpanEnds(ReadOnlySpan<byte> bytes) => bytes[0] + bytes[^1];

    public static byte[] Same(byte[] bytes) => bytes;
}
