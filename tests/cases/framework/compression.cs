// Deflate, zlib, gzip and zip in memory: round trips, framing, and damaged input.
using System;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Text;

static class Program
{
    /// <summary>"hello", in a gzip member with an extra field, a name, a comment and a header checksum.</summary>
    static readonly byte[] Decorated = Convert.FromHexString("1f8b081e000000000003040041420000612e747874006e6f746500e16dcb48cdc9c9070086a6103605000000");

    static readonly byte[] Data = Enumerable.Range(0, 300_000).Select(index => (byte)(index * (long)index % 1009)).ToArray();

    static Stream Writer(string format, Stream target, CompressionLevel level) => format switch
    {
        "deflate" => new DeflateStream(target, level, leaveOpen: true),
        "zlib" => new ZLibStream(target, level, leaveOpen: true),
        _ => new GZipStream(target, level, leaveOpen: true),
    };

    static byte[] Unpack(string format, Stream source)
    {
        using Stream reader = format switch
        {
            "deflate" => new DeflateStream(source, CompressionMode.Decompress),
            "zlib" => new ZLibStream(source, CompressionMode.Decompress),
            _ => new GZipStream(source, CompressionMode.Decompress),
        };
        var unpacked = new MemoryStream();
        Span<byte> start = stackalloc byte[3];
        unpacked.Write(start[..reader.Read(start)]);
        reader.CopyTo(unpacked);
        return unpacked.ToArray();
    }

    static void Show(string label, string format, byte[] packed)
    {
        try
        {
            Console.WriteLine($"{label}: {Encoding.ASCII.GetString(Unpack(format, new Trickle(packed)))}");
        }
        catch (InvalidDataException error)
        {
            Console.WriteLine($"{label}: {error.Message}");
        }
    }

    static void Main()
    {
        foreach (string format in new[] { "deflate", "zlib", "gzip" })
        {
            foreach (CompressionLevel level in Enum.GetValues<CompressionLevel>())
            {
                var packed = new MemoryStream();
                using (Stream writer = Writer(format, packed, level))
                {
                    writer.Write(Data, 0, 1000);
                    writer.Flush();
                    Console.Write($"{format} {level}: {Unpack(format, new MemoryStream(packed.ToArray())).Length} flushed");
                    writer.WriteByte(Data[1000]);
                    writer.Write(Data.AsSpan(1001));
                }

                byte[] bytes = packed.ToArray();
                string framing = format == "gzip" ? Convert.ToHexString([.. bytes[..10], .. bytes[^8..]]) : "";
                Console.WriteLine($", {bytes.Length < Data.Length} {Unpack(format, new MemoryStream(bytes)).SequenceEqual(Data)} {framing}");
            }
        }

        Show("optional fields", "gzip", Decorated);
        Console.WriteLine("two members: " + Unpack("gzip", new MemoryStream([.. Decorated, .. Decorated, 0, 0])).Length);
        Show("truncated", "gzip", Decorated[..^3]);
        foreach (int index in new[] { 0, 2, 3, 13, Decorated.Length - 6, Decorated.Length - 1 })
        {
            byte[] damaged = [.. Decorated];
            damaged[index] ^= 0x40;
            Show($"damaged at {index}", "gzip", damaged);
        }

        Show("not zlib", "zlib", Decorated);
        Strategies();
        Archive();
    }

    static void Strategies()
    {
        foreach (ZLibCompressionStrategy strategy in Enum.GetValues<ZLibCompressionStrategy>())
        {
            var packed = new MemoryStream();
            using (var writer = new GZipStream(packed, new ZLibCompressionOptions { CompressionStrategy = strategy }))
            {
                writer.Write(Data);
            }

            Console.WriteLine($"{strategy}: {Unpack("gzip", new MemoryStream(packed.ToArray())).SequenceEqual(Data)}");
        }
    }

    static void Archive()
    {
        var file = new MemoryStream();
        using (var archive = new ZipArchive(file, ZipArchiveMode.Create, leaveOpen: true))
        {
            foreach (int length in new[] { 0, 3, 9, Data.Length })
            {
                using Stream entry = archive.CreateEntry($"größe/{length}").Open();
                entry.Write(Data, 0, length / 3);
                entry.Write(Data, length / 3, length - length / 3);
            }
        }

        foreach (ZipArchiveEntry entry in new ZipArchive(file).Entries)
        {
            var contents = new byte[entry.Length];
            entry.Open().ReadExactly(contents);
            Console.WriteLine($"{entry.FullName}: {entry.Crc32:X8} {Data.AsSpan().StartsWith(contents)}");
        }
    }

    sealed class Trickle(byte[] bytes) : MemoryStream(bytes)
    {
        public override int Read(byte[] buffer, int offset, int count) => base.Read(buffer, offset, Math.Min(count, 1));
    }
}
