using System.Runtime.InteropServices;

namespace Cil2Jvm.Overlay;

/// <summary>A native block is a <c>byte[]</c> that is held until it is freed. Its address is aligned to anything.</summary>
[Patch(typeof(NativeMemory))]
static unsafe class NativeMemoryPatch
{
    public static void* Alloc(nuint byteCount)
    {
        object block = Cells.NewBits(Element.Byte, byteCount <= int.MaxValue ? (long)byteCount : throw new OutOfMemoryException());
        Pointers.Hold(block, true);
        return Unsafe.AsPointer(ref Jvm.At<byte>(block, 0));
    }

    public static void* AllocZeroed(nuint elementCount, nuint elementSize) => Alloc(NativeMemory.GetByteCount(elementCount, elementSize));

    public static void* AlignedAlloc(nuint byteCount, nuint alignment) =>
        nuint.IsPow2(alignment) ? Alloc(byteCount) : throw new ArgumentException(SR.Argument_AlignmentMustBePow2);

    public static void Free(void* block)
    {
        if (Jvm.BaseOf(in *(byte*)block) is { } memory)
        {
            Pointers.Hold(memory, false);
        }
    }

    public static void AlignedFree(void* block) => Free(block);

    public static void* Realloc(void* block, nuint byteCount)
    {
        void* moved = Alloc(byteCount);
        if (Jvm.BaseOf(in *(byte*)block) is JavaArray<sbyte> old)
        {
            NativeMemory.Copy(block, moved, Math.Min(byteCount, (nuint)old.Length));
            Free(block);
        }

        return moved;
    }

    public static void* AlignedRealloc(void* block, nuint byteCount, nuint alignment) =>
        nuint.IsPow2(alignment) ? Realloc(block, byteCount) : throw new ArgumentException(SR.Argument_AlignmentMustBePow2);
}
