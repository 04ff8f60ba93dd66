extern alias CryptographyLibrary;

using System.Buffers.Binary;
using System.Security.Cryptography;
using CryptographyLibrary::System.Security.Cryptography;

namespace Cil2Jvm.Overlay;

/// <summary>
/// The encodings of RFC 8017, section 9. .NET signs a finished hash, and the JDK's signatures take only a message.
/// </summary>
sealed class SignaturePadding(nint algorithm, int modulusBits)
{
    const byte Sequence = 0x30, Identifier = 6, Null = 5, Octets = 4, PssTrailer = 0xbc;

    readonly Hash digest = new(algorithm);
    readonly int length = (modulusBits + 7) / 8;

    /// <summary>A PSS encoding has one bit fewer than the modulus, which may make it a byte shorter.</summary>
    readonly int pssLength = (modulusBits + 6) / 8;

    int HashLength => digest.HashSizeInBytes;

    byte[] ObjectIdentifier => Digests.Name(algorithm) switch
    {
        "MD5" => [0x2a, 0x86, 0x48, 0x86, 0xf7, 0x0d, 2, 5],
        "SHA1" => [0x2b, 14, 3, 2, 26],
        "SHA256" => Nist(1),
        "SHA384" => Nist(2),
        "SHA512" => Nist(3),
        "SHA3-256" => Nist(8),
        "SHA3-384" => Nist(9),
        _ => Nist(10),
    };

    public bool Fits(byte[] hash, RSASignaturePaddingMode mode) =>
        hash.Length == HashLength && (mode == RSASignaturePaddingMode.Pss
            ? pssLength >= 2 * HashLength + 2
            : length >= DigestInfo(hash).Length + 11);

    public byte[] Pkcs1(byte[] hash)
    {
        Check(hash, RSASignaturePaddingMode.Pkcs1);
        byte[] encoded = new byte[length], info = DigestInfo(hash);
        encoded[1] = 1;
        encoded.AsSpan(2, length - info.Length - 3).Fill(0xff);
        info.CopyTo(encoded.AsSpan(^info.Length));
        return encoded;
    }

    /// <summary>The salt is as long as the hash.</summary>
    public byte[] Pss(byte[] hash, byte[] salt)
    {
        Check(hash, RSASignaturePaddingMode.Pss);
        var encoded = new byte[length];
        Span<byte> block = Block(encoded);
        digest.Append([.. new byte[8], .. hash, .. salt]);
        digest.Finalize(Seed(encoded));
        block[^(salt.Length + 1)] = 1;
        salt.CopyTo(block[^salt.Length..]);
        Mask(block, Seed(encoded));
        block[0] &= (byte)(0xff >> 8 * pssLength - (modulusBits - 1));
        encoded[^1] = PssTrailer;
        return encoded;
    }

    public byte[] SaltOf(byte[] encoded)
    {
        Span<byte> block = Block(encoded).ToArray();
        Mask(block, Seed(encoded));
        return block[^HashLength..].ToArray();
    }

    static byte[] Nist(byte number) => [0x60, 0x86, 0x48, 1, 0x65, 3, 4, 2, number];

    static byte[] Tagged(byte tag, byte[] contents) => [tag, (byte)contents.Length, .. contents.AsSpan()];

    byte[] DigestInfo(byte[] hash) =>
        Tagged(Sequence,
            [.. Tagged(Sequence, [.. Tagged(Identifier, ObjectIdentifier), Null, 0]), .. Tagged(Octets, hash)]);

    Span<byte> Block(byte[] encoded) => encoded.AsSpan(length - pssLength, pssLength - HashLength - 1);

    Span<byte> Seed(byte[] encoded) => encoded.AsSpan(length - HashLength - 1, HashLength);

    /// <summary>MGF1.</summary>
    void Mask(Span<byte> block, ReadOnlySpan<byte> seed)
    {
        byte[] counter = new byte[sizeof(int)], mask = new byte[HashLength];
        for (int index = 0; index < block.Length; index++)
        {
            if (index % mask.Length == 0)
            {
                BinaryPrimitives.WriteInt32BigEndian(counter, index / mask.Length);
                digest.Append(seed);
                digest.Append(counter);
                digest.Finalize(mask);
            }

            block[index] ^= mask[index % mask.Length];
        }
    }

    void Check(byte[] hash, RSASignaturePaddingMode mode)
    {
        if (!Fits(hash, mode))
        {
            throw new CryptographicException(hash.Length == HashLength
                ? "The key is too small for the requested operation."
                : "The hash has the wrong length for its algorithm.");
        }
    }
}
