using System.Runtime.InteropServices;

namespace Cil2Jvm.Overlay;

// The originals move memory in machine words, and compare addresses to find overlaps.

[Patch(typeof(Buffer))]
static class BufferPatch
{
    public static void Memmove<T>(ref T destination, ref T source, nuint count) =>
        Memory.Move(Jvm.BaseOf(in destination), Jvm.OffsetOf(in destination), Jvm.BaseOf(in source), Jvm.OffsetOf(in source), (long)count * Unsafe.SizeOf<T>());

    public static void BulkMoveWithWriteBarrier(ref byte destination, ref byte source, nuint size) => Memmove(ref destination, ref source, size);
}

[Patch(typeof(SpanHelpers))]
static class SpanHelpersPatch
{
    public static void Memmove(ref byte destination, ref byte source, nuint size) => BufferPatch.Memmove(ref destination, ref source, size);

    public static void ClearWithoutReferences(ref byte start, nuint size) => Memory.Clear(Jvm.BaseOf(in start), Jvm.OffsetOf(in start), (long)size);

    public static void ClearWithReferences(ref nint start, nuint words) => Memory.Clear(Jvm.BaseOf(in start), Jvm.OffsetOf(in start), 8 * (long)words);

    public static void Fill(ref byte start, byte value, nuint size) => Memory.Fill(Jvm.BaseOf(in start), Jvm.OffsetOf(in start), (long)size, (sbyte)value);

    public static bool SequenceEqual(ref byte first, ref byte second, nuint size) => Mismatch(ref first, ref second, (long)size) == (long)size;

    public static int SequenceCompareTo(ref char first, int firstLength, ref char second, int secondLength)
    {
        int shorter = Math.Min(firstLength, secondLength), index = (int)(Mismatch(ref first, ref second, 2L * shorter) >> 1);
        return index < shorter ? Unsafe.Add(ref first, index) - Unsafe.Add(ref second, index) : firstLength - secondLength;
    }

    static long Mismatch<T>(ref T first, ref T second, long size) =>
        Memory.Mismatch(Jvm.BaseOf(in first), Jvm.OffsetOf(in first), Jvm.BaseOf(in second), Jvm.OffsetOf(in second), size);
}

[Patch(typeof(MemoryExtensions))]
static class MemoryExtensionsPatch
{
    public static bool Overlaps<T>(ReadOnlySpan<T> span, ReadOnlySpan<T> other)
    {
        long distance = Jvm.OffsetOf(in other._reference) - Jvm.OffsetOf(in span._reference), size = Unsafe.SizeOf<T>();
        return !span.IsEmpty && !other.IsEmpty && Jvm.BaseOf(in span._reference) == Jvm.BaseOf(in other._reference)
            && distance < span.Length * size && -distance < other.Length * size;
    }
}

[Patch(typeof(MemoryMarshal))]
static class MemoryMarshalPatch
{
    public static ref byte GetArrayDataReference(Array array) => ref Jvm.At<byte>(JvmArray.Of(array).Data, 0);
}
