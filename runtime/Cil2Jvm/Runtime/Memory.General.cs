namespace Cil2Jvm.Runtime;

// Any base is a row of units of 1, 2, 4 or 8 bytes, so any access can be made of unit accesses.
static partial class Memory
{
    /// <summary>Up to eight little-endian bytes, in the low bits; the bits above them may be anything.</summary>
    [MethodImpl(NoInlining)]
    public static long Read(object? memory, long offset, int size)
    {
        if (Jvm.CallsNativeCode() && memory == null)
        {
            return NativeSpace.Read(offset, size);
        }

        object bits = BitsOf(memory);
        int inside = (int)offset & 7;
        switch (bits)
        {
            case Managed managed when inside + size <= 8:
                return managed.ReadWord((int)(offset >> 3)) >>> 8 * inside;
            case JavaArray<long> longs when inside + size <= 8:
                return longs[Index(offset >> 3)] >>> 8 * inside;
            case JavaArray<int> ints when (inside & 3) + size <= 4:
                return ints[Index(offset >> 2)] >>> 8 * inside;
            case JavaArray<int> ints when (inside & 3) == 0 && size == 8:
                return (uint)ints[Index(offset >> 2)] | (long)ints[Index(offset + 4 >> 2)] << 32;
            default:
                return ReadUnits(bits, offset, size);
        }
    }

    [MethodImpl(NoInlining)]
    public static void Write(object? memory, long offset, int size, long value)
    {
        if (Jvm.CallsNativeCode() && memory == null)
        {
            NativeSpace.Write(offset, size, value);
            return;
        }

        object bits = BitsOf(memory);
        int inside = (int)offset & 7;
        switch (bits)
        {
            case Managed managed when inside + size <= 8:
                managed.WriteWord((int)(offset >> 3), value << 8 * inside, -1L >>> 64 - 8 * size << 8 * inside);
                break;
            case JavaArray<long> longs when inside == 0 && size == 8:
                longs[Index(offset >> 3)] = value;
                break;
            case JavaArray<int> ints when (inside & 3) == 0 && (size & 3) == 0:
                ints[Index(offset + size - 4 >> 2)] = (int)(value >> 8 * size - 32);
                ints[Index(offset >> 2)] = (int)value;
                break;
            default:
                WriteUnits(bits, offset, size, value);
                break;
        }
    }

    [MethodImpl(NoInlining)]
    public static object? LoadAnyReference(object? memory, long offset) => ReadReference(memory, (int)(offset >> 3));

    [MethodImpl(NoInlining)]
    public static void StoreAnyReference(object? memory, long offset, object? value) => WriteReference(memory, (int)(offset >> 3), value);

    static long ReadUnits(object bits, long offset, int size)
    {
        int shift = UnitShift(bits), unit = 1 << shift;
        long result = 0;
        for (int done = 0; done < size;)
        {
            int skipped = (int)offset + done & unit - 1;
            result |= ReadUnit(bits, Index(offset + done >> shift)) >>> 8 * skipped << 8 * done;
            done += unit - skipped;
        }

        return result;
    }

    static void WriteUnits(object bits, long offset, int size, long value)
    {
        long mask = -1L >>> 64 - 8 * size;
        int shift = UnitShift(bits), unit = 1 << shift;
        for (int done = 0; done < size;)
        {
            int skipped = (int)offset + done & unit - 1;
            long unitMask = mask >>> 8 * done << 8 * skipped & -1L >>> 64 - 8 * unit;
            WriteUnit(bits, Index(offset + done >> shift), value >>> 8 * done << 8 * skipped, unitMask, unit);
            done += unit - skipped;
        }
    }

    public static object? ReadReference(object? memory, int word) => memory switch
    {
        Blob blob => blob.References[word],
        Managed managed => managed.ReadReference(word),
        JavaArray<object?> array => array[word],
        ManagedThrowable thrown => thrown.ReadReference(word),
        null => throw new NullReferenceException(),
        _ => null,
    };

    static void WriteReference(object? memory, int word, object? value)
    {
        switch (memory)
        {
            case Blob blob: blob.References[word] = value; break;
            case Managed managed: managed.WriteReference(word, value); break;
            case JavaArray<object?> array: array[word] = value; break;
            case ManagedThrowable thrown: thrown.WriteReference(word, value); break;
            case null: throw new NullReferenceException();
            default: RequireNull(value); break;
        }
    }

    static object BitsOf(object? memory) => memory is Blob blob ? blob.Bits : memory ?? throw new NullReferenceException();

    static int Index(long index) => index == (int)index ? (int)index : -1;

    /// <summary>The logarithm of the size of the base's units.</summary>
    static int UnitShift(object bits) => bits switch
    {
        JavaArray<sbyte> => 0,
        JavaArray<char> or string => 1,
        JavaArray<int> or JavaArray<float> => 2,
        _ => 3,
    };

    static long ReadUnit(object bits, int index) => bits switch
    {
        JavaArray<sbyte> array => (byte)array[index],
        JavaArray<char> array => array[index],
        string text => CharOf(text, index),
        JavaArray<int> array => (uint)array[index],
        JavaArray<long> array => array[index],
        JavaArray<float> array => BitConverter.SingleToUInt32Bits(array[index]),
        JavaArray<double> array => BitConverter.DoubleToInt64Bits(array[index]),
        Managed managed => managed.ReadWord(index),
        ManagedThrowable thrown => thrown.ReadWord(index),
        JavaArray<object?> => 0,
        _ => throw Outside(),
    };

    static void WriteUnit(object bits, int index, long value, long mask, int unit)
    {
        if (bits is not (Managed or ManagedThrowable) && mask != -1L >>> 64 - 8 * unit)
        {
            value = ReadUnit(bits, index) & ~mask | value & mask;
        }

        switch (bits)
        {
            case JavaArray<sbyte> array: array[index] = (sbyte)value; break;
            case JavaArray<char> array: array[index] = (char)value; break;
            case JavaArray<int> array: array[index] = (int)value; break;
            case JavaArray<long> array: array[index] = value; break;
            case JavaArray<float> array: array[index] = BitConverter.Int32BitsToSingle((int)value); break;
            case JavaArray<double> array: array[index] = BitConverter.Int64BitsToDouble(value); break;
            case Managed managed: managed.WriteWord(index, value, mask); break;
            case ManagedThrowable thrown: thrown.WriteWord(index, value, mask); break;
            case JavaArray<object?> when value == 0: break;
            case string: throw new AccessViolationException("A string cannot be changed on the JVM.");
            default: throw Outside();
        }
    }
}
