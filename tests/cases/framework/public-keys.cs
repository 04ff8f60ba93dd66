// RSA and ECDSA: key formats, signatures and encryption. The keys exist only for this test, and OpenSSL made the fixed signatures.
using System;
using System.Linq;
using System.Security.Cryptography;

static class Program
{
    /// <summary>Of 1025 bits, for which a PSS encoding is a byte shorter than the modulus.</summary>
    const string RsaKey = """
        MIICXAIBAAKBgQFzThsBG08M0HGyFrIODg1wgAHtKWPCQH6NIjlW761ZKzRqbMWhGk6XyFeb+d7EfdiAop1R1oeyG1fVHdH8pSqK9+vg6lQ8
        YSMIXt8hvOmmgv+FbAV2jL2gqjNdqnutC8BIoEtWS7wYnVV/EgNfVpkNHIVBVjzuzcQ34GcwLXLhmwIDAQABAoGAAuOythl+Tf05RUeD7zQQ
        yrVUToIp8pMJ6RNBGvoWgUEi0UkzaIOJ5Qh8FgylvSW1j5q0WrSuraYk0tW+kpa+c/1FaWLAQZcoL8T2W1gjUIoLskTOQH48k4RPu7HjGT+q
        36cXwUnO7a2Q9nJl4caP6I3l/PY1Mqq/Nw6O4JPd8uECQQG9bNYLEQWZgp5bFmIxnHkNK0hpZefCf8MtIzzBmbdVSyhYHatwtr2g6qkOOJ5M
        fWY2bUz4MjhGWCzXyS+s3CLDAkEA1WaeXe+3k4jb4pdm82DqhMUFiuUuKxXVAvYF/pIUcyIkUIHONkTcPlrEQ+DA0QsHX0u6CqLetqpifRrs
        DN+oSQJAQnMnJ3V9oV4kI7CeK4qNYJKRde/W+GQ5CNXV7YfyGs5gkWyzs9f/SC9Z0x5NN1oJ0prRvcE4Nf5XikWgUChzIwJAUVOaZxJEU+WE
        ZwZsJbR5q7+qLRTKU4EufMJl5m6lfHs2e7f8bpIvnVPaGEQ/N2uMk7S4YfVQCy1D+4mXDBDwgQJBAXCbjRM0+jGNhrN3rspEBJ99lB+MKoCk
        5d8yLVznSF6fUjrwpFsjlsT+AHvcN7+WjPWvdenUerNSQrpcKEtkD1k=
        """;

    const string PssSignature = """
        AGgsUjspXe2UdRU4K163w5r2TawyDQNc3gcZM0z3dVx+KdGZXYKsnURpGtdjkkHiT72Zd8b80+wDBrAM9YFfdld163VhBSdQh4qlkk3hPbmY
        NdH9LRV/M13wjr7jecZF1c2CLUNOBUGLjv4RBbHWzXntqnpS/NIVytOwevCaRkfi
        """;

    const string OaepCiphertext = """
        AOh+6kxyAzI9e+GTrrpUVoIMqwS/mHl2oseTPkOxhjaloGQgpi2WQ8ggtqXdTuN99wJteI50t2Ka2KZ1MREYE+MtR8ADZAUfQ6u76Y7yqISh
        Uv3K7mTlxwVilxHLxMw3w5xgf0Bco3o+HsSuQmqHZe2vazqfipjJQzRN2OFLfEk7
        """;

    const string EllipticKey = """
        MHcCAQEEINkexitbQFEFX2kHY1rYdsYw2FrhzA/FaY6aHiFyeG6uoAoGCCqGSM49AwEHoUQDQgAERHeE5B2T7sIjg0gimSwGww23mDqdx/J7
        mEwZnLDucqGYCC7kNF0xpmebZNOBCRxyHJkn+5MY8/RsbaETtSD3Lw==
        """;

    const string EllipticSignature = """
        MEUCIGyMF29H2f9HO3yPNp7fT1e6VXzRrmyK6m2IiAjEyzsuAiEA3yRLWB0X4YYAZwEcHOWSL5xWfj8HXnbFG0FkFO0XUEg=
        """;

    static readonly byte[] Text = "signed text"u8.ToArray();

    static string Digest(byte[] bytes) => Convert.ToHexString(SHA1.HashData(bytes));

    static void Refused(string label, Action action)
    {
        try
        {
            action();
        }
        catch (CryptographicException)
        {
            Console.WriteLine("refused: " + label);
        }
    }

    static void Main()
    {
        Rsa();
        Ecdsa();
    }

