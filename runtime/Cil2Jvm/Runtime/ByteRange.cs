namespace Cil2Jvm.Runtime;

/// <summary>A span of bytes as the JDK takes it: in its own array if it lies in one, and otherwise in a copy.</summary>
readonly struct ByteRange
{
    public readonly JavaArray<sbyte> Array;
    public readonly int Start, Length;

    public ByteRange(ReadOnlySpan<byte> bytes)
    {
        Length = bytes.Length;
        (Array, Start) = Jvm.BaseOf(in bytes._reference) is JavaArray<sbyte> own ? (own, (int)Jvm.OffsetOf(in bytes._reference)) : (Copy(bytes), 0);
    }

    public static JavaArray<sbyte> Copy(ReadOnlySpan<byte> bytes)
    {
        var copy = new JavaArray<sbyte>(bytes.Length);
        bytes.CopyTo(Wrap(copy));
        return copy;
    }

    public static byte[] Wrap(JavaArray<sbyte> bytes) => Jvm.As<byte[]>(Arrays.NewVector(Jvm.TypeOf<byte[]>(), bytes.Length, bytes));

    /// <summary>Returns the number of bytes.</summary>
    public static int CopyOut(JavaArray<sbyte> bytes, Span<byte> destination)
    {
        Wrap(bytes).CopyTo(destination);
        return bytes.Length;
    }

    /// <summary>Makes sure that the first bytes of <paramref name="original"/> are those that the JDK wrote.</summary>
    public void WriteBack(Span<byte> original, int count)
    {
        if (Jvm.BaseOf(in original._reference) != Array)
        {
            Wrap(Array).AsSpan(0, count).CopyTo(original);
        }
    }
}
