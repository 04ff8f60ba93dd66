// Every hash, block cipher mode and key derivation that the JDK stands behind, with fixed keys.
using System;
using System.IO;
using System.Linq;
using System.Security.Cryptography;

static class Program
{
    static readonly byte[] Bytes = Enumerable.Range(1, 48).Select(index => (byte)(index * 37)).ToArray();

    static void Show(string label, params byte[][] values) => Console.WriteLine($"{label}: {string.Join(" ", values.Select(Convert.ToHexString))}");

    static void Main()
    {
        foreach (HashAlgorithmName name in new[] { "MD5", "SHA1", "SHA256", "SHA384", "SHA512", "SHA3-256", "SHA3-384", "SHA3-512" }.Select(it => new HashAlgorithmName(it)))
        {
            using var hmac = IncrementalHash.CreateHMAC(name, Bytes.AsSpan(0, 5));
            hmac.AppendData(Bytes);
            using IncrementalHash copy = hmac.Clone();
            copy.AppendData(Bytes);
            Show(name.Name, CryptographicOperations.HashData(name, new MemoryStream(Bytes)), hmac.GetCurrentHash(), copy.GetHashAndReset(), copy.GetHashAndReset());
        }

        Show("HKDF", HKDF.DeriveKey(HashAlgorithmName.SHA256, Bytes, 40, Bytes[..4], Bytes[4..9]));
        Show("PBKDF2", Rfc2898DeriveBytes.Pbkdf2(Array.Empty<byte>(), Array.Empty<byte>(), 3, HashAlgorithmName.SHA1, 45));
        foreach ((SymmetricAlgorithm cipher, int keyLength) in new (SymmetricAlgorithm, int)[] { (Aes.Create(), 16), (Aes.Create(), 24), (TripleDES.Create(), 24), (DES.Create(), 8) })
        {
            (cipher.Key, cipher.IV) = (Bytes[..keyLength], Bytes[^(cipher.BlockSize / 8)..]);
            byte[] text = Bytes[..21], feedback = cipher.EncryptCfb(text, cipher.IV);
            using ICryptoTransform reused = cipher.CreateEncryptor();
            Show($"{cipher.BlockSize}/{cipher.KeySize}", cipher.EncryptEcb(text, PaddingMode.ANSIX923), feedback, cipher.DecryptCfb(feedback, cipher.IV));
            Show("  twice", reused.TransformFinalBlock(text, 0, 21), reused.TransformFinalBlock(text, 0, 21));
            if (cipher is not DES)
            {
                Show("  whole blocks", cipher.EncryptCfb(text, cipher.IV, PaddingMode.PKCS7, cipher.BlockSize));
            }
        }

        using var rc2 = RC2.Create();
        rc2.Key = Bytes[..16];
        Show("RC2", rc2.EncryptCbc(Bytes, Bytes[..8]));
        using var chaCha = new ChaCha20Poly1305(Bytes[..32]);
        byte[] sealedText = new byte[48], tag = new byte[16], opened = new byte[48];
        chaCha.Encrypt(Bytes[..12], Bytes, sealedText, tag);
        chaCha.Decrypt(Bytes[..12], sealedText, tag, opened);
        Show("ChaCha20-Poly1305", sealedText, tag, opened);
        Console.WriteLine($"random: {RandomNumberGenerator.GetBytes(64).Distinct().Count() > 16} {RandomNumberGenerator.GetInt32(5, 6)}");
        try
        {
            IncrementalHash.CreateHash(new HashAlgorithmName("MD2"));
        }
        catch (CryptographicException error)
        {
            Console.WriteLine(error.Message);
        }
    }
}
