extern alias Asn1Library;
extern alias CryptographyLibrary;

using System.Collections.Generic;
using System.Security.Cryptography;
using System.Text;
using Asn1Library::System.Formats.Asn1;
using CryptographyLibrary::Microsoft.Win32.SafeHandles;
using CryptographyLibrary::System.Security.Cryptography;
using CryptographyLibrary::System.Security.Cryptography.Asn1;
using CryptographyLibrary::System.Security.Cryptography.X509Certificates;
using CryptographyLibrary::System.Security.Cryptography.X509Certificates.Asn1;
using Messages = CryptographyLibrary::System.SR;

// The interface names an experimental algorithm.
#pragma warning disable SYSLIB5006

namespace Cil2Jvm.Overlay;

/// <summary>What an <see cref="X509Certificate2"/> holds in place of OpenSSL's object. It never changes.</summary>
/// <param name="key">A private key in PKCS #8.</param>
sealed class Certificate(byte[] encoded, byte[]? key = null) : ICertificatePal
{
    readonly CertificateAsn parsed = CertificateAsn.Decode(encoded, AsnEncodingRules.BER);

    JX509Certificate? inJava;

    public JX509Certificate InJava => inJava ??= ToJava(encoded);

    public JPrivateKey PrivateKeyInJava =>
        JKeyFactory.getInstance(KeyType).generatePrivate(new JPkcs8KeySpec(ByteRange.Copy(key)));

    /// <summary>The JDK's name for the key's algorithm.</summary>
    public string KeyType => KeyAlgorithm is Identifiers.Rsa or Identifiers.RsaPss ? "RSA" : "EC";

    public bool HasPrivateKey => key != null;

    /// <summary>The class library tests this to see whether a certificate is usable.</summary>
    public nint Handle => (nint)Pointers.Address(this, 0);

    public byte[] RawData => [.. encoded];

    public byte[] Thumbprint => SHA1.HashData(encoded);

    public int Version => Body.Version + 1;

    public byte[] SerialNumber => Body.SerialNumber.ToArray();

    public X500DistinguishedName SubjectName => new(Body.Subject.Span);

    public X500DistinguishedName IssuerName => new(Body.Issuer.Span);

    public string Subject => SubjectName.Name;

    public string Issuer => IssuerName.Name;

    public string LegacySubject => SubjectName.Decode(X500DistinguishedNameFlags.None);

    public string LegacyIssuer => IssuerName.Decode(X500DistinguishedNameFlags.None);

    public DateTimeOffset Start => Body.Validity.NotBefore.UtcTime ?? Body.Validity.NotBefore.GeneralTime!.Value;

    public DateTimeOffset End => Body.Validity.NotAfter.UtcTime ?? Body.Validity.NotAfter.GeneralTime!.Value;

    public DateTime NotBefore => Start.LocalDateTime;

    public DateTime NotAfter => End.LocalDateTime;

    public string SignatureAlgorithm => parsed.SignatureAlgorithm.Algorithm;

    public string KeyAlgorithm => Body.SubjectPublicKeyInfo.Algorithm.Algorithm;

    public byte[] KeyAlgorithmParameters => Body.SubjectPublicKeyInfo.Algorithm.Parameters?.ToArray()!;

    public byte[] PublicKeyValue => Body.SubjectPublicKeyInfo.SubjectPublicKey.ToArray();

    public byte[] PublicKeyInfo
    {
        get
        {
            var writer = new AsnWriter(AsnEncodingRules.DER);
            Body.SubjectPublicKeyInfo.Encode(writer);
            return writer.Encode();
        }
    }

    public IEnumerable<X509Extension> Extensions =>
        Array.ConvertAll(Body.Extensions ?? [], it => new X509Extension(it.ExtnId, it.ExtnValue.Span, it.Critical));

    public bool Archived { get => false; set => throw OnlyOnWindows(nameof(Archived)); }

    public string FriendlyName { get => ""; set => throw OnlyOnWindows(nameof(FriendlyName)); }

    TbsCertificateAsn Body => parsed.TbsCertificate;

    public static Certificate Of(X509Certificate certificate)
    {
        certificate.ThrowIfInvalid();
        return (Certificate)certificate.Pal;
    }

    public static Certificate FromJava(JCertificate certificate) => new(ByteRange.Wrap(certificate.getEncoded()));

    /// <summary>The extension's value, or null.</summary>
    public byte[]? Extension(string identifier) =>
        Array.FindAll(Body.Extensions ?? [], it => it.ExtnId == identifier) is [var found, ..]
            ? found.ExtnValue.ToArray()
            : null;

    public bool IsSameAs(Certificate other) => other.RawData.AsSpan().SequenceEqual(encoded);

    public Certificate WithKey(AsymmetricAlgorithm privateKey) => new(encoded, privateKey.ExportPkcs8PrivateKey());

    public byte[] EncryptKey(PbeParameters parameters, ReadOnlySpan<char> password) =>
        ((AsymmetricAlgorithm?)GetRSAPrivateKey() ?? GetECDsaPrivateKey())
            .ExportEncryptedPkcs8PrivateKey(password, parameters);

    public RSA GetRSAPrivateKey() => Imported(new JavaRsa(), "RSA");

    public ECDsa GetECDsaPrivateKey() => Imported(new JavaEcdsa(), "EC");

