// Structs whose fields differ in size or are padded: in arrays, as bytes, through references, and shared by threads.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

struct Flagged { public long Wide; public bool Flag; }

struct Narrow { public short Small; public int Middle; public byte Tiny; public double Real; }

struct Pair<A, B> { public A First; public B Second; }

[StructLayout(LayoutKind.Explicit, Size = 60)]
struct Gap;

struct Guarded { public Gap Before; public long Count; public Gap After; }

[StructLayout(LayoutKind.Explicit, Size = 192)]
struct Spread { [FieldOffset(64)] public long Count; [FieldOffset(129)] public byte Odd; }

class Holder { public Guarded Guarded; public Spread Spread; }

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Bump(ref short small, ref byte tiny, ref bool flag) => (small, tiny, flag) = ((short)(small - 300), (byte)(tiny + 200), !flag);

    static string Hex<T>(Span<T> items) where T : struct => Convert.ToHexString(MemoryMarshal.AsBytes(items));

    public static Array Make<A, B>(A first, B second) => new Pair<A, B>[] { default, new() { First = first, Second = second } };

    static void Main()
    {
        var (flagged, narrow) = (new Flagged[2], new Narrow[2]);
        (flagged[1].Wide, narrow[1].Small, narrow[1].Middle, narrow[1].Tiny, narrow[1].Real) = (-2, -3, 4, 99, 0.5);
        Bump(ref narrow[1].Small, ref narrow[1].Tiny, ref flagged[1].Flag);
        Console.WriteLine($"{Hex<Flagged>(flagged)} {Hex<Narrow>(narrow)} {narrow[1].Small} {narrow[1].Tiny} {flagged[1].Flag}");
        Console.WriteLine($"{Interlocked.Exchange(ref narrow[1].Tiny, 250)} {Interlocked.CompareExchange(ref narrow[1].Small, -1, -303)} {Hex<Narrow>(narrow)}");

        int counter = 1;
        long wide = 2;
        string name = null;
        Console.WriteLine($"{Interlocked.Increment(ref counter)} {Interlocked.Exchange(ref wide, 3)} {Interlocked.CompareExchange(ref name, "set", null)} {counter} {wide} {name}");

        var spread = new Spread { Count = 5, Odd = 6 };
        Unsafe.Add(ref Unsafe.As<Spread, byte>(ref spread), 190) = 7;
        Console.WriteLine(Hex<Spread>(new[] { spread }).TrimStart('0') + Unsafe.SizeOf<Guarded>());

        // An array that universal code makes must be what specialised code expects.
        object Late(object first, object second) => typeof(Program).GetMethod("Make").MakeGenericMethod(first.GetType(), second.GetType()).Invoke(null, [first, second]);
        Console.WriteLine($"{((Pair<long, bool>[])Late(1L, true))[1].Second} {((Pair<byte, float>[])Late((byte)2, 1.5f))[1].Second} {((Pair<Flagged, char>[])Late(flagged[1], 'x'))[1].First.Wide}");
        var marks = new Dictionary<long, bool> { [1] = true, [2] = false };
        CollectionsMarshal.GetValueRefOrNullRef(marks, 2) = true;
        Console.WriteLine(string.Join(" ", marks));

        var (holder, isDone) = (new Holder(), false);
        var writer = new Thread(() =>
        {
            for (long value = 0; !Volatile.Read(ref isDone); value = ~value)
            {
                holder.Guarded.Count = holder.Spread.Count = flagged[0].Wide = value;
            }
        });
        writer.Start();
        int torn = 0;
        for (int round = 0; round < 3_000_000; round++)
        {
            foreach (long seen in (ReadOnlySpan<long>)[Volatile.Read(ref holder.Guarded.Count), Volatile.Read(ref holder.Spread.Count), Volatile.Read(ref flagged[0].Wide)])
            {
                torn += seen is 0 or -1 ? 0 : 1;
            }
        }

        Volatile.Write(ref isDone, true);
        Console.WriteLine($"torn reads: {torn}");
    }
}
