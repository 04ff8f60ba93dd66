extern alias CryptographyLibrary;

using System.Security.Cryptography;
using CryptographyLibrary::System.Security.Cryptography;
using Messages = CryptographyLibrary::System.SR;

namespace Cil2Jvm.Overlay;

[Patch(typeof(ECDiffieHellman))]
static class EcdhFactoryPatch
{
    public static ECDiffieHellman Create() => new JavaEcdh();

    public static ECDiffieHellman Create(ECCurve curve)
    {
        var ecdh = new JavaEcdh();
        ecdh.GenerateKey(curve);
        return ecdh;
    }

    public static ECDiffieHellman Create(ECParameters parameters)
    {
        var ecdh = new JavaEcdh();
        ecdh.ImportParameters(parameters);
        return ecdh;
    }
}

/// <summary>
/// It keeps its key as <see cref="JavaEcdsa"/> does. The derivations from the secret are .NET's own.
/// </summary>
sealed class JavaEcdh : ECDiffieHellman
{
    readonly JavaEcdsa holder = new();

    public override KeySizes[] LegalKeySizes => holder.LegalKeySizes;

    public override int KeySize { get => holder.KeySize; set => holder.KeySize = value; }

    public override ECDiffieHellmanPublicKey PublicKey => new PublicPart(ExportParameters(false));

    public override void GenerateKey(ECCurve curve) => holder.GenerateKey(curve);

    public override void ImportParameters(ECParameters parameters) => holder.ImportParameters(parameters);

    public override ECParameters ExportParameters(bool includesSecret) => holder.ExportParameters(includesSecret);

    public override byte[] DeriveKeyMaterial(ECDiffieHellmanPublicKey otherPartyPublicKey) =>
        DeriveKeyFromHash(otherPartyPublicKey, HashAlgorithmName.SHA256, null, null);

    public override byte[] DeriveKeyFromHash(
        ECDiffieHellmanPublicKey other, HashAlgorithmName hashAlgorithm, byte[]? before, byte[]? after)
    {
        ArgumentException.ThrowIfNullOrEmpty(hashAlgorithm.Name, nameof(hashAlgorithm));
        return ECDiffieHellmanDerivation.DeriveKeyFromHash(other, hashAlgorithm, before, after, Agree);
    }

    public override byte[] DeriveKeyFromHmac(
        ECDiffieHellmanPublicKey other, HashAlgorithmName hashAlgorithm, byte[]? key, byte[]? before, byte[]? after)
    {
        ArgumentException.ThrowIfNullOrEmpty(hashAlgorithm.Name, nameof(hashAlgorithm));
        return ECDiffieHellmanDerivation.DeriveKeyFromHmac(other, hashAlgorithm, key, before, after, Agree);
    }

    public override byte[] DeriveKeyTls(ECDiffieHellmanPublicKey other, byte[] prfLabel, byte[] prfSeed)
    {
        ArgumentNullException.ThrowIfNull(prfLabel);
        ArgumentNullException.ThrowIfNull(prfSeed);
        return ECDiffieHellmanDerivation.DeriveKeyTls(other, prfLabel, prfSeed, Agree);
    }

    public override byte[] DeriveRawSecretAgreement(ECDiffieHellmanPublicKey otherPartyPublicKey)
    {
        ArgumentNullException.ThrowIfNull(otherPartyPublicKey);
        EllipticKey other = EllipticKey.Import(otherPartyPublicKey.ExportParameters());
        return other.Bits == KeySize
            ? holder.Key.Agree(other)
            : throw new ArgumentException(Messages.Cryptography_ArgECDHKeySizeMismatch, nameof(otherPartyPublicKey));
    }

    protected override void Dispose(bool disposing) => holder.Dispose();

    /// <summary>Gives the secret to the hash if there is one, and otherwise returns it.</summary>
    byte[] Agree(ECDiffieHellmanPublicKey other, IncrementalHash? hash)
    {
        byte[] secret = DeriveRawSecretAgreement(other);
        hash?.AppendData(secret);
        return hash == null ? secret : null!;
    }

    sealed class PublicPart(ECParameters parameters) : ECDiffieHellmanPublicKey
    {
        public override ECParameters ExportParameters() =>
            parameters with { Q = new ECPoint { X = [.. parameters.Q.X!], Y = [.. parameters.Q.Y!] } };
    }
}
