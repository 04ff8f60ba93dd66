extern alias CryptographyLibrary;

using System.Security.Cryptography;
using CryptographyLibrary::System.Security.Cryptography;
using Messages = CryptographyLibrary::System.SR;

namespace Cil2Jvm.Overlay;

[Patch(typeof(RSA))]
static class RsaFactoryPatch
{
    public static RSA Create() => new JavaRsa();
}

/// <summary>The base class reads and writes every key format through <see cref="RSAParameters"/>.</summary>
sealed class JavaRsa : RSA
{
    const string Pkcs1 = "RSA/ECB/PKCS1Padding", Oaep = "RSA/ECB/OAEPPadding", Unpadded = "RSA/ECB/NoPadding";

    readonly object gate = new();
    Keys? keys;
    bool isDisposed;

    public JavaRsa() => KeySizeValue = 2048;

    public override KeySizes[] LegalKeySizes => [new KeySizes(512, 16384, 8)];

    public override int KeySize
    {
        set
        {
            if (value != KeySizeValue)
            {
                base.KeySize = value;
                keys = null;
            }
        }
    }

    int Length => (Key.Public.getModulus().bitLength() + 7) / 8;

    JRsaPrivateKey PrivateKey =>
        Key.Private ?? throw new CryptographicException(Messages.Cryptography_CSP_NoPrivateKey);

    /// <summary>A key is generated only if none has been imported by the time one is needed.</summary>
    Keys Key
    {
        get
        {
            lock (gate)
            {
                ObjectDisposedException.ThrowIf(isDisposed, typeof(RSA));
                return keys ??= Generate();
            }
        }
    }

    public override RSAParameters ExportParameters(bool includePrivateParameters)
    {
        JBigInteger exponent = Key.Public.getPublicExponent();
        var parameters = new RSAParameters { Modulus = Unsigned.Write(Key.Public.getModulus(), Length), Exponent =
            Unsigned.Write(exponent, 0) };
        if (includePrivateParameters)
        {
            (JRsaPrivateKey key, int half) = (PrivateKey, (Length + 1) / 2);
            parameters.D = Unsigned.Write(key.getPrivateExponent(), Length);
            parameters.P = Unsigned.Write(key.getPrimeP(), half);
            parameters.Q = Unsigned.Write(key.getPrimeQ(), half);
            parameters.DP = Unsigned.Write(key.getPrimeExponentP(), half);
            parameters.DQ = Unsigned.Write(key.getPrimeExponentQ(), half);
            parameters.InverseQ = Unsigned.Write(key.getCrtCoefficient(), half);
        }

        return parameters;
    }

    public override void ImportParameters(RSAParameters parameters)
    {
        ObjectDisposedException.ThrowIf(isDisposed, typeof(RSA));
        RSAOpenSsl.ValidateParameters(ref parameters);
        JBigInteger modulus = Unsigned.Read(parameters.Modulus), exponent = Unsigned.Read(parameters.Exponent);
        JBigInteger p = Unsigned.Read(parameters.P), q = Unsigned.Read(parameters.Q);
        if (parameters.D != null && p.multiply(q).compareTo(modulus) != 0)
        {
            throw new CryptographicException(Messages.Cryptography_InvalidRsaParameters);
        }

        try
        {
            JKeyFactory factory = JKeyFactory.getInstance("RSA");
            JPrivateKey? secret = parameters.D == null ? null : factory.generatePrivate(new JRsaPrivateKeySpec(
                modulus, exponent, Unsigned.Read(parameters.D), p, q, Unsigned.Read(parameters.DP),
                    Unsigned.Read(parameters.DQ), Unsigned.Read(parameters.InverseQ)));
            keys = new Keys((JRsaPublicKey)factory.generatePublic(new JRsaPublicKeySpec(modulus, exponent)),
                (JRsaPrivateKey?)secret);
            KeySizeValue = modulus.bitLength();
        }
        catch (JGeneralSecurityException error)
        {
            throw CryptographicErrors.From(error);
        }
    }

    public override byte[] Encrypt(byte[] data, RSAEncryptionPadding padding)
    {
        ArgumentNullException.ThrowIfNull(data);
        return Run(JCipher.Encrypt, Key.Public, data, padding);
    }

