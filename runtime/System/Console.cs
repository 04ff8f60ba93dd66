extern alias ConsoleLibrary;

using System.IO;
using System.Text;
using Console = ConsoleLibrary::System.Console;
using ConsoleColor = ConsoleLibrary::System.ConsoleColor;
using ConsoleKeyInfo = ConsoleLibrary::System.ConsoleKeyInfo;
using ConsolePal = ConsoleLibrary::System.ConsolePal;

namespace Cil2Jvm.Overlay;

/// <summary>The console is Java's standard streams, so that a host can redirect it and both sides' output stays in order.</summary>
[Patch("System.ConsolePal, System.Console")]
static class ConsolePalPatch
{
    public static Stream OpenStandardInput() => new StandardStream(0);

    public static Stream OpenStandardOutput() => new StandardStream(1);

    public static Stream OpenStandardError() => new StandardStream(2);

    public static Encoding GetConsoleEncoding() => Encoding.Default;

    public static void EnsureConsoleInitialized() { }

    [Target(".cctor")]
    public static void Initialize() => ConsolePal.s_trackedForegroundColor = ConsolePal.s_trackedBackgroundColor = (ConsoleColor)(-1);

    public static void WriteSetColorString(bool foreground, ConsoleColor color)
    {
        // .NET's colours have blue in the lowest bit, and ANSI's have red there.
        int bits = (int)color, code = (bits & 1) << 2 | bits & 2 | (bits & 4) >> 2;
        WriteColor("\e[" + (code + (bits < 8 ? 30 : 90) + (foreground ? 0 : 10)) + "m");
    }

    public static void WriteResetColorString() => WriteColor("\e[39;49m");

    public static void Clear() => WriteControl("\e[H\e[2J\e[3J");

    public static void Beep() => WriteControl("\a");

    public static void set_Title(string title) => WriteControl("\e]0;" + title + "\a");

    public static void set_CursorVisible(bool isVisible) => WriteControl(isVisible ? "\e[?25h" : "\e[?25l");

    public static void SetCursorPosition(int left, int top) => WriteControl("\e[" + (top + 1) + ";" + (left + 1) + "H");

    // The JDK cannot ask a terminal anything or read single keys, so the rest treats it as a pipe.
    public static (int Left, int Top) GetCursorPosition() => (0, 0);

    public static void GetWindowSize(out int width, out int height) => (width, height) = (Dimension("COLUMNS", 80), Dimension("LINES", 24));

    public static ConsoleKeyInfo ReadKey(bool intercept) => throw new InvalidOperationException(ConsoleLibrary::System.SR.InvalidOperation_ConsoleReadKeyOnFile);

    public static bool get_KeyAvailable() => JSystem.@in.available() > 0;

    public static bool get_TreatControlCAsInput() => false;

    public static void set_TreatControlCAsInput(bool value) { }

    public static bool IsInputRedirectedCore() => true;

    public static bool IsOutputRedirectedCore() => true;

    public static bool IsErrorRedirectedCore() => true;

    public static TextReader GetOrCreateReader() =>
        TextReader.Synchronized(new StreamReader(OpenStandardInput(), Console.InputEncoding, detectEncodingFromByteOrderMarks: false));

    static int Dimension(string variable, int usual) => int.TryParse(JSystem.getenv(variable), out int given) && given > 0 ? given : usual;

    static void WriteColor(string sequence) => WriteControl(string.IsNullOrEmpty(JSystem.getenv("NO_COLOR")) ? sequence : "");

    static void WriteControl(string sequence)
    {
        // Java 22 to 24 have a console even when the streams are redirected.
        if (JSystem.getProperty("java.specification.version") is not ("22" or "23" or "24") && JSystem.console() != null
            && JSystem.getenv("TERM") is not (null or "dumb"))
        {
            OpenStandardOutput().Write(Encoding.UTF8.GetBytes(sequence));
        }
    }
}

sealed class StandardStream(int descriptor) : Stream
{
    public override bool CanRead => descriptor == 0;

    public override bool CanWrite => descriptor != 0;

    public override bool CanSeek => false;

    public override long Length => throw Unseekable();

    public override long Position { get => throw Unseekable(); set => throw Unseekable(); }

    public override long Seek(long offset, SeekOrigin origin) => throw Unseekable();

    public override void SetLength(long value) => throw Unseekable();

    public override void Flush() { }

    public override int Read(byte[] buffer, int offset, int count)
    {
        ValidateBufferArguments(buffer, offset, count);
        try
        {
            return CanRead ? Math.Max(JSystem.@in.read(Bytes(buffer), offset, count), 0) : throw new NotSupportedException(SR.NotSupported_UnreadableStream);
        }
        catch (JIOException error)
        {
            throw new IOException(Jvm.As<JThrowable>(error).getMessage());
        }
    }

    public override void Write(byte[] buffer, int offset, int count)
    {
        ValidateBufferArguments(buffer, offset, count);
        JPrintStream output = descriptor == 1 ? JSystem.@out : CanWrite ? JSystem.err : throw new NotSupportedException(SR.NotSupported_UnwritableStream);
        output.write(Bytes(buffer), offset, count);
        output.flush();
    }

    public override void Write(ReadOnlySpan<byte> buffer) => Write(buffer.ToArray(), 0, buffer.Length);

    public static JavaArray<sbyte> Bytes(byte[] buffer) => Jvm.As<JavaArray<sbyte>>(JvmArray.Of(buffer).Data);

    static NotSupportedException Unseekable() => new(SR.NotSupported_UnseekableStream);
}
