extern alias CryptographyLibrary;

using System.Buffers.Binary;
using System.Security.Cryptography;
using CryptographyLibrary::System.Security.Cryptography;
using Native = CryptographyLibrary::Interop;

namespace Cil2Jvm.Overlay;

/// <summary>An algorithm's handle is its number in <see cref="Digests"/>.</summary>
[Patch(typeof(Native.Crypto))]
static unsafe class HashAlgorithmsPatch
{
    public static nint HashAlgorithmToEvp(string hashAlgorithmId) => Digests.Require(hashAlgorithmId);

    public static bool HashAlgorithmSupported(string hashAlgorithmId) => Digests.Find(hashAlgorithmId) != 0;
}

[Patch(typeof(HashProviderDispenser))]
static class KmacPatch
{
    public static bool KmacSupported(string algorithmId) => false;
}

[Patch(typeof(HashProviderDispenser.OneShotHashProvider))]
static class OneShotHashPatch
{
    public static int HashData(string hashAlgorithmId, ReadOnlySpan<byte> source, Span<byte> destination)
    {
        var hash = new Hash(Digests.Require(hashAlgorithmId));
        hash.Append(source);
        return hash.Finalize(destination);
    }

    public static int MacData(
        string hashAlgorithmId, ReadOnlySpan<byte> key, ReadOnlySpan<byte> source, Span<byte> destination)
    {
        var hmac = new Hmac(Digests.Require(hashAlgorithmId), key);
        hmac.Append(source);
        return hmac.Finalize(destination);
    }
}

/// <summary>RFC 8018, 5.2. The JDK's own takes the password only as text.</summary>
[Patch(typeof(Pbkdf2Implementation))]
static class Pbkdf2Patch
{
    public static void Fill(ReadOnlySpan<byte> password, ReadOnlySpan<byte> salt, int iterations,
        HashAlgorithmName hashAlgorithmName, Span<byte> destination)
    {
        var hmac = new Hmac(Digests.Require(hashAlgorithmName.Name), password);
        byte[] number = new byte[sizeof(int)], round = new byte[hmac.HashSizeInBytes];
        destination.Clear();
        for (int block = 1; !destination.IsEmpty; block++)
        {
            int length = Math.Min(round.Length, destination.Length);
            BinaryPrimitives.WriteInt32BigEndian(number, block);
            hmac.Append(salt);
            for (int iteration = 0; iteration < iterations; iteration++)
            {
                hmac.Append(iteration == 0 ? number : round);
                hmac.Finalize(round);
                for (int index = 0; index < length; index++)
                {
                    destination[index] ^= round[index];
                }
            }

            destination = destination[length..];
        }
    }
}

/// <summary>The original prefers OpenSSL's to its own.</summary>
[Patch(typeof(HKDF))]
static class HkdfPatch
{
    [Target(".cctor")]
    public static void Initialize() { }

    public static void Extract(
        HashAlgorithmName hash, int hashLength, ReadOnlySpan<byte> ikm, ReadOnlySpan<byte> salt, Span<byte> prk) =>
        HKDFManagedImplementation.Extract(hash, hashLength, ikm, salt, prk);

    public static void Expand(
        HashAlgorithmName hash, int hashLength, ReadOnlySpan<byte> prk, Span<byte> output, ReadOnlySpan<byte> info) =>
        HKDFManagedImplementation.Expand(hash, hashLength, prk, output, info);

    public static void DeriveKeyCore(HashAlgorithmName hash, int hashLength, ReadOnlySpan<byte> ikm, Span<byte> output,
        ReadOnlySpan<byte> salt, ReadOnlySpan<byte> info) =>
        HKDFManagedImplementation.DeriveKey(hash, hashLength, ikm, output, salt, info);
}

static class Digests
{
    const int Count = 8;

    /// <summary>Zero if the JDK does not have it.</summary>
    public static nint Find(string? name)
    {
        nint algorithm = Count;
        while (algorithm > 0 && Name(algorithm) != name)
        {
            algorithm--;
        }

        return algorithm;
    }

    public static nint Require(string? name) =>
        Find(name) is not 0 and var algorithm
            ? algorithm
            : throw new CryptographicException("'" + name + "' is not a known hash algorithm.");

    /// <summary>.NET's name, by which the JDK also knows it, alone and after "Hmac".</summary>
    public static string Name(nint algorithm) => algorithm switch
    {
        1 => "MD5",
        2 => "SHA1",
        3 => "SHA256",
        4 => "SHA384",
        5 => "SHA512",
        6 => "SHA3-256",
        7 => "SHA3-384",
        _ => "SHA3-512",
    };
}

[Replace(typeof(LiteHash))]
readonly struct Hash : ILiteHash
{
    readonly JMessageDigest digest;

    public Hash(nint algorithm) => digest = JMessageDigest.getInstance(Digests.Name(algorithm));

    Hash(JMessageDigest digest) => this.digest = digest;

    public int HashSizeInBytes => digest.getDigestLength();

    public void Append(ReadOnlySpan<byte> data)
    {
        var bytes = new ByteRange(data);
        digest.update(bytes.Array, bytes.Start, bytes.Length);
    }

    public int Finalize(Span<byte> destination) => ByteRange.CopyOut(digest.digest(), destination);

    public int Current(Span<byte> destination) => Clone().Finalize(destination);

    public Hash Clone() => new((JMessageDigest)digest.clone());

    public void Reset() => digest.reset();

    public void Dispose() { }
}

[Replace(typeof(LiteHmac))]
readonly struct Hmac : ILiteHash
{
    readonly JMac mac;

    public Hmac(nint algorithm, ReadOnlySpan<byte> key)
    {
        // The JDK refuses an empty key. Keys are padded with zeros, so one zero is the same key.
        string name = "Hmac" + Digests.Name(algorithm);
        mac = JMac.getInstance(name);
        mac.init(new JSecretKeySpec(key.IsEmpty ? new JavaArray<sbyte>(1) : ByteRange.Copy(key), name));
    }

    Hmac(JMac mac) => this.mac = mac;

    public int HashSizeInBytes => mac.getMacLength();

    public void Append(ReadOnlySpan<byte> data)
    {
        var bytes = new ByteRange(data);
        mac.update(bytes.Array, bytes.Start, bytes.Length);
    }

    public int Finalize(Span<byte> destination) => ByteRange.CopyOut(mac.doFinal(), destination);

    public int Current(Span<byte> destination) => Clone().Finalize(destination);

    public Hmac Clone() => new((JMac)mac.clone());

    public void Reset() => mac.reset();

    public void Dispose() { }
}