    static void Rsa()
    {
        using RSA rsa = RSA.Create(), shared = RSA.Create(), fresh = RSA.Create(1024);
        rsa.ImportRSAPrivateKey(Convert.FromBase64String(RsaKey), out _);
        shared.ImportFromPem(rsa.ExportSubjectPublicKeyInfoPem());
        Console.WriteLine($"{rsa.KeySize} {Digest(rsa.ExportPkcs8PrivateKey())} {shared.ToXmlString(false)} {rsa.ExportParameters(true).DP.Length}");
        foreach (HashAlgorithmName hash in new[] { HashAlgorithmName.MD5, HashAlgorithmName.SHA1, HashAlgorithmName.SHA256, HashAlgorithmName.SHA384, HashAlgorithmName.SHA3_256 })
        {
            byte[] plain = rsa.SignData(Text, hash, RSASignaturePadding.Pkcs1), salted = fresh.SignData(Text, hash, RSASignaturePadding.Pss);
            Console.Write($"{hash}: {Digest(plain)} {shared.VerifyData(Text, plain, hash, RSASignaturePadding.Pkcs1)} {shared.VerifyData(Text, plain, hash, RSASignaturePadding.Pss)}");
            Console.WriteLine($" {fresh.VerifyData(Text, salted, hash, RSASignaturePadding.Pss)} {fresh.VerifyData(Text[1..], salted, hash, RSASignaturePadding.Pss)}");
        }

        Console.WriteLine("PSS: " + shared.VerifyData(Text, Convert.FromBase64String(PssSignature), HashAlgorithmName.SHA256, RSASignaturePadding.Pss));
        Console.WriteLine("OAEP: " + rsa.Decrypt(Convert.FromBase64String(OaepCiphertext), RSAEncryptionPadding.OaepSHA256).SequenceEqual(Text));
        foreach (RSAEncryptionPadding padding in new[] { RSAEncryptionPadding.Pkcs1, RSAEncryptionPadding.OaepSHA1, RSAEncryptionPadding.OaepSHA384 })
        {
            Console.WriteLine($"{padding}: {rsa.Decrypt(shared.Encrypt(Text, padding), padding).SequenceEqual(Text)}");
        }

        fresh.ImportFromEncryptedPem(rsa.ExportEncryptedPkcs8PrivateKeyPem("phrase", new PbeParameters(PbeEncryptionAlgorithm.Aes256Cbc, HashAlgorithmName.SHA256, 10)), "phrase");
        Console.WriteLine("encrypted key: " + Digest(fresh.ExportRSAPrivateKey()));
        Refused("no private key", () => shared.SignData(Text, HashAlgorithmName.SHA256, RSASignaturePadding.Pkcs1));
        Refused("too long", () => rsa.Encrypt(new byte[200], RSAEncryptionPadding.Pkcs1));
        Refused("wrong hash size", () => rsa.SignHash(Text, HashAlgorithmName.SHA256, RSASignaturePadding.Pkcs1));
    }

    static void Ecdsa()
    {
        using ECDsa known = ECDsa.Create();
        known.ImportECPrivateKey(Convert.FromBase64String(EllipticKey), out _);
        Console.WriteLine($"{known.KeySize} {known.ExportParameters(false).Curve.Oid.FriendlyName} {known.ExportSubjectPublicKeyInfoPem()}");
        Console.WriteLine("DER: " + known.VerifyData(Text, Convert.FromBase64String(EllipticSignature), HashAlgorithmName.SHA384, DSASignatureFormat.Rfc3279DerSequence));
        foreach (ECCurve curve in new[] { ECCurve.NamedCurves.nistP256, ECCurve.NamedCurves.nistP384, ECCurve.NamedCurves.nistP521 })
        {
            using ECDsa signer = ECDsa.Create(curve), derived = ECDsa.Create(new ECParameters { Curve = curve, D = signer.ExportParameters(true).D });
            byte[] signature = signer.SignData(Text, HashAlgorithmName.SHA512);
            Console.Write($"{signer.KeySize}: {signature.Length} {derived.VerifyData(Text, signature, HashAlgorithmName.SHA512)}");
            Console.WriteLine($" {signer.VerifyData(Text[1..], signature, HashAlgorithmName.SHA512)} {signer.VerifyData(Text, new byte[signature.Length], HashAlgorithmName.SHA512)}");
        }

        ECParameters damaged = known.ExportParameters(false);
        damaged.Q.Y[0] ^= 1;
        Refused("off the curve", () => ECDsa.Create(damaged));
    }
}
