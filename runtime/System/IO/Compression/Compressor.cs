extern alias CompressionLibrary;

using System.Buffers.Binary;
using static CompressionLibrary::System.IO.Compression.ZLibNative;

namespace Cil2Jvm.Overlay;

/// <summary>The JDK's deflater, with the gzip framing (RFC 1952) that it lacks.</summary>
sealed class Compressor : Codec
{
    const int HuffmanOnly = 2, Unix = 3;

    readonly JDeflater deflater;

    /// <summary>Null unless a gzip trailer is still to come.</summary>
    JCrc32? checksum;

    /// <summary>The part of a header or trailer that has not been written yet.</summary>
    byte[] pending = [];

    public Compressor(int level, int strategy, Framing framing)
    {
        deflater = new JDeflater(level, isRaw: framing != Framing.Zlib);
        if (strategy is > 0 and <= HuffmanOnly)
        {
            // The next call does nothing but apply the strategy.
            deflater.setStrategy(strategy);
            deflater.deflate(new JavaArray<sbyte>(0), 0, 0, JDeflater.NoFlush);
        }

        if (framing == Framing.Gzip)
        {
            byte effort = (byte)(level == 9 ? 2 : level is 0 or 1 || strategy >= HuffmanOnly ? 4 : 0);
            (checksum, pending) = (new JCrc32(), [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, effort, Unix]);
        }
    }

    public override ErrorCode Step(ref ReadOnlySpan<byte> input, ref Span<byte> output, FlushCode flush)
    {
        WritePending(ref output);
        if (!output.IsEmpty && !deflater.finished())
        {
            Deflate(ref input, ref output, flush);
        }

        if (deflater.finished() && checksum != null)
        {
            pending = new byte[8];
            BinaryPrimitives.WriteInt64LittleEndian(pending, deflater.getBytesRead() << 32 | checksum.getValue());
            checksum = null;
            WritePending(ref output);
        }

        return deflater.finished() && pending.Length == 0 ? ErrorCode.StreamEnd : ErrorCode.Ok;
    }

    public override void Close() => deflater.end();

    void Deflate(ref ReadOnlySpan<byte> input, ref Span<byte> output, FlushCode flush)
    {
        ByteRange source = new(input), target = new(output);
        long before = deflater.getBytesRead();
        deflater.setInput(source.Array, source.Start, source.Length);
        if (flush == FlushCode.Finish)
        {
            deflater.finish();
        }

        int written = deflater.deflate(target.Array, target.Start, target.Length, flush == FlushCode.SyncFlush
            ? JDeflater.SyncFlush
            : JDeflater.NoFlush);
        int read = (int)(deflater.getBytesRead() - before);
        checksum?.update(source.Array, source.Start, read);
        target.WriteBack(output, written);
        input = input[read..];
        output = output[written..];
    }

    void WritePending(ref Span<byte> output)
    {
        int count = Math.Min(pending.Length, output.Length);
        if (count > 0)
        {
            pending.AsSpan(0, count).CopyTo(output);
            pending = pending.AsSpan(count).ToArray();
            output = output[count..];
        }
    }
}