    public override byte[] Decrypt(byte[] data, RSAEncryptionPadding padding)
    {
        ArgumentNullException.ThrowIfNull(data);
        return data.Length == Length
            ? Run(JCipher.Decrypt, PrivateKey, data, padding)
            : throw new CryptographicException(Messages.Cryptography_RSA_DecryptWrongSize);
    }

    public override byte[] SignHash(byte[] hash, HashAlgorithmName hashAlgorithm, RSASignaturePadding padding)
    {
        SignaturePadding scheme = Scheme(hash, hashAlgorithm, padding);
        byte[] encoded = padding.Mode == RSASignaturePaddingMode.Pss
            ? scheme.Pss(hash, RandomNumberGenerator.GetBytes(hash.Length))
            : scheme.Pkcs1(hash);
        return Run(Unpadded, JCipher.Encrypt, PrivateKey, null, encoded);
    }

    public override bool VerifyHash(
        byte[] hash, byte[] signature, HashAlgorithmName hashAlgorithm, RSASignaturePadding padding)
    {
        ArgumentNullException.ThrowIfNull(signature);
        SignaturePadding scheme = Scheme(hash, hashAlgorithm, padding);
        if (signature.Length != Length || Unsigned.Read(signature).compareTo(Key.Public.getModulus()) >= 0
            || !scheme.Fits(hash, padding.Mode))
        {
            return false;
        }

        // Encoding again and comparing leaves no room for a lenient parser.
        byte[] found = Run(Unpadded, JCipher.Decrypt, Key.Public, null, signature);
        return found.AsSpan().SequenceEqual(
            padding.Mode == RSASignaturePaddingMode.Pss ? scheme.Pss(hash, scheme.SaltOf(found)) : scheme.Pkcs1(hash));
    }

    protected override void Dispose(bool disposing) => (keys, isDisposed) = (null, true);

    static byte[] Run(int direction, JKey key, byte[] data, RSAEncryptionPadding padding)
    {
        ArgumentNullException.ThrowIfNull(padding);
        if (padding.Mode == RSAEncryptionPaddingMode.Pkcs1)
        {
            return Run(Pkcs1, direction, key, null, data);
        }

        string digest = Digests.Name(Digests.Require(padding.OaepHashAlgorithm.Name));
        return Run(Oaep, direction, key,
            new JOaepParameterSpec(digest, "MGF1", new JMgf1ParameterSpec(digest), JLabel.DEFAULT), data);
    }

    static byte[] Run(string transformation, int direction, JKey key, JAlgorithmParameterSpec? parameters, byte[] data)
    {
        try
        {
            JCipher cipher = JCipher.getInstance(transformation);
            cipher.init(direction, key, parameters);
            return ByteRange.Wrap(cipher.doFinal(ByteRange.Copy(data), 0, data.Length));
        }
        catch (JGeneralSecurityException error)
        {
            throw CryptographicErrors.From(error);
        }
    }

    SignaturePadding Scheme(byte[] hash, HashAlgorithmName hashAlgorithm, RSASignaturePadding padding)
    {
        ArgumentNullException.ThrowIfNull(hash);
        ArgumentException.ThrowIfNullOrEmpty(hashAlgorithm.Name, nameof(hashAlgorithm));
        ArgumentNullException.ThrowIfNull(padding);
        return new SignaturePadding(Digests.Require(hashAlgorithm.Name), Key.Public.getModulus().bitLength());
    }

    Keys Generate()
    {
        JKeyPairGenerator generator = JKeyPairGenerator.getInstance("RSA");
        generator.initialize(KeySizeValue);
        JKeyPair pair = generator.generateKeyPair();
        return new Keys((JRsaPublicKey)pair.getPublic(), (JRsaPrivateKey)pair.getPrivate());
    }

    sealed class Keys(JRsaPublicKey shared, JRsaPrivateKey? secret)
    {
        public readonly JRsaPublicKey Public = shared;
        public readonly JRsaPrivateKey? Private = secret;
    }
}

/// <summary>Numbers as .NET's key parameters hold them: big-endian, without a sign.</summary>
static class Unsigned
{
    public static JBigInteger Read(byte[]? bytes) => new(1, ByteRange.Copy(bytes));

    public static byte[] Write(JBigInteger number, int leastLength)
    {
        int length = (number.bitLength() + 7) / 8;
        var bytes = new byte[Math.Max(length, leastLength)];
        ByteRange.Wrap(number.toByteArray()).AsSpan(^length).CopyTo(bytes.AsSpan(^length));
        return bytes;
    }
}
