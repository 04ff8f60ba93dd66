using System;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

byte[] text = Encoding.UTF8.GetBytes(string.Concat(Enumerable.Repeat("Hello, zlib! ", 100)));
Console.WriteLine($"CRC-32: {Zlib.crc32(0, text, (uint)text.Length):x8}");

var packed = new byte[Zlib.compressBound((nuint)text.Length)];
var packedLength = (nuint)packed.Length;
Zlib.Check(Zlib.compress(packed, ref packedLength, text, (nuint)text.Length));

var unpacked = new byte[text.Length];
var unpackedLength = (nuint)unpacked.Length;
Zlib.Check(Zlib.uncompress(unpacked, ref unpackedLength, packed, packedLength));
Console.WriteLine($"Smaller: {packedLength < unpackedLength}; restored: {unpacked.SequenceEqual(text)}");

static class Zlib
{
    const string Library = "libz.so.1";

    [DllImport(Library)]
    public static extern nuint crc32(nuint initial, byte[] data, uint length);

    [DllImport(Library)]
    public static extern nuint compressBound(nuint length);

    [DllImport(Library)]
    public static extern int compress(byte[] target, ref nuint targetLength, byte[] source, nuint sourceLength);

    [DllImport(Library)]
    public static extern int uncompress(byte[] target, ref nuint targetLength, byte[] source, nuint sourceLength);

    public static void Check(int status)
    {
        if (status != 0)
        {
            throw new InvalidOperationException(Marshal.PtrToStringUTF8(zError(status)));
        }
    }

    [DllImport(Library)]
    static extern nint zError(int status);
}
