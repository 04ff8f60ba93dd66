extern alias CompressionLibrary;

using static CompressionLibrary::System.IO.Compression.ZLibNative;

namespace Cil2Jvm.Overlay;

/// <summary>The originals call zlib, which the JDK offers as <c>java.util.zip</c>.</summary>
[Patch(typeof(CompressionLibrary::Interop.ZLib))]
static unsafe class ZLibPatch
{
    /// <summary>
    /// zlib tells the three formats apart by the window size: negative for none, above this for gzip.
    /// </summary>
    const int LargestWindow = 15;

    /// <summary>
    /// Limits the copy that is made of memory outside a byte array. Callers repeat until all is done.
    /// </summary>
    const int LargestStep = 1 << 16;

    const uint Polynomial = 0xedb88320;

    public static ErrorCode DeflateInit2_(ZStream* stream, CompressionLevel level, CompressionMethod method,
        int windowBits, int memLevel, CompressionStrategy strategy) =>
        Open(stream, new Compressor((int)level, (int)strategy, FormatOf(windowBits)));

    public static ErrorCode InflateInit2_(ZStream* stream, int windowBits) =>
        Open(stream, new Decompressor(FormatOf(windowBits)));

    public static ErrorCode InflateReset2_(ZStream* stream, int windowBits)
    {
        Close(stream);
        return InflateInit2_(stream, windowBits);
    }

    public static ErrorCode Deflate(ZStream* stream, FlushCode flush) => Step(stream, flush);

    public static ErrorCode Inflate(ZStream* stream, FlushCode flush) => Step(stream, flush);

    public static ErrorCode DeflateEnd(ZStream* stream) => Close(stream);

    public static ErrorCode InflateEnd(ZStream* stream) => Close(stream);

    /// <summary>
    /// The JDK cannot resume from a sum, but adding the sum to the first four bytes has the same effect.
    /// </summary>
    public static uint crc32(uint crc, byte* buffer, int length)
    {
        if (length < sizeof(uint))
        {
            uint register = ~crc;
            for (int bit = 0; bit < length * 8; bit++)
            {
                register = register >> 1 ^ ((register ^ (uint)buffer[bit / 8] >> bit % 8) & 1) * Polynomial;
            }

            return ~register;
        }

        var sum = new JCrc32();
        for (int index = 0; index < sizeof(uint); index++)
        {
            sum.update((int)(buffer[index] ^ crc >> 8 * index));
        }

        var rest = new ByteRange(new ReadOnlySpan<byte>(buffer + sizeof(uint), length - sizeof(uint)));
        sum.update(rest.Array, rest.Start, rest.Length);
        return (uint)sum.getValue();
    }

    static Framing FormatOf(int windowBits) =>
        windowBits < 0 ? Framing.None : windowBits > LargestWindow ? Framing.Gzip : Framing.Zlib;

    static ErrorCode Open(ZStream* stream, Codec codec)
    {
        stream->internalState = Handles.Add(codec);
        return ErrorCode.Ok;
    }

    static ErrorCode Close(ZStream* stream)
    {
        (Handles.Free(stream->internalState) as Codec)?.Close();
        stream->internalState = 0;
        return ErrorCode.Ok;
    }

    static ErrorCode Step(ZStream* stream, FlushCode flush)
    {
        ReadOnlySpan<byte> input = new((void*)stream->nextIn, (int)Math.Min(stream->availIn, LargestStep));
        Span<byte> output = new((void*)stream->nextOut, (int)Math.Min(stream->availOut, LargestStep));
        (int inputLength, int outputLength) = (input.Length, output.Length);
        ErrorCode code = ((Codec)Handles.Find(stream->internalState)!)
            .Step(ref input, ref output, inputLength < stream->availIn ? FlushCode.NoFlush : flush);
        (int read, int written) = (inputLength - input.Length, outputLength - output.Length);
        stream->nextIn += read;
        stream->availIn -= (uint)read;
        stream->nextOut += written;
        stream->availOut -= (uint)written;
        return code == ErrorCode.Ok && read == 0 && written == 0 ? ErrorCode.BufError : code;
    }
}

enum Framing { None, Zlib, Gzip }

/// <summary>The state behind a zlib stream.</summary>
abstract class Codec
{
    /// <summary>Moves the starts of both spans past what it has used.</summary>
    public abstract ErrorCode Step(ref ReadOnlySpan<byte> input, ref Span<byte> output, FlushCode flush);

    public abstract void Close();
}
