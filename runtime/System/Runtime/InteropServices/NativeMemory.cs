using System.Runtime.InteropServices;

namespace Cil2Jvm.Overlay;

/// <summary>
/// A native block is a <c>byte[]</c> that is held until it is freed, and whose address is aligned to anything. Once a
/// program has called native code, blocks come from the C library, so that either side may keep or free them.
/// </summary>
[Patch(typeof(NativeMemory))]
static unsafe class NativeMemoryPatch
{
    public static void* Alloc(nuint byteCount) =>
        Jvm.CallsNativeCode() && NativeSpace.IsOpen ? Real(CLibrary.Allocate((long)byteCount)) : Simulated(byteCount);

    public static void* AllocZeroed(nuint elementCount, nuint elementSize) =>
        Alloc(NativeMemory.GetByteCount(elementCount, elementSize));

    public static void* AlignedAlloc(nuint byteCount, nuint alignment)
    {
        if (!nuint.IsPow2(alignment))
        {
            throw new ArgumentException(SR.Argument_AlignmentMustBePow2);
        }

        if (Jvm.CallsNativeCode() && NativeSpace.IsOpen)
        {
            return Real(CLibrary.AllocateAligned((long)byteCount, (long)alignment));
        }

        void* block = Simulated(byteCount);
        if (Jvm.CallsNativeCode())
        {
            Block.Of(Jvm.BaseOf(in *(byte*)block)!).Alignment = (long)alignment;
        }

        return block;
    }

    public static void Free(void* block)
    {
        if (Jvm.BaseOf(in *(byte*)block) is { } memory)
        {
            Hold(memory, false);
        }
        else if (Jvm.CallsNativeCode() && NativeSpace.IsOpen)
        {
            CLibrary.Free(Jvm.OffsetOf(in *(byte*)block));
        }
    }

    public static void AlignedFree(void* block) => Free(block);

    public static void* Realloc(void* block, nuint byteCount) =>
        Jvm.CallsNativeCode() && NativeSpace.IsOpen && Jvm.BaseOf(in *(byte*)block) == null
            ? Real(CLibrary.Reallocate(Jvm.OffsetOf(in *(byte*)block), (long)byteCount))
            : MoveInto(Alloc(byteCount), block, byteCount);

    public static void* AlignedRealloc(void* block, nuint byteCount, nuint alignment)
    {
        void* moved = AlignedAlloc(byteCount, alignment);
        if (!Jvm.CallsNativeCode() || block == null)
        {
            return MoveInto(moved, block, byteCount);
        }

        // Only the C library knows the size of its blocks.
        void* resized = Realloc(block, byteCount);
        NativeMemory.Copy(resized, moved, byteCount);
        Free(resized);
        return moved;
    }

    static void* Real(long address) => Unsafe.AsPointer(ref Jvm.At<byte>(null, address));

    static void* Simulated(nuint byteCount)
    {
        object block = Cells.NewBits(
            Element.Byte, byteCount <= int.MaxValue ? (long)byteCount : throw new OutOfMemoryException());
        Hold(block, true);
        return Unsafe.AsPointer(ref Jvm.At<byte>(block, 0));
    }

    static void Hold(object block, bool holds)
    {
        Pointers.Hold(block, holds);
        if (Jvm.CallsNativeCode())
        {
            Block.Pin(block, holds ? 1 : -1);
        }
    }

    static void* MoveInto(void* moved, void* block, nuint byteCount)
    {
        if (Jvm.BaseOf(in *(byte*)block) is JavaArray<sbyte> old)
        {
            NativeMemory.Copy(block, moved, Math.Min(byteCount, (nuint)old.Length));
            Free(block);
        }

        return moved;
    }
}
