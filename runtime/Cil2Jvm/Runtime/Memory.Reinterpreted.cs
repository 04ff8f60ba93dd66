namespace Cil2Jvm.Runtime;

// The second most likely bases: structs in arrays, and bytes or characters that are read several at a time. HotSpot may
// inline these too, so they end in the general path and never in each other.
static partial class Memory
{
    static sbyte LoadOtherInt8(object? memory, long offset) => (memory as Blob)?.Bits is JavaArray<sbyte> bytes ? bytes[(int)offset] : (sbyte)Read(memory, offset, 1);

    static char LoadOtherChar(object? memory, long offset) =>
        memory is JavaArray<sbyte> bytes ? (char)((byte)bytes[(int)offset] | bytes[(int)offset + 1] << 8) : (char)Read(memory, offset, 2);

    static int LoadOtherInt32(object? memory, long offset) => memory switch
    {
        JavaArray<sbyte> bytes => Ints().getInt(bytes, (int)offset),
        Blob { Bits: JavaArray<int> bits } when ((int)offset & 3) == 0 => bits[(int)(offset >> 2)],
        _ => (int)Read(memory, offset, 4),
    };

    static long LoadOtherInt64(object? memory, long offset) =>
        memory is JavaArray<sbyte> bytes ? Longs().getLong(bytes, (int)offset) : Read(memory, offset, 8);

    static object? LoadOtherReference(object? memory, long offset) =>
        memory is Blob blob ? blob.References[(int)(offset >> 3)] : LoadAnyReference(memory, offset);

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
            case Blob { Bits: JavaArray<int> bits } when ((int)offset & 3) == 0: bits[(int)(offset >> 2)] = value; break;
            default: Write(memory, offset, 4, value); break;
        }
    }

    static void StoreOtherInt64(object? memory, long offset, long value)
    {
        if (memory is JavaArray<sbyte> bytes)
        {
            Longs().set(bytes, (int)offset, value);
            return;
        }

        Write(memory, offset, 8, value);
    }

    [Constant]
    static JVarHandle Ints() => View(new JavaArray<int>(0));

    [Constant]
    static JVarHandle Longs() => View(new JavaArray<long>(0));

    static JVarHandle View(object like) => JMethodHandles.byteArrayViewVarHandle(Jvm.As<JObject>(like).getClass(), JByteOrder.LITTLE_ENDIAN);
}
