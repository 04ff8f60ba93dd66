using Java.Icu;

namespace Cil2Jvm.Overlay;

/// <summary>The conventions of System.Globalization.Native, which the classes in this folder stand in for.</summary>
static unsafe class IcuCalls
{
    public static string Text(char* characters, int length) => new(new ReadOnlySpan<char>(characters, length));

    /// <summary>Writes a terminated string, if there is one and it fits.</summary>
    public static bool Return(string? text, char* buffer, int capacity)
    {
        if (text == null || text.Length >= capacity)
        {
            return false;
        }

        text.CopyTo(new Span<char>(buffer, capacity));
        buffer[text.Length] = '\0';
        return true;
    }

    /// <summary>Writes a string if it fits, and gives the room that it needs.</summary>
    public static int ReturnLength(string? text, char* buffer, int capacity)
    {
        text?.TryCopyTo(new Span<char>(buffer, capacity));
        return text?.Length ?? 0;
    }

    public static Interop.Globalization.ResultCode ReturnCode(string text, char* buffer, int capacity) =>
        Return(text, buffer, capacity) ? Interop.Globalization.ResultCode.Success : Interop.Globalization.ResultCode.InsufficientBuffer;

    /// <summary>Major first, a byte for each part.</summary>
    public static int Pack(VersionInfo version) => version.getMajor() << 24 | version.getMinor() << 16 | version.getMilli() << 8 | version.getMicro();
}
