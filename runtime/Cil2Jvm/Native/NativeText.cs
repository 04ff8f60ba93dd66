using System.Runtime.InteropServices;
using System.Text;

namespace Cil2Jvm.Runtime;

/// <summary>
/// Zero-terminated strings, in UTF-16 if they are wide and otherwise in UTF-8, as .NET has them on Unix.
/// </summary>
static unsafe class NativeText
{
    const int MostBytesInCharacter = 3;

    public static long SizeOf(string text, bool isWide) =>
        isWide ? 2L * text.Length + 2 : Encoding.UTF8.GetByteCount(text) + 1L;

    public static long RoomOf(StringBuilder builder, bool isWide) =>
        (builder.Capacity + 1L) * (isWide ? sizeof(char) : MostBytesInCharacter);

    /// <summary>The memory must be zero, and large enough. Returns its address.</summary>
    public static long Write(long address, long size, string text, bool isWide)
    {
        ReadOnlySpan<byte> bytes = isWide ? MemoryMarshal.AsBytes(text.AsSpan()) : Encoding.UTF8.GetBytes(text);
        bytes.CopyTo(new Span<byte>((void*)address, (int)Math.Min(size, int.MaxValue)));
        return address;
    }

    /// <summary>A string that its receiver frees.</summary>
    public static long GiveText(string? text, bool isWide) =>
        text == null ? 0 : Write(CLibrary.Allocate(SizeOf(text, isWide)), int.MaxValue, text, isWide);

    public static string? ReadText(long address, bool isWide) =>
        isWide ? Marshal.PtrToStringUni((nint)address) : Marshal.PtrToStringUTF8((nint)address);

    /// <summary>Reads a string and frees it.</summary>
    public static string? TakeText(long address, bool isWide)
    {
        string? text = ReadText(address, isWide);
        NativeMemory.Free((void*)Shadows.ToManaged(address));
        return text;
    }

    public static void ReadBuilder(StringBuilder? builder, long address, bool isWide) =>
        builder?.Clear().Append(ReadText(address, isWide));

    public static long NarrowCharacter(char value) => Encoding.UTF8.GetBytes([value])[0];

    public static char WidenCharacter(long value) => (byte)value < 0x80 ? (char)(byte)value : '\uFFFD';
}
