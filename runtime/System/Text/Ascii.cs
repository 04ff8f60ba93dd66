using System.Text;

namespace Cil2Jvm.Overlay;

/// <summary>
/// Transcoding starts with these. Without vectors, the originals read and write several elements as one number, which
/// on the JVM is slower than one at a time.
/// </summary>
[Patch(typeof(Ascii))]
static unsafe class AsciiPatch
{
    public static nuint GetIndexOfFirstNonAsciiByte(byte* buffer, nuint length)
    {
        int done = 0;
        for (int count = Count(length); done < count && buffer[done] < 0x80;)
        {
            done++;
        }

        return (nuint)done;
    }

    public static nuint GetIndexOfFirstNonAsciiChar(char* buffer, nuint length)
    {
        int done = 0;
        for (int count = Count(length); done < count && buffer[done] < 0x80;)
        {
            done++;
        }

        return (nuint)done;
    }

    public static nuint NarrowUtf16ToAscii(char* source, byte* target, nuint length)
    {
        int done = 0;
        for (int count = Count(length); done < count && source[done] is var next and < '\x80'; done++)
        {
            target[done] = (byte)next;
        }

        return (nuint)done;
    }

    public static nuint WidenAsciiToUtf16(byte* source, char* target, nuint length)
    {
        int done = 0;
        for (int count = Count(length); done < count && source[done] is var next and < 0x80; done++)
        {
            target[done] = (char)next;
        }

        return (nuint)done;
    }

    /// <summary>The length is a span's, and HotSpot optimises loops over an <c>int</c> best.</summary>
    static int Count(nuint length) => (int)length;
}
