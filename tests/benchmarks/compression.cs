// Benchmark: writes lines through gzip, reads them back, and hashes and encodes the result.
using System;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Security.Cryptography;

static class Program
{
    static readonly string[] Lines = Enumerable.Range(0, 15_000).Select(i => $"{i * 7919 % 10007},item {i % 313},in stock,{i * 31}").ToArray();

    static long Work()
    {
        var packed = new MemoryStream();
        using (var writer = new StreamWriter(new GZipStream(packed, CompressionLevel.Optimal, leaveOpen: true)))
        {
            Array.ForEach(Lines, writer.WriteLine);
        }

        packed.Position = 0;
        var plain = new MemoryStream();
        new GZipStream(packed, CompressionMode.Decompress).CopyTo(plain);
        byte[] bytes = Convert.FromBase64String(Convert.ToBase64String(plain.ToArray()));
        long checksum = BitConverter.ToInt64(SHA256.HashData(bytes));
        using var reader = new StreamReader(new MemoryStream(bytes));
        while (reader.ReadLine() is { } line)
        {
            checksum += line.Length;
        }

        return checksum;
    }

    static void Main() => Timing.Measure(Work);
}
