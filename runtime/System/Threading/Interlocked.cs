using System.Threading;

namespace Cil2Jvm.Overlay;

/// <summary>The originals are instructions of the CLR's compiler; see <see cref="Atomics"/>.</summary>
[Patch(typeof(Interlocked))]
static class InterlockedPatch
{
    public static int CompareExchange(ref int location, int value, int expected) =>
        Atomics.CompareExchange(Jvm.BaseOf(in location), Jvm.OffsetOf(in location), value, expected);

    public static long CompareExchange(ref long location, long value, long expected) =>
        Atomics.CompareExchange(Jvm.BaseOf(in location), Jvm.OffsetOf(in location), value, expected);

    public static object? CompareExchange(ref object? location, object? value, object? expected) =>
        Atomics.CompareExchange(Jvm.BaseOf(in location), Jvm.OffsetOf(in location), value, expected);

    public static byte CompareExchange(ref byte location, byte value, byte expected) =>
        (byte)Atomics.Locked(Jvm.BaseOf(in location), Jvm.OffsetOf(in location), 1, (sbyte)value, (sbyte)expected);

    public static ushort CompareExchange(ref ushort location, ushort value, ushort expected) =>
        (ushort)Atomics.Locked(Jvm.BaseOf(in location), Jvm.OffsetOf(in location), 2, (short)value, (short)expected);

    public static byte Exchange(ref byte location, byte value) => Update(ref location, value, false);

    public static ushort Exchange(ref ushort location, ushort value) => Update(ref location, value, false);

    public static int Exchange(ref int location, int value) => Update(ref location, value, false);

    public static long Exchange(ref long location, long value) => Update(ref location, value, false);

    public static int ExchangeAdd(ref int location, int value) => Update(ref location, value, true);

    public static long ExchangeAdd(ref long location, long value) => Update(ref location, value, true);

    public static object? Exchange(ref object? location, object? value)
    {
        for (object? seen = location, found; ; seen = found)
        {
            if ((found = CompareExchange(ref location, value, seen)) == seen)
            {
                return seen;
            }
        }
    }

    public static void MemoryBarrier() => JVarHandle.fullFence();

    static T Update<T>(ref T location, T operand, bool adds) where T : System.Numerics.IBinaryInteger<T>
    {
        for (T seen = location, found; ; seen = found)
        {
            if ((found = Interlocked.CompareExchange(ref location, adds ? seen + operand : operand, seen)) == seen)
            {
                return seen;
            }
        }
    }
}

[Patch(typeof(Volatile))]
static class VolatilePatch
{
    public static void ReadBarrier() => Memory.Acquire();

    public static void WriteBarrier() => Memory.Release();
}
