namespace Cil2Jvm.Runtime;

// The element `index` places after a pointer. In a loop the base and the offset stay the same, so HotSpot can test
// them once, and is left with an ordinary array access whose bounds check it knows how to hoist.
static partial class Memory
{
    public static sbyte LoadInt8At(object? memory, long offset, int index) =>
        memory is JavaArray<sbyte> array ? array[(int)offset + index] : LoadInt8(memory, offset + index);

    public static char LoadCharAt(object? memory, long offset, int index)
    {
        int position = (int)(offset >> 1) + index;
        return (((int)offset & 1) == 0 ? memory : null) switch
        {
            JavaArray<char> array => array[position],
            string text when position < text.Length => Jvm.As<JString>(text).charAt(position),
            _ => LoadOtherChar(memory, offset + 2L * index),
        };
    }

    /// <summary>The CLR ends every string with a zero, and its own code reads it.</summary>
    public static char CharOf(string text, int index) => index == text.Length ? '\0' : Jvm.As<JString>(text).charAt(index);

    public static int LoadInt32At(object? memory, long offset, int index) =>
        memory is JavaArray<int> array && ((int)offset & 3) == 0 ? array[(int)(offset >> 2) + index] : LoadInt32(memory, offset + 4L * index);

    public static long LoadInt64At(object? memory, long offset, int index) =>
        memory is JavaArray<long> array && ((int)offset & 7) == 0 ? array[(int)(offset >> 3) + index] : LoadInt64(memory, offset + 8L * index);

    public static float LoadSingleAt(object? memory, long offset, int index) =>
        memory is JavaArray<float> array && ((int)offset & 3) == 0 ? array[(int)(offset >> 2) + index] : LoadSingle(memory, offset + 4L * index);

    public static double LoadDoubleAt(object? memory, long offset, int index) =>
        memory is JavaArray<double> array && ((int)offset & 7) == 0 ? array[(int)(offset >> 3) + index] : LoadDouble(memory, offset + 8L * index);

    public static object? LoadReferenceAt(object? memory, long offset, int index) =>
        memory is JavaArray<object?> array ? array[(int)(offset >> 3) + index] : LoadReference(memory, offset + 8L * index);

    public static void StoreInt8At(object? memory, long offset, int index, sbyte value)
    {
        if (memory is JavaArray<sbyte> array)
        {
            array[(int)offset + index] = value;
            return;
        }

        StoreInt8(memory, offset + index, value);
    }

    public static void StoreCharAt(object? memory, long offset, int index, char value)
    {
        if (memory is JavaArray<char> array && ((int)offset & 1) == 0)
        {
            array[(int)(offset >> 1) + index] = value;
            return;
        }

        StoreChar(memory, offset + 2L * index, value);
    }

    public static void StoreInt32At(object? memory, long offset, int index, int value)
    {
        if (memory is JavaArray<int> array && ((int)offset & 3) == 0)
        {
            array[(int)(offset >> 2) + index] = value;
            return;
        }

        StoreInt32(memory, offset + 4L * index, value);
    }

    public static void StoreInt64At(object? memory, long offset, int index, long value)
    {
        if (memory is JavaArray<long> array && ((int)offset & 7) == 0)
        {
            array[(int)(offset >> 3) + index] = value;
            return;
        }

        StoreInt64(memory, offset + 8L * index, value);
    }

    public static void StoreSingleAt(object? memory, long offset, int index, float value)
    {
        if (memory is JavaArray<float> array && ((int)offset & 3) == 0)
        {
            array[(int)(offset >> 2) + index] = value;
            return;
        }

        StoreSingle(memory, offset + 4L * index, value);
    }

    public static void StoreDoubleAt(object? memory, long offset, int index, double value)
    {
        if (memory is JavaArray<double> array && ((int)offset & 7) == 0)
        {
            array[(int)(offset >> 3) + index] = value;
            return;
        }

        StoreDouble(memory, offset + 8L * index, value);
    }

    public static void StoreReferenceAt(object? memory, long offset, int index, object? value)
    {
        if (memory is JavaArray<object?> array)
        {
            array[(int)(offset >> 3) + index] = value;
            return;
        }

        StoreReference(memory, offset + 8L * index, value);
    }
}
