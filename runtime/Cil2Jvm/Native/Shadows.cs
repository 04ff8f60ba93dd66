using System.Collections.Generic;

namespace Cil2Jvm.Runtime;

/// <summary>Finds, makes and frees <see cref="Shadow"/>s, and translates addresses between the two sides.</summary>
static class Shadows
{
    /// <summary>What a shadow weighs beside its bytes, and the least weight that is worth a sweep.</summary>
    const long Overhead = 256, MinimumSweep = 1 << 20;

    static readonly JTreeMap ByAddress = new();
    static readonly List<Shadow> All = [];

    /// <summary>Those that native code may use in any call: pinned ones, and the targets of its own memory.</summary>
    static readonly HashSet<Shadow> Pinned = [];
    static readonly Dictionary<long, Shadow> ByHolder = [];

    /// <summary>Whether pointers can reach a word of an object, by class and word.</summary>
    static readonly Dictionary<(object, int), bool> Readable = [];

    static long lowest = long.MaxValue, highest, weight, sweepAt = MinimumSweep;

    /// <summary>The address that native code knows a location by.</summary>
    public static long Expose(object memory, long offset, Reach? reached)
    {
        Shadow shadow = Of(memory, offset);
        reached?.Add(shadow);
        return shadow.AddressOf(offset);
    }

    /// <summary>The word itself, unless it is an address within managed memory.</summary>
    public static long ToNative(long word, Reach? reached)
    {
        Shadow? shadow = Behind(word);
        if (shadow != null)
        {
            reached?.Add(shadow);
        }

        return shadow?.AddressOf(Pointers.OffsetAt(word)) ?? word;
    }

    /// <summary>The word itself, unless it is an address within a shadow.</summary>
    public static long ToManaged(long word) =>
        Containing(word) is { } shadow && shadow.Block.Memory.get() is { } memory
        ? Pointers.Address(memory, shadow.Start + word - shadow.Address)
        : word;

    public static Shadow? Containing(long address) => address < lowest || address > highest ? null : Search(address);

    /// <summary>What to write for a word that is being stored in native memory at <paramref name="holder"/>.</summary>
    public static long Stored(long holder, long word)
    {
        Shadow? shadow = Behind(word);
        if (shadow != null || ByHolder.Count > 0)
        {
            SetHolder(holder, shadow);
        }

        return shadow?.AddressOf(Pointers.OffsetAt(word)) ?? word;
    }

    [MethodImpl(Synchronized)]
    public static void AddRetained(Reach reached)
    {
        foreach (Shadow shadow in Pinned)
        {
            if (shadow.Block.Pins > 0)
            {
                reached.Add(shadow);
            }
            else
            {
                Pinned.Remove(shadow);
            }
        }

        foreach ((long holder, Shadow shadow) in ByHolder)
        {
            reached.Add(shadow);
            if (shadow.Block.Memory.refersTo(null))
            {
                ByHolder.Remove(holder);
            }
        }
    }

    [MethodImpl(Synchronized)]
    static void SetHolder(long holder, Shadow? shadow)
    {
        ByHolder.Remove(holder);
        if (shadow != null)
        {
            ByHolder.Add(holder, shadow);
        }
    }

    static Shadow? Behind(long word) =>
        Pointers.BaseAt(word) is { } memory && Pointers.OffsetAt(word) is >= 0 and var offset
            && offset <= (HasFields(memory) ? 1 << 28 : SizeOf(memory))
            ? Of(memory, offset)
            : null;

    [MethodImpl(Synchronized)]
    static Shadow? Search(long address) =>
        Jvm.As<Shadow?>(ByAddress.floorEntry(JLong.valueOf(address))?.getValue()) is { } below
            && address <= below.Address + below.Size
            ? below
            : null;

    [MethodImpl(Synchronized)]
    static Shadow Of(object memory, long offset)
    {
        Block block = Block.Of(memory);
        Shadow? shadow = block.Shadows;
        while (shadow != null && HasFields(memory) && !shadow.Covers(offset))
        {
            shadow = shadow.Next;
        }

        shadow ??= block.Shadows = Create(block, memory, offset);
        if (block.Pins > 0)
        {
            Pinned.Add(shadow);
        }

        return shadow;
    }

    static Shadow Create(Block block, object memory, long offset)
    {
        (long start, long size) =
            HasFields(memory) ? RunAt(Jvm.As<Managed>(memory), (int)(offset >> 3)) : (0, SizeOf(memory));
        if (size > Array.MaxLength - 8 || memory is ManagedThrowable)
        {
            throw new NotSupportedException(
                "On the JVM, native code cannot be given an exception's field, or a block of over 2 GB.");
        }

        if ((weight += size + Overhead) > sweepAt)
        {
            Sweep(size);
        }

        var shadow = new Shadow(block, start, (int)size, block.Shadows);
        (lowest, highest) = (Math.Min(lowest, shadow.Address), Math.Max(highest, shadow.Address + size));
        ByAddress.put(JLong.valueOf(shadow.Address), shadow);
        All.Add(shadow);
        return shadow;
    }

    /// <summary>Frees the shadows of what has been collected. The cost for each byte shadowed is constant.</summary>
    static void Sweep(long coming)
    {
        weight = coming + Overhead;
        All.RemoveAll(static shadow =>
        {
            bool isDead = shadow.Block.Memory.refersTo(null);
            if (isDead)
            {
                ByAddress.remove(JLong.valueOf(shadow.Address));
                Pinned.Remove(shadow);
                CLibrary.Free(shadow.Address);
            }

            weight += isDead ? 0 : shadow.Size + Overhead;
            return isDead;
        });
        sweepAt = Math.Max(weight + weight / 2, MinimumSweep);
    }

    static bool HasFields(object memory) => memory is not (Blob or Overlay.MappedRegion) && memory is Managed;

    static long SizeOf(object memory) => memory switch
    {
        JavaArray<sbyte> array => array.Length,
        JavaArray<char> array => 2L * array.Length,
        JavaArray<int> array => 4L * array.Length,
        JavaArray<float> array => 4L * array.Length,
        JavaArray<long> array => 8L * array.Length,
        JavaArray<double> array => 8L * array.Length,
        string text => 2L * text.Length,
        Blob blob => SizeOf(blob.Bits),
        Overlay.MappedRegion region => region.Size,
        _ => 0,
    };

    static (long Start, long Size) RunAt(Managed fields, int word)
    {
        int first = word, end = word;
        while (IsReadable(fields, first - 1))
        {
            first--;
        }

        while (IsReadable(fields, end))
        {
            end++;
        }

        return (8L * first, 8L * (end - first));
    }

    /// <summary>Only an object's generated accessors know which of its fields have had their address taken.</summary>
    static bool IsReadable(Managed fields, int word)
    {
        (object, int) key = (Jvm.As<JObject>(fields).getClass(), word);
        if (!Readable.TryGetValue(key, out bool isReadable))
        {
            try
            {
                fields.ReadWord(word);
                isReadable = true;
            }
            catch (AccessViolationException)
            {
                isReadable = false;
            }

            Readable.Add(key, isReadable);
        }

        return isReadable;
    }
}
