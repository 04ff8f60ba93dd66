using System;
using System.Runtime.InteropServices;

unsafe struct Buffer { public fixed byte Bytes[6]; }
struct Halves { public short Low, High; }

[StructLayout(LayoutKind.Explicit)]
class Word
{
    [FieldOffset(0)] public long Whole;
    [FieldOffset(0)] public double Real;
    [FieldOffset(4)] public Halves Upper;
    [FieldOffset(1)] public byte Second;
    [FieldOffset(8)] public string Text;
    [FieldOffset(8)] public object Anything;
    [FieldOffset(16)] public Buffer Buffer;
}

class Derived : Word { public int Extra = 9; }

static unsafe class Program
{
    static void Increment(ref short value) => value++;

    static void Main()
    {
        var word = new Derived { Real = 1.5, Second = 0xAB, Text = "shared" };
        Increment(ref word.Upper.Low);
        word.Buffer.Bytes[5] = 7;
        Console.WriteLine($"{word.Whole:x} {word.Upper.High:x} {word.Anything} {word.Buffer.Bytes[5]} {word.Extra}");
    }
}
