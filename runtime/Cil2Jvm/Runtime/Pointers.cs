namespace Cil2Jvm.Runtime;

/// <summary>
/// Pointers as numbers. A base gets a range of addresses the first time one is needed, and loses it when it is
/// collected. The range reaches to both sides of the base, so that pointers just outside it still convert back.
/// </summary>
static unsafe class Pointers
{
    const int RangeBits = 36;

    static WeakIdentityTable? bases;

    /// <summary>
    /// What is added to each base's number. Beside native code, it puts the ranges above every real address, and at
    /// random, so that no data can be made to look like one of them.
    /// </summary>
    static int Bias => Jvm.CallsNativeCode() ? Secret.Bias : 0;

    public static long Address(object? memory, long offset) => memory == null ? offset : ((long)(Register(memory).Number + Bias) << RangeBits) + offset;

    public static void* FromAddress(long address)
    {
        int number = NumberOf(address);
        object? memory = bases?[number - Bias]?.Key.get();
        return Unsafe.AsPointer(ref Jvm.At<byte>(memory, memory == null ? address : address - ((long)number << RangeBits)));
    }

    /// <summary>The base whose range the address is in, if it is still alive.</summary>
    public static object? BaseAt(long address) => bases?[NumberOf(address) - Bias]?.Key.get();

    public static long OffsetAt(long address) => address - ((long)NumberOf(address) << RangeBits);

    [MethodImpl(AggressiveInlining)]
    public static long Difference(object? left, long leftOffset, object? right, long rightOffset) =>
        left == right ? leftOffset - rightOffset : Address(left, leftOffset) - Address(right, rightOffset);

    [MethodImpl(AggressiveInlining)]
    public static void* LoadPointer(object? memory, long offset) =>
        memory is PointerCell cell ? Unsafe.AsPointer(ref Jvm.At<byte>(cell.Base, cell.Offset)) : FromAddress(Jvm.At<long>(memory, offset));

    [MethodImpl(AggressiveInlining)]
    public static void StorePointer(object? memory, long offset, object? target, long targetOffset)
    {
        if (memory is PointerCell cell)
        {
            (cell.Base, cell.Offset) = (target, targetOffset);
        }
        else
        {
            Jvm.At<long>(memory, offset) = Address(target, targetOffset);
        }
    }

    /// <summary>Keeps a base alive, as native memory is until it is freed.</summary>
    public static void Hold(object memory, bool holds) => Register(memory).Value = holds ? memory : null;

    static int NumberOf(long address) => (int)(address + (1L << RangeBits - 1) >> RangeBits);

    [MethodImpl(Synchronized)]
    static WeakIdentityTable.Entry Register(object memory) => (bases ??= new WeakIdentityTable()).Add(memory);

    static class Secret
    {
        public static readonly int Bias = (1 << 22) + (int)((ulong)JSystem.nanoTime() * 0x9E3779B97F4A7C15 >> 38);
    }
}
