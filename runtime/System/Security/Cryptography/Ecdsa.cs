extern alias CryptographyLibrary;

using System.Security.Cryptography;
using CryptographyLibrary::System.Security.Cryptography;
using Messages = CryptographyLibrary::System.SR;

namespace Cil2Jvm.Overlay;

[Patch(typeof(ECDsa))]
static class EcdsaFactoryPatch
{
    public static ECDsa Create() => new JavaEcdsa();

    public static ECDsa Create(ECCurve curve)
    {
        var ecdsa = new JavaEcdsa();
        ecdsa.GenerateKey(curve);
        return ecdsa;
    }

    public static ECDsa Create(ECParameters parameters)
    {
        var ecdsa = new JavaEcdsa();
        ecdsa.ImportParameters(parameters);
        return ecdsa;
    }
}

/// <summary>
/// The base class reads and writes every key format through <see cref="ECParameters"/>, and converts signatures to
/// DER.
/// </summary>
sealed class JavaEcdsa : ECDsa
{
    readonly object gate = new();
    EllipticKey? key;
    bool isDisposed;

    public JavaEcdsa() => KeySizeValue = 521;

    public override KeySizes[] LegalKeySizes => [new KeySizes(256, 384, 128), new KeySizes(521, 521, 0)];

    public override int KeySize
    {
        set
        {
            if (value != KeySizeValue)
            {
                base.KeySize = value;
                key = null;
            }
        }
    }

    /// <summary>A key is generated only if none has been imported by the time one is needed.</summary>
    public EllipticKey Key
    {
        get
        {
            lock (gate)
            {
                ObjectDisposedException.ThrowIf(isDisposed, typeof(ECDsa));
                return key ??= EllipticKey.Generate(KeySizeValue);
            }
        }
        set
        {
            ObjectDisposedException.ThrowIf(isDisposed, typeof(ECDsa));
            (key, KeySizeValue) = (value, value.Bits);
        }
    }

    public override void GenerateKey(ECCurve curve)
    {
        curve.Validate();
        Key = EllipticKey.Generate(EllipticKey.BitsOf(curve));
    }

    public override void ImportParameters(ECParameters parameters)
    {
        parameters.Validate();
        Key = EllipticKey.Import(parameters);
    }

    public override ECParameters ExportParameters(bool includePrivateParameters) =>
        Key.Export(includePrivateParameters);

    public override byte[] SignHash(byte[] hash)
    {
        ArgumentNullException.ThrowIfNull(hash);
        return Key.Sign(hash);
    }

    public override bool VerifyHash(byte[] hash, byte[] signature)
    {
        ArgumentNullException.ThrowIfNull(hash);
        ArgumentNullException.ThrowIfNull(signature);
        return Key.Verify(hash, signature);
    }

    protected override void Dispose(bool disposing) => (key, isDisposed) = (null, true);
}

/// <summary>A key on one of the three NIST curves, which are all that the JDK has.</summary>
sealed class EllipticKey(int bits, JPublicKey shared, JPrivateKey? secret)
{
    const string Algorithm = "NONEwithECDSAinP1363Format";
    const string P256 = "1.2.840.10045.3.1.7", P384 = "1.3.132.0.34", P521 = "1.3.132.0.35";

    /// <summary>The JDK takes no longer hash. Only P-521 would use more, and no hash function gives it.</summary>
    const int LongestHash = 64;

    public int Bits => bits;

    JPublicKey Shared => shared;

    int Length => (bits + 7) / 8;

    JPrivateKey Secret => secret ?? throw new CryptographicException(Messages.Cryptography_CSP_NoPrivateKey);

    public static int BitsOf(ECCurve curve) =>
        (curve.IsNamed ? curve.Oid.Value ?? curve.Oid.FriendlyName : null) switch
        {
            P256 or "nistP256" or "secp256r1" or "prime256v1" => 256,
            P384 or "nistP384" or "secp384r1" => 384,
            P521 or "nistP521" or "secp521r1" => 521,
            _ => throw new PlatformNotSupportedException("The JVM has only the named curves P-256, P-384 and P-521."),
        };

    public static EllipticKey Generate(int bits)
    {
        JKeyPairGenerator generator = JKeyPairGenerator.getInstance("EC");
        generator.initialize(bits);
        JKeyPair pair = generator.generateKeyPair();
        return new EllipticKey(bits, pair.getPublic(), pair.getPrivate());
    }

