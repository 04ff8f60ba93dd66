namespace Cil2Jvm.Overlay;

// HotSpot can hoist Java's own index check out of a loop, but not the unsigned comparison that the originals make.

[Patch(typeof(Span<>))]
static class SpanPatch<T>
{
    [MethodImpl(AggressiveInlining)]
    public static ref T get_Item(ref Span<T> self, int index) => ref Unsafe.Add(ref self._reference, JObjects.checkIndex(index, self._length));
}

[Patch(typeof(ReadOnlySpan<>))]
static class ReadOnlySpanPatch<T>
{
    [MethodImpl(AggressiveInlining)]
    public static ref T get_Item(ref ReadOnlySpan<T> self, int index) => ref Unsafe.Add(ref self._reference, JObjects.checkIndex(index, self._length));
}
