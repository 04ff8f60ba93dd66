namespace Cil2Jvm.Runtime;

/// <summary>
/// Pointers as numbers. A base gets a range of addresses the first time one is needed, and loses it when it is
/// collected. The range reaches to both sides of the base, so that pointers just outside it still convert back.
/// </summary>
static unsafe class Pointers
{
    const int RangeBits = 36;

    static WeakIdentityTable? bases;

    public static long Address(object? memory, long offset) => memory == null ? offset : ((long)Register(memory).Number << RangeBits) + offset;

    public static void* FromAddress(long address)
    {
        int number = NumberOf(address);
        object? memory = bases?[number]?.Key.get();
        return Unsafe.AsPointer(ref Jvm.At<byte>(memory, memory == null ? address : address - ((long)number << RangeBits)));
    }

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
}
