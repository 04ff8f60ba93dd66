namespace Cil2Jvm.Runtime;

// Copying, filling and comparing ranges of bytes, with whatever references lie among them.
static partial class Memory
{
    public static void Move(object? target, long to, object? source, long from, long size)
    {
        if (target is JavaArray<sbyte> bytes && source is JavaArray<sbyte> otherBytes)
        {
            JSystem.arraycopy(otherBytes, (int)from, bytes, (int)to, (int)size);
            return;
        }

        if (target is JavaArray<char> characters && ((int)(to | from | size) & 1) == 0)
        {
            if (source is string text)
            {
                Jvm.As<JString>(text).getChars((int)(from >> 1), (int)(from + size >> 1), characters, (int)(to >> 1));
                return;
            }

            if (source is JavaArray<char> others)
            {
                JSystem.arraycopy(others, (int)(from >> 1), characters, (int)(to >> 1), (int)(size >> 1));
                return;
            }
        }

        MoveOther(target, to, source, from, size);
    }

    /// <summary>Copies one value of a type that is known only at run time.</summary>
    public static void MoveValue(object? target, long to, object? source, long from, Shape shape)
    {
        if (shape.Size <= 8 && !shape.HasReferences)
        {
            Write(target, to, shape.Size, Read(source, from, shape.Size));
        }
        else
        {
            MoveOther(target, to, source, from, shape.Size);
        }
    }

    public static void Clear(object? memory, long offset, long size) => Fill(memory, offset, size, 0);

    [MethodImpl(NoInlining)]
    public static void Fill(object? memory, long offset, long size, sbyte value)
    {
        if (memory is Blob blob)
        {
            Fill(blob.Bits, offset, size, value);
            Fill(blob.References, offset, size, 0);
        }
        else if (size != 0 && !FillElements(memory!, offset, size, value))
        {
            for (long done = 0, step; done < size; done += step)
            {
                step = Math.Min(size - done, 8 - (offset + done & 7));
                Write(memory, offset + done, (int)step, (byte)value * 0x0101010101010101);
                if (step == 8 && memory != null)
                {
                    WriteReference(memory, (int)(offset + done >> 3), null);
                }
            }
        }
    }

    /// <summary>The offset of the first byte that differs, or the size.</summary>
    public static long Mismatch(object? left, long leftOffset, object? right, long rightOffset, long size)
    {
        long same = 0;
        if (left is JavaArray<sbyte> leftBytes && right is JavaArray<sbyte> rightBytes)
        {
            int found = JArrays.mismatch(leftBytes, (int)leftOffset, (int)(leftOffset + size), rightBytes, (int)rightOffset, (int)(rightOffset + size));
            return found < 0 ? size : found;
        }

        if (left is string or JavaArray<char> && right is string or JavaArray<char>)
        {
            same = 2L * CommonCharacters(ref Jvm.At<char>(left, leftOffset), ref Jvm.At<char>(right, rightOffset), (int)(size >> 1));
            if (same + 2 <= size)
            {
                return (byte)(Jvm.At<char>(left, leftOffset + same) ^ Jvm.At<char>(right, rightOffset + same)) == 0 ? same + 1 : same;
            }
        }

        while (same + 4 <= size && LoadInt32(left, leftOffset + same) == LoadInt32(right, rightOffset + same))
        {
            same += 4;
        }

        while (same < size && LoadInt8(left, leftOffset + same) == LoadInt8(right, rightOffset + same))
        {
            same++;
        }

        return same;
    }

    static int CommonCharacters(ref char left, ref char right, int count)
    {
        int same = 0;
        while (same < count && Unsafe.Add(ref left, same) == Unsafe.Add(ref right, same))
        {
            same++;
        }

        return same;
    }

    [MethodImpl(NoInlining)]
    static void MoveOther(object? target, long to, object? source, long from, long size)
    {
        if (size != 0 && (target is null or Managed || source is null or Managed || !MoveElements(target, to, source, from, size)))
        {
            MoveSlowly(target, to, source, from, size);
        }
    }

    static bool IsAligned(object array, long offsets) => (offsets & (1 << UnitShift(array)) - 1) == 0;

    static bool MoveElements(object target, long to, object source, long from, long size)
    {
        if (target is Blob blob && source is Blob other && ((int)(to | from | size) & 7) == 0)
        {
            Move(blob.Bits, to, other.Bits, from, size);
            return MoveElements(blob.References, to, other.References, from, size);
        }

        bool areAlike = Jvm.As<JObject>(target).getClass() == Jvm.As<JObject>(source).getClass();
        if (!areAlike || target is ManagedThrowable or string || !IsAligned(target, to | from | size))
        {
            return false;
        }

        int shift = UnitShift(target);
        JSystem.arraycopy(source, Index(from >> shift), target, Index(to >> shift), Index(size >> shift));
        return true;
    }

    static void MoveSlowly(object? target, long to, object? source, long from, long size)
    {
        bool backwards = target == source && to > from;
        bool mayHaveReferences = ((int)(to | from | size) & 7) == 0
            && !(Jvm.CallsNativeCode() && (target == null || source == null));
        for (long done = 0; done < size; done += 8)
        {
            int step = (int)Math.Min(size - done, 8);
            long at = backwards ? size - done - step : done;
            Write(target, to + at, step, Read(source, from + at, step));
            if (mayHaveReferences)
            {
                WriteReference(target, (int)(to + at >> 3), ReadReference(source, (int)(from + at >> 3)));
            }
        }
    }

    static bool FillElements(object memory, long offset, long size, sbyte value)
    {
        if (memory is Managed)
        {
            return false;
        }

        int shift = UnitShift(memory), start = Index(offset >> shift), end = Index(offset + size >> shift);
        switch (IsAligned(memory, offset | size) ? memory : null)
        {
            case JavaArray<sbyte> array: JArrays.fill(array, start, end, value); return true;
            case not null when value != 0: return false;
            case JavaArray<char> array: JArrays.fill(array, start, end, '\0'); return true;
            case JavaArray<int> array: JArrays.fill(array, start, end, 0); return true;
            case JavaArray<long> array: JArrays.fill(array, start, end, 0); return true;
            case JavaArray<float> array: JArrays.fill(array, start, end, 0); return true;
            case JavaArray<double> array: JArrays.fill(array, start, end, 0); return true;
            case JavaArray<object?> array: JArrays.fill(array, start, end, null); return true;
            default: return false;
        }
    }
}
