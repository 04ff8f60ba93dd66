using System.IO;

namespace Cil2Jvm.Exports;

/// <summary>What Java sees in <see cref="Stream"/> besides its own members. No bytes are copied on the way.</summary>
static class StreamAdditions
{
    public static Stream Of(JInputStream input) =>
        input is InputStreamView view ? view.Source : new JavaStream(input, null);

    public static Stream Of(JOutputStream output) =>
        output is OutputStreamView view ? view.Source : new JavaStream(null, output);

    internal static Stream? FromInput(JInputStream? input) => input == null ? null : Of(input);

    internal static Stream? FromOutput(JOutputStream? output) => output == null ? null : Of(output);

    public static JInputStream AsInputStream(Stream self) => new InputStreamView(self);

    public static JOutputStream AsOutputStream(Stream self) => new OutputStreamView(self);
}

[Untyped]
sealed class InputStreamView(Stream source) : JInputStream
{
    public Stream Source => source;

    public override int read() => source.ReadByte();

    public override int read(JavaArray<sbyte> buffer, int start, int count) =>
        source.Read(Crossings.Wrap(buffer), start, count) is var read && read == 0 && count > 0 ? -1 : read;

    public override void close() => source.Dispose();
}

[Untyped]
sealed class OutputStreamView(Stream source) : JOutputStream
{
    public Stream Source => source;

    public override void write(int value) => source.WriteByte((byte)value);

    public override void write(JavaArray<sbyte> buffer, int start, int count) =>
        source.Write(Crossings.Wrap(buffer), start, count);

    public override void flush() => source.Flush();

    public override void close() => source.Dispose();
}

sealed class JavaStream(JInputStream? input, JOutputStream? output) : Stream
{
    public override bool CanRead => input != null;

    public override bool CanWrite => output != null;

    public override bool CanSeek => false;

    public override long Length => throw Unseekable();

    public override long Position { get => throw Unseekable(); set => throw Unseekable(); }

    public override long Seek(long offset, SeekOrigin origin) => throw Unseekable();

    public override void SetLength(long value) => throw Unseekable();

    public override int Read(byte[] buffer, int offset, int count)
    {
        ValidateBufferArguments(buffer, offset, count);
        JInputStream source = input ?? throw new NotSupportedException(SR.NotSupported_UnreadableStream);
        return Math.Max(Attempt(() => source.read(BytesOf(buffer), offset, count)), 0);
    }

    public override void Write(byte[] buffer, int offset, int count)
    {
        ValidateBufferArguments(buffer, offset, count);
        JOutputStream target = output ?? throw new NotSupportedException(SR.NotSupported_UnwritableStream);
        Attempt(() => target.write(BytesOf(buffer), offset, count));
    }

    public override void Flush() => Attempt(() => output?.flush());

    protected override void Dispose(bool disposing) => Attempt(() =>
    {
        input?.close();
        output?.close();
    });

    static JavaArray<sbyte> BytesOf(byte[] buffer) => Jvm.As<JavaArray<sbyte>>(JvmArray.Of(buffer).Data);

    static NotSupportedException Unseekable() => new(SR.NotSupported_UnseekableStream);

    static void Attempt(Action action) => Attempt(() =>
    {
        action();
        return 0;
    });

    /// <summary>.NET code expects its own exception from a stream, and a Java caller expects no checked one.</summary>
    static int Attempt(Func<int> operation)
    {
        try
        {
            return operation();
        }
        catch (JIOException failure)
        {
            JThrowable thrown = Jvm.As<JThrowable>(failure);
            throw new IOException(thrown.getMessage(), new JavaException(thrown));
        }
    }
}
