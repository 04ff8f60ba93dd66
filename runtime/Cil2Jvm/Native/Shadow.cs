using System.Collections.Generic;
using System.Numerics;

namespace Cil2Jvm.Runtime;

/// <summary>
/// A native copy of managed memory, which the collector may move. It keeps its address for as long as the memory
/// lives, since native code may remember it, and is merged with the original around each call that can reach it.
/// </summary>
/// <remarks>
/// Each side's changes are found against a snapshot, so threads that use different parts of one buffer lose nothing.
/// </remarks>
sealed class Shadow(Block block, long start, int size, Shadow? next)
{
    const int Chunk = 4096;

    public readonly Block Block = block;
    public readonly long Start = start;
    public readonly int Size = size;
    public readonly Shadow? Next = next;

    /// <summary>A spare word follows, so that a pointer just past the end belongs to no other shadow.</summary>
    public readonly long Address = block.Alignment == 0
        ? CLibrary.Allocate(Padded(size) + 8L)
        : CLibrary.AllocateAligned(Padded(size) + 8L, block.Alignment);

    readonly JavaArray<sbyte> snapshot = new(Padded(size));

    /// <summary>Whether the native side may not be zero, like the first snapshot.</summary>
    bool isDirty = block.Alignment != 0;

    public bool IsSmall => Size <= Chunk;

    public bool Covers(long offset) => offset >= Start && offset <= Start + Size;

    public long AddressOf(long offset) => Address + offset - Start;

    /// <summary>Adds to <paramref name="reached"/> the shadows that this one has pointers to.</summary>
    [MethodImpl(Synchronized)]
    public void Merge(object memory, Reach reached)
    {
        for (int at = 0; isDirty && at < snapshot.Length; at += 8)
        {
            NativeSpace.WriteAsIs(Address + at, 8, 0);
        }

        isDirty = false;
        JavaArray<sbyte> ours = new(Math.Min(Chunk, snapshot.Length)), theirs = new(ours.Length);
        for (int from = 0, count; from < Size; from += count)
        {
            count = Math.Min(Chunk, Size - from);
            Memory.Move(ours, 0, memory, Start + from, count);
            NativeSpace.CopyOut(Address + from, theirs, count);
            if (Differs(ours, from, count) || Differs(theirs, from, count))
            {
                JArrays.fill(ours, count, Padded(count), 0);
                JArrays.fill(theirs, count, Padded(count), 0);
                for (int at = 0; at < count; at += 8)
                {
                    MergeWord(memory, from + at, Memory.LoadInt64(ours, at), Memory.LoadInt64(theirs, at), reached);
                }
            }
        }
    }

    static int Padded(int size) => size + 7 & -8;

    /// <summary>The first byte in which two words differ, and the number of bytes from there to the last.</summary>
    static (int First, int Count) Extent(long difference)
    {
        int first = BitOperations.TrailingZeroCount(difference) >> 3;
        return (first, 8 - (BitOperations.LeadingZeroCount((ulong)difference) >> 3) - first);
    }

    bool Differs(JavaArray<sbyte> side, int from, int count) =>
        JArrays.mismatch(side, 0, count, snapshot, from, from + count) >= 0;

    void MergeWord(object memory, int at, long ours, long theirs, Reach reached)
    {
        long seen = Memory.LoadInt64(snapshot, at);
        if (ours == seen && theirs == seen)
        {
            return;
        }

        long sent = Shadows.ToNative(ours, reached), merged = theirs;
        if (ours != seen)
        {
            bool isPointer = sent != ours || Pointers.BaseAt(seen) != null;
            (int first, int count) = isPointer ? (0, 8) : Extent(ours ^ seen);
            long mask = -1L >>> 64 - 8 * count << 8 * first;
            NativeSpace.WriteAsIs(Address + at + first, count, sent >>> 8 * first);
            merged = theirs & ~mask | sent & mask;
        }

        long result = merged == sent ? ours : Shadows.ToManaged(merged);
        if (result != ours)
        {
            (int first, int count) = result != merged ? (0, 8) : Extent(result ^ ours);
            Memory.Write(memory, Start + at + first, count, result >>> 8 * first);
        }

        Memory.StoreInt64(snapshot, at, result);
    }
}

/// <summary>The shadows that one call can reach. It keeps their originals alive.</summary>
sealed class Reach
{
    readonly HashSet<Shadow> members = [];
    readonly List<(Shadow Shadow, object Memory)> order = [];

    public void Add(Shadow shadow)
    {
        if (shadow.Block.Memory.get() is { } memory && members.Add(shadow))
        {
            order.Add((shadow, memory));
        }
    }

    public void Merge(List<Shadow>? except = null)
    {
        // Merging adds to the list.
        for (int index = 0; index < order.Count; index++)
        {
            if (except?.Contains(order[index].Shadow) != true)
            {
                order[index].Shadow.Merge(order[index].Memory, this);
            }
        }
    }
}
