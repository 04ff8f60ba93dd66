using System.IO;
using System.Text;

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

    // The JDK gives no access to a terminal's size, cursor or colours, so it is always treated as a pipe.
    public static bool IsInputRedirectedCore() => true;

    public static bool IsOutputRedirectedCore() => true;

    public static bool IsErrorRedirectedCore() => true;

    public static TextReader GetOrCreateReader() =>
        TextReader.Synchronized(new StreamReader(OpenStandardInput(), Encoding.Default, detectEncodingFromByteOrderMarks: false));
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

    static JavaArray<sbyte> Bytes(byte[] buffer) => Jvm.As<JavaArray<sbyte>>(JvmArray.Of(buffer).Data);

    static NotSupportedException Unseekable() => new(SR.NotSupported_UnseekableStream);
}
