using System.Threading;

namespace Cil2Jvm.Overlay;

/// <summary>The originals are instructions of the CLR's compiler; see <see cref="Atomics"/>.</summary>
[Patch(typeof(Interlocked))]
static class InterlockedPatch
{
    [MethodImpl(AggressiveInlining)]
    public static int CompareExchange(ref int location, int value, int expected) =>
        Atomics.CompareAndExchange(Jvm.BaseOf(in location), Jvm.OffsetOf(in location), expected, value);

    [MethodImpl(AggressiveInlining)]
    public static long CompareExchange(ref long location, long value, long expected) =>
        Atomics.CompareAndExchange(Jvm.BaseOf(in location), Jvm.OffsetOf(in location), expected, value);

    [MethodImpl(AggressiveInlining)]
    public static object? CompareExchange(ref object? location, object? value, object? expected) =>
        Atomics.CompareAndExchange(Jvm.BaseOf(in location), Jvm.OffsetOf(in location), expected, value);

    [MethodImpl(AggressiveInlining)]
    public static int Exchange(ref int location, int value) =>
        Atomics.GetAndSet(Jvm.BaseOf(in location), Jvm.OffsetOf(in location), value);

    [MethodImpl(AggressiveInlining)]
    public static long Exchange(ref long location, long value) =>
        Atomics.GetAndSet(Jvm.BaseOf(in location), Jvm.OffsetOf(in location), value);

    [MethodImpl(AggressiveInlining)]
    public static object? Exchange(ref object? location, object? value) =>
        Atomics.GetAndSet(Jvm.BaseOf(in location), Jvm.OffsetOf(in location), value);

    [MethodImpl(AggressiveInlining)]
    public static int ExchangeAdd(ref int location, int value) =>
        Atomics.GetAndAdd(Jvm.BaseOf(in location), Jvm.OffsetOf(in location), value);

    [MethodImpl(AggressiveInlining)]
    public static long ExchangeAdd(ref long location, long value) =>
        Atomics.GetAndAdd(Jvm.BaseOf(in location), Jvm.OffsetOf(in location), value);

    public static byte CompareExchange(ref byte location, byte value, byte expected) =>
        (byte)Atomics.CompareAndExchangeByte(Jvm.BaseOf(in location), Jvm.OffsetOf(in location), (sbyte)expected, (sbyte)value);

    public static ushort CompareExchange(ref ushort location, ushort value, ushort expected) =>
        Atomics.CompareAndExchangeChar(Jvm.BaseOf(in location), Jvm.OffsetOf(in location), (char)expected, (char)value);

    public static byte Exchange(ref byte location, byte value) => Swap(ref location, value);

    public static ushort Exchange(ref ushort location, ushort value) => Swap(ref location, value);

    public static void MemoryBarrier() => JVarHandle.fullFence();

    /// <summary>Taking every thread's stack brings each to a safepoint, which is a barrier.</summary>
    public static void MemoryBarrierProcessWide() => JThread.getAllStackTraces();

    static T Swap<T>(ref T location, T value) where T : System.Numerics.IBinaryInteger<T>
    {
        for (T seen = location, found; ; seen = found)
        {
            if ((found = Interlocked.CompareExchange(ref location, value, seen)) == seen)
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
