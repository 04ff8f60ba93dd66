extern alias CompressionLibrary;

using static CompressionLibrary::System.IO.Compression.ZLibNative;

namespace Cil2Jvm.Overlay;

/// <summary>The JDK's inflater, with the gzip framing (RFC 1952) that it lacks. Input may end at any byte.</summary>
sealed class Decompressor(Framing framing) : Codec
{
    const int HasHeaderSum = 2, HasExtra = 4, HasName = 8, HasComment = 16, ReservedFlags = 0xe0;

    readonly JInflater inflater = new(isRaw: framing != Framing.Zlib);
    readonly JCrc32 checksum = new();
    Part part = framing == Framing.Gzip ? Part.Magic : Part.Data;
    int flags, extraLength;

    /// <summary>
    /// How many bytes of the current part have been read, and the first eight as a little-endian number.
    /// </summary>
    int count;
    long value;

    enum Part { Magic, MethodAndFlags, TimeAndSystem, ExtraLength, Extra, Name, Comment, HeaderSum, Data, Trailer, End,
        Damaged }

    public override ErrorCode Step(ref ReadOnlySpan<byte> input, ref Span<byte> output, FlushCode flush)
    {
        ReadFraming(ref input);
        if (part == Part.Data)
        {
            Inflate(ref input, ref output);
            ReadFraming(ref input);
        }

        return part switch { Part.End => ErrorCode.StreamEnd, Part.Damaged => ErrorCode.DataError, _ => ErrorCode.Ok };
    }

    public override void Close() => inflater.end();

    void Inflate(ref ReadOnlySpan<byte> input, ref Span<byte> output)
    {
        ByteRange source = new(input), target = new(output);
        inflater.setInput(source.Array, source.Start, source.Length);
        int written;
        try
        {
            written = inflater.inflate(target.Array, target.Start, target.Length);
        }
        catch (JDataFormatException)
        {
            part = Part.Damaged;
            return;
        }

        if (framing == Framing.Gzip)
        {
            checksum.update(target.Array, target.Start, written);
        }

        target.WriteBack(output, written);
        input = input[^inflater.getRemaining()..];
        output = output[written..];
        part = inflater.needsDictionary()
            ? Part.Damaged
            : !inflater.finished() ? Part.Data : framing == Framing.Gzip ? Part.Trailer : Part.End;
    }

    void ReadFraming(ref ReadOnlySpan<byte> input)
    {
        for (; !input.IsEmpty && part is < Part.Data or Part.Trailer; input = input[1..])
        {
            if (part < Part.HeaderSum)
            {
                checksum.update(input[0]);
            }

            value |= count < sizeof(long) ? (long)input[0] << 8 * count : 0;
            count = Math.Min(count + 1, ushort.MaxValue);
            if (part is Part.Name or Part.Comment ? input[0] == 0 : count == Length())
            {
                FinishPart();
            }
        }
    }

    int Length() => part switch { Part.TimeAndSystem => 6, Part.Extra => extraLength, Part.Trailer => 8, _ => 2 };

    void FinishPart()
    {
        bool isValid = part switch
        {
            Part.Magic => value == 0x8b1f,
            Part.MethodAndFlags => (byte)value == 8 && ((flags = (int)value >> 8) & ReservedFlags) == 0,
            Part.HeaderSum => value == (ushort)checksum.getValue(),
            Part.Trailer => value == (inflater.getBytesWritten() << 32 | checksum.getValue()),
            _ => true,
        };
        extraLength = part == Part.ExtraLength ? (int)value : extraLength;
        (count, value, part) = (0, 0, isValid ? part + 1 : Part.Damaged);
        while (!IsPresent())
        {
            part++;
        }

        if (part == Part.Data)
        {
            checksum.reset();
        }
    }

    bool IsPresent() => part switch
    {
        Part.ExtraLength => (flags & HasExtra) != 0,
        Part.Extra => extraLength > 0,
        Part.Name => (flags & HasName) != 0,
        Part.Comment => (flags & HasComment) != 0,
        Part.HeaderSum => (flags & HasHeaderSum) != 0,
        _ => true,
    };
}
