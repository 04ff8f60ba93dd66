namespace Cil2Jvm.Runtime;

/// <summary>
/// The process's own memory, which pointers without a base lead to once native code is in use. A word that is the
/// address of managed memory is translated on its way in and out; see <see cref="Shadow"/>.
/// </summary>
static class NativeSpace
{
    const int FirstJdk = 22;

    /// <summary>No system maps the first pages, or any above this many bits.</summary>
    const long Lowest = 1 << 16;
    const int AddressBits = 57;

    static object? everything;

    public static bool IsOpen => everything != null;

    static JSegment Everything => Jvm.As<JSegment>(everything);

    /// <param name="need">Says what needs JDK 22.</param>
    public static void Open(string need)
    {
        if (everything == null)
        {
            int version = JRuntime.version().feature();
            everything = version >= FirstJdk
                ? JSegment.ofAddress(0).reinterpret(long.MaxValue)
                : throw new PlatformNotSupportedException($"{need}; this is JDK {version}.");
        }
    }

    public static long Read(long address, int size)
    {
        Check(address);
        if (size == 8)
        {
            return Shadows.ToManaged(Everything.get(JValueLayout.JAVA_LONG_UNALIGNED, address));
        }

        long value = size >= 4 ? (uint)Everything.get(JValueLayout.JAVA_INT_UNALIGNED, address) : 0;
        for (int done = size & 4; done < size; done++)
        {
            value |= (long)(byte)Everything.get(JValueLayout.JAVA_BYTE, address + done) << 8 * done;
        }

        return value;
    }

    public static void Write(long address, int size, long value)
    {
        Check(address);
        WriteAsIs(address, size, size == 8 ? Shadows.Stored(address, value) : value);
    }

    public static void WriteAsIs(long address, int size, long value)
    {
        if (size == 8)
        {
            Everything.set(JValueLayout.JAVA_LONG_UNALIGNED, address, value);
            return;
        }

        if (size >= 4)
        {
            Everything.set(JValueLayout.JAVA_INT_UNALIGNED, address, (int)value);
        }

        for (int done = size & 4; done < size; done++)
        {
            Everything.set(JValueLayout.JAVA_BYTE, address + done, (sbyte)(value >> 8 * done));
        }
    }

    public static void CopyOut(long address, JavaArray<sbyte> target, int count) =>
        JSegment.copy(Everything, JValueLayout.JAVA_BYTE, address, target, 0, count);

    /// <summary>Refuses an address at which there can be nothing native.</summary>
    public static void Check(long address)
    {
        if (!IsOpen || (ulong)address < Lowest)
        {
            throw new NullReferenceException();
        }

        if (address >>> AddressBits != 0)
        {
            throw Memory.Outside();
        }
    }
}
