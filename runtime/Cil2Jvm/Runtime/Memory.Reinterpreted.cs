namespace Cil2Jvm.Runtime;

// The second most likely bases: structs in arrays, and bytes or characters that are read several at a time.
static partial class Memory
{
    static char LoadOtherChar(object? memory, long offset) =>
        memory is JavaArray<sbyte> bytes ? (char)((byte)bytes[(int)offset] | bytes[(int)offset + 1] << 8) : (char)Read(memory, offset, 2);

    static int LoadOtherInt32(object? memory, long offset) => memory switch
    {
        JavaArray<sbyte> bytes => Ints().getInt(bytes, (int)offset),
        Blob blob => LoadInt32(blob.Bits, offset),
        JavaArray<char> or string => LoadChar(memory, offset) | LoadChar(memory, offset + 2) << 16,
        _ => (int)Read(memory, offset, 4),
    };

    static long LoadOtherInt64(object? memory, long offset) => memory switch
    {
        JavaArray<sbyte> bytes => Longs().getLong(bytes, (int)offset),
        Blob blob => LoadInt64(blob.Bits, offset),
        JavaArray<int> or JavaArray<char> or string => (uint)LoadInt32(memory, offset) | (long)LoadInt32(memory, offset + 4) << 32,
        _ => Read(memory, offset, 8),
    };

    static void StoreOtherChar(object? memory, long offset, char value)
    {
        if (memory is JavaArray<sbyte> bytes)
        {
            (bytes[(int)offset + 1], bytes[(int)offset]) = ((sbyte)(value >> 8), (sbyte)value);
            return;
        }

        Write(memory, offset, 2, value);
    }

    static void StoreOtherInt32(object? memory, long offset, int value)
    {
        switch (memory)
        {
            case JavaArray<sbyte> bytes: Ints().set(bytes, (int)offset, value); break;
            case Blob blob: StoreInt32(blob.Bits, offset, value); break;
            case JavaArray<char>:
                StoreChar(memory, offset, (char)value);
                StoreChar(memory, offset + 2, (char)(value >> 16));
                break;
            default: Write(memory, offset, 4, value); break;
        }
    }

    static void StoreOtherInt64(object? memory, long offset, long value)
    {
        switch (memory)
        {
            case JavaArray<sbyte> bytes: Longs().set(bytes, (int)offset, value); break;
            case Blob blob: StoreInt64(blob.Bits, offset, value); break;
            case JavaArray<int> or JavaArray<char>:
                StoreInt32(memory, offset, (int)value);
                StoreInt32(memory, offset + 4, (int)(value >> 32));
                break;
            default: Write(memory, offset, 8, value); break;
        }
    }

    [Constant]
    static JVarHandle Ints() => View(new JavaArray<int>(0));

    [Constant]
    static JVarHandle Longs() => View(new JavaArray<long>(0));

    static JVarHandle View(object like) => JMethodHandles.byteArrayViewVarHandle(Jvm.As<JObject>(like).getClass(), JByteOrder.LITTLE_ENDIAN);
}