    public ECDiffieHellman GetECDiffieHellmanPrivateKey() => Imported(new JavaEcdh(), "EC");

    public DSA GetDSAPrivateKey() => null!;

    public MLDsa GetMLDsaPrivateKey() => null!;

    public MLKem GetMLKemPrivateKey() => null!;

    public SlhDsa GetSlhDsaPrivateKey() => null!;

    public ICertificatePal CopyWithPrivateKey(RSA privateKey) => WithKey(privateKey);

    public ICertificatePal CopyWithPrivateKey(ECDsa privateKey) => WithKey(privateKey);

    public ICertificatePal CopyWithPrivateKey(ECDiffieHellman privateKey) => WithKey(privateKey);

    public ICertificatePal CopyWithPrivateKey(DSA privateKey) => throw CryptographicErrors.OtherKey();

    public ICertificatePal CopyWithPrivateKey(MLDsa privateKey) => throw CryptographicErrors.OtherKey();

    public ICertificatePal CopyWithPrivateKey(MLKem privateKey) => throw CryptographicErrors.OtherKey();

    public ICertificatePal CopyWithPrivateKey(SlhDsa privateKey) => throw CryptographicErrors.OtherKey();

    public void AppendPrivateKeyInfo(StringBuilder text)
    {
        if (HasPrivateKey)
        {
            text.AppendLine().AppendLine().AppendLine("[Private Key]");
        }
    }

    public PolicyData GetPolicyData() => new()
    {
        ApplicationCertPolicies = Extension(Identifiers.ApplicationCertPolicies)!,
        CertPolicies = Extension(Identifiers.CertPolicies)!,
        CertPolicyMappings = Extension(Identifiers.CertPolicyMappings)!,
        CertPolicyConstraints = Extension(Identifiers.CertPolicyConstraints)!,
        EnhancedKeyUsage = Extension(Identifiers.EnhancedKeyUsage)!,
        InhibitAnyPolicyExtension = Extension(Identifiers.InhibitAnyPolicyExtension)!,
    };

    public string GetNameInfo(X509NameType type, bool forIssuer)
    {
        X500DistinguishedName name = forIssuer ? IssuerName : SubjectName;
        List<GeneralNameAsn> others =
            Extension(forIssuer ? Identifiers.IssuerAltName : Identifiers.SubjectAltName) is { } value
            ? X509SubjectAlternativeNameExtension.Decode(value)
            : [];
        return type switch
        {
            X509NameType.SimpleName => Part(name, Identifiers.CommonName) ?? Part(name, Identifiers.OrganizationalUnit)
                ?? Part(name, Identifiers.Organization) ?? Part(name, Identifiers.EmailAddress) ?? Part(name, null)
                ?? First(it => it.Rfc822Name),
            X509NameType.EmailName => First(it => it.Rfc822Name) ?? Part(name, Identifiers.EmailAddress),
            X509NameType.DnsName => First(it => it.DnsName) ?? Part(name, Identifiers.CommonName),
            X509NameType.DnsFromAlternativeName => First(it => it.DnsName),
            X509NameType.UrlName => First(it => it.Uri),
            X509NameType.UpnName => First(it => it.OtherName is { TypeId: Identifiers.UserPrincipalName } principal
                ? new AsnReader(principal.Value, AsnEncodingRules.DER)
                    .ReadCharacterString(UniversalTagNumber.UTF8String)
                : null),
            _ => null,
        } ?? "";

        string? First(Converter<GeneralNameAsn, string?> pick) => others.ConvertAll(pick).Find(it => it != null);
    }

    public byte[] Export(X509ContentType type, SafePasswordHandle password) =>
        new CertificateExporter(this).Export(type, password);

    public byte[] ExportPkcs12(Pkcs12ExportPbeParameters parameters, SafePasswordHandle password) =>
        new CertificateExporter(this).ExportPkcs12(parameters, password);

    public byte[] ExportPkcs12(PbeParameters parameters, SafePasswordHandle password) =>
        new CertificateExporter(this).ExportPkcs12(parameters, password);

    public void Dispose() { }

    static JX509Certificate ToJava(byte[] encoded)
    {
        try
        {
            var stream = new JByteArrayInputStream(ByteRange.Copy(encoded));
            return (JX509Certificate)JCertificateFactory.getInstance("X.509").generateCertificate(stream);
        }
        catch (JGeneralSecurityException error)
        {
            throw CryptographicErrors.From(error);
        }
    }

    /// <summary>The last part of the name that has this type, or any.</summary>
    static string? Part(X500DistinguishedName name, string? type)
    {
        foreach (X500RelativeDistinguishedName part in name.EnumerateRelativeDistinguishedNames(true))
        {
            if (!part.HasMultipleElements && (type == null || part.GetSingleElementType().Value == type))
            {
                return part.GetSingleElementValue();
            }
        }

        return null;
    }

    static Exception OnlyOnWindows(string property) =>
        new PlatformNotSupportedException(
            Messages.Format(Messages.Cryptography_Unix_X509_PropertyNotSettable, property));

    T Imported<T>(T algorithm, string type) where T : AsymmetricAlgorithm
    {
        if (key == null || KeyType != type)
        {
            return null!;
        }

        algorithm.ImportPkcs8PrivateKey(key, out _);
        return algorithm;
    }
}
