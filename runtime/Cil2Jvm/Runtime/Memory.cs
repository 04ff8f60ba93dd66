namespace Cil2Jvm.Runtime;

/// <summary>
/// Access through a pointer whose base the compiler does not know. Each method tries the base that such a pointer
/// usually has, and is small enough for HotSpot to inline.
/// </summary>
static partial class Memory
{
    public static sbyte LoadInt8(object? memory, long offset) =>
        memory is JavaArray<sbyte> array ? array[(int)offset] : LoadOtherInt8(memory, offset);

    public static char LoadChar(object? memory, long offset) => LoadCharAt(memory, offset, 0);

    public static int LoadInt32(object? memory, long offset) =>
        memory is JavaArray<int> array && ((int)offset & 3) == 0 ? array[(int)(offset >> 2)] : LoadOtherInt32(memory, offset);

    public static long LoadInt64(object? memory, long offset) =>
        memory is JavaArray<long> array && ((int)offset & 7) == 0 ? array[(int)(offset >> 3)] : LoadOtherInt64(memory, offset);

    public static float LoadSingle(object? memory, long offset) => memory is JavaArray<float> array && ((int)offset & 3) == 0
        ? array[(int)(offset >> 2)]
        : BitConverter.Int32BitsToSingle(LoadInt32(memory, offset));

    public static double LoadDouble(object? memory, long offset) => memory is JavaArray<double> array && ((int)offset & 7) == 0
        ? array[(int)(offset >> 3)]
        : BitConverter.Int64BitsToDouble(LoadInt64(memory, offset));

    public static object? LoadReference(object? memory, long offset) =>
        memory is JavaArray<object?> array ? array[(int)(offset >> 3)] : LoadOtherReference(memory, offset);

    public static void StoreInt8(object? memory, long offset, sbyte value)
    {
        if (memory is JavaArray<sbyte> array)
        {
            array[(int)offset] = value;
            return;
        }

        Write(memory, offset, 1, value);
    }

    public static void StoreChar(object? memory, long offset, char value)
    {
        if (memory is JavaArray<char> array && ((int)offset & 1) == 0)
        {
            array[(int)(offset >> 1)] = value;
            return;
        }

        StoreOtherChar(memory, offset, value);
    }

    public static void StoreInt32(object? memory, long offset, int value)
    {
        if (memory is JavaArray<int> array && ((int)offset & 3) == 0)
        {
            array[(int)(offset >> 2)] = value;
            return;
        }

        StoreOtherInt32(memory, offset, value);
    }

    public static void StoreInt64(object? memory, long offset, long value)
    {
        if (memory is JavaArray<long> array && ((int)offset & 7) == 0)
        {
            array[(int)(offset >> 3)] = value;
            return;
        }

        StoreOtherInt64(memory, offset, value);
    }

    public static void StoreSingle(object? memory, long offset, float value)
    {
        if (memory is JavaArray<float> array && ((int)offset & 3) == 0)
        {
            array[(int)(offset >> 2)] = value;
            return;
        }

        StoreInt32(memory, offset, BitConverter.SingleToInt32Bits(value));
    }

    public static void StoreDouble(object? memory, long offset, double value)
    {
        if (memory is JavaArray<double> array && ((int)offset & 7) == 0)
        {
            array[(int)(offset >> 3)] = value;
            return;
        }

        StoreInt64(memory, offset, BitConverter.DoubleToInt64Bits(value));
    }

    public static void StoreReference(object? memory, long offset, object? value)
    {
        if (memory is JavaArray<object?> array)
        {
            array[(int)(offset >> 3)] = value;
            return;
        }

        StoreAnyReference(memory, offset, value);
    }

    /// <summary>Follows a volatile load.</summary>
    public static void Acquire() => JVarHandle.acquireFence();

    /// <summary>Precedes a volatile store.</summary>
    public static void Release() => JVarHandle.releaseFence();

    public static Exception Outside() => new AccessViolationException("A pointer leads outside the memory that it was made from.");

    public static void RequireNull(object? value)
    {
        if (value != null)
        {
            throw new AccessViolationException("An object reference is stored in memory that holds only numbers.");
        }
    }
}