    public static EllipticKey Import(ECParameters parameters)
    {
        int bits = BitsOf(parameters.Curve);
        JEcParameterSpec curve = Curve(bits);
        JBigInteger prime = Prime(curve), x = Unsigned.Read(parameters.Q.X), y = Unsigned.Read(parameters.Q.Y), d =
            Unsigned.Read(parameters.D);
        bool isOnCurve = x.compareTo(prime) < 0 && y.compareTo(prime) < 0
            && y.multiply(y).mod(prime).compareTo(SquaredHeight(curve, x)) == 0;
        if (parameters.Q.X != null && !isOnCurve
            || parameters.D != null && (d.signum() == 0 || d.compareTo(curve.getOrder()) >= 0))
        {
            throw InvalidKey();
        }

        JPrivateKey? secret = parameters.D == null
            ? null
            : JKeyFactory.getInstance("EC").generatePrivate(new JEcPrivateKeySpec(d, curve));
        if (parameters.Q.X == null)
        {
            return Complete(bits, curve, secret!);
        }

        var key = new EllipticKey(bits, PublicKey(curve, new JEcPoint(x, y)), secret);
        return secret == null || key.IsPair() ? key : throw InvalidKey();
    }

    public ECParameters Export(bool includesSecret)
    {
        JEcPoint point = ((JEcPublicKey)shared).getW();
        return new ECParameters
        {
            Curve = ECCurve.CreateFromValue(ObjectIdentifier(bits)),
            Q = new ECPoint { X = Unsigned.Write(point.getAffineX(), Length), Y =
                Unsigned.Write(point.getAffineY(), Length) },
            D = includesSecret ? Unsigned.Write(((JEcPrivateKey)Secret).getS(), Length) : null,
        };
    }

    public byte[] Sign(byte[] hash)
    {
        JSignature signer = JSignature.getInstance(Algorithm);
        signer.initSign(Secret);
        signer.update(Significant(hash));
        return ByteRange.Wrap(signer.sign());
    }

    public bool Verify(byte[] hash, byte[] signature)
    {
        // Early releases of Java 17 accept a signature of zeros.
        if (signature.Length != 2 * Length || !IsScalar(signature[..Length]) || !IsScalar(signature[Length..]))
        {
            return false;
        }

        JSignature verifier = JSignature.getInstance(Algorithm);
        verifier.initVerify(shared);
        verifier.update(Significant(hash));
        return verifier.verify(ByteRange.Copy(signature));
    }

    /// <summary>The x of the product of this key's secret and the other's point.</summary>
    public byte[] Agree(EllipticKey other) => ByteRange.Wrap(Agree(Secret, other.Shared));

    static JavaArray<sbyte> Agree(JPrivateKey secret, JPublicKey point)
    {
        JKeyAgreement agreement = JKeyAgreement.getInstance("ECDH");
        agreement.init(secret);
        agreement.doPhase(point, isLast: true);
        return agreement.generateSecret();
    }

    /// <summary>
    /// The JDK does not derive a public key. Agreeing with the generator gives its x, and only one y verifies.
    /// </summary>
    static EllipticKey Complete(int bits, JEcParameterSpec curve, JPrivateKey secret)
    {
        JBigInteger prime = Prime(curve), x = new(1, Agree(secret, PublicKey(curve, curve.getGenerator())));
        // All three primes leave 3 when divided by 4, which makes this power a square root.
        JBigInteger y = SquaredHeight(curve, x).modPow(prime.add(JBigInteger.ONE).shiftRight(2), prime);
        var key = new EllipticKey(bits, PublicKey(curve, new JEcPoint(x, y)), secret);
        return key.IsPair()
            ? key
            : new EllipticKey(bits, PublicKey(curve, new JEcPoint(x, prime.subtract(y))), secret);
    }

    static string ObjectIdentifier(int bits) => bits switch { 256 => P256, 384 => P384, _ => P521 };

    static JEcParameterSpec Curve(int bits)
    {
        JAlgorithmParameters parameters = JAlgorithmParameters.getInstance("EC");
        parameters.init(new JEcGenParameterSpec(ObjectIdentifier(bits)));
        return (JEcParameterSpec)parameters.getParameterSpec(JClass.forName("java.security.spec.ECParameterSpec"));
    }

    static JBigInteger Prime(JEcParameterSpec curve) => ((JEcPrimeField)curve.getCurve().getField()).getP();

    static JBigInteger SquaredHeight(JEcParameterSpec curve, JBigInteger x) =>
        x.multiply(x).add(curve.getCurve().getA()).multiply(x).add(curve.getCurve().getB()).mod(Prime(curve));

    static JPublicKey PublicKey(JEcParameterSpec curve, JEcPoint point) =>
        JKeyFactory.getInstance("EC").generatePublic(new JEcPublicKeySpec(point, curve));

    static CryptographicException InvalidKey() => new("The key does not belong to the curve.");

    JavaArray<sbyte> Significant(byte[] hash) => Math.Min(hash.Length, Length) is <= LongestHash and int length
        ? ByteRange.Copy(hash.AsSpan(0, length))
        : throw new CryptographicException("The JVM cannot sign a hash of more than 64 bytes.");

    bool IsScalar(byte[] bytes) =>
        Unsigned.Read(bytes).signum() > 0 && Unsigned.Read(bytes).compareTo(Curve(bits).getOrder()) < 0;

    bool IsPair() => Verify([1], Sign([1]));
}
