extern alias Asn1Library;
extern alias CryptographyLibrary;

using System.Collections.Generic;
using System.IO;
using System.Security.Cryptography;
using System.Text;
using Asn1Library::System.Formats.Asn1;
using CryptographyLibrary::Microsoft.Win32.SafeHandles;
using CryptographyLibrary::System.Security.Cryptography;
using CryptographyLibrary::System.Security.Cryptography.X509Certificates;
using Messages = CryptographyLibrary::System.SR;

namespace Cil2Jvm.Overlay;

// The originals give DER, PEM and PKCS #7 to OpenSSL. PKCS #12 is .NET's own code.

[Patch(typeof(X509CertificateLoader))]
static class CertificateLoaderPatch
{
    public static ICertificatePal LoadCertificatePal(ReadOnlySpan<byte> data) =>
        CertificateFormats.ReadOne(data) ?? throw CertificateFormats.Invalid();

    public static ICertificatePal LoadCertificatePalFromFile(string path) =>
        LoadCertificatePal(CertificateFormats.ReadFile(path));

    public static ICertificatePalCore LoadX509Der(ReadOnlyMemory<byte> data) =>
        CertificateFormats.ReadDer(data.Span) ?? throw CertificateFormats.Invalid();

    public static Pkcs12Key? CreateKey(string algorithm, ReadOnlySpan<byte> pkcs8) => algorithm switch
    {
        Identifiers.Rsa or Identifiers.RsaPss => new AsymmetricAlgorithmPkcs12PrivateKey(pkcs8, () => new JavaRsa()),
        Identifiers.EcPublicKey or Identifiers.EcDiffieHellman =>
            new AsymmetricAlgorithmPkcs12PrivateKey(pkcs8, () => new JavaEcdsa()),
        _ => throw CryptographicErrors.OtherKey(),
    };

    public static X509CertificateLoader.Pkcs12Return FromCertAndKey(
        X509CertificateLoader.CertAndKey pair, X509CertificateLoader.ImportState state) =>
        new(pair.Key == null
            ? (Certificate)pair.Cert
            : ((Certificate)pair.Cert).WithKey((AsymmetricAlgorithm)pair.Key.Key));
}

[Patch(typeof(CertificatePal))]
static class CertificateFactoryPatch
{
    public static ICertificatePal FromHandle(nint handle) => Pointers.BaseAt(handle) as Certificate
        ?? throw new ArgumentException(Messages.Arg_InvalidHandle, nameof(handle));

    public static ICertificatePal FromOtherCert(X509Certificate other) => Certificate.Of(other);

    public static ICertificatePal FromBlob(
        ReadOnlySpan<byte> data, SafePasswordHandle password, X509KeyStorageFlags flags) =>
        CertificateFormats.ReadOne(data) ?? X509CertificateLoader.LoadPkcs12Pal(
            data, password.DangerousGetSpan(), flags, X509Certificate.GetPkcs12Limits(false, password));

    public static ICertificatePal FromFile(string path, SafePasswordHandle password, X509KeyStorageFlags flags) =>
        FromBlob(CertificateFormats.ReadFile(path), password, flags);
}

[Patch(typeof(StorePal))]
static class CollectionFormatsPatch
{
    public static ILoaderPal FromBlob(ReadOnlySpan<byte> data, SafePasswordHandle password, X509KeyStorageFlags flags)
    {
        List<ICertificatePal>? found =
            CertificateFormats.ReadOne(data) is { } one ? [one] : CertificateFormats.ReadPkcs7(data);
        if (found == null)
        {
            found = [];
            Pkcs12LoaderLimits limits = X509Certificate.GetPkcs12Limits(false, password);
            foreach (var next in X509CertificateLoader.LoadPkcs12Collection(
                data, password.DangerousGetSpan(), flags, limits))
            {
                found.Add(next.Pal);
            }
        }

        return new CertCollectionLoader(found);
    }

    public static ILoaderPal FromFile(string path, SafePasswordHandle password, X509KeyStorageFlags flags) =>
        FromBlob(CertificateFormats.ReadFile(path), password, flags);

    public static IExportPal FromCertificate(ICertificatePalCore certificate) => new CertificateExporter(certificate);

    public static IExportPal LinkFromCertificateCollection(X509Certificate2Collection all) =>
        new CertificateExporter(all);
}

[Patch(typeof(OpenSslX509Encoder))]
static class PublicKeysPatch
{
    public static ECDsa DecodeECDsaPublicKey(OpenSslX509Encoder self, ICertificatePal pal) =>
        KeyOf(pal, new JavaEcdsa());

    public static ECDiffieHellman DecodeECDiffieHellmanPublicKey(OpenSslX509Encoder self, ICertificatePal pal) =>
        KeyOf(pal, new JavaEcdh());

    public static AsymmetricAlgorithm DecodePublicKey(
        OpenSslX509Encoder self, Oid algorithm, byte[] value, byte[] parameters, ICertificatePal pal)
    {
        RSA key = algorithm.Value == Identifiers.Rsa ? new JavaRsa() : throw CryptographicErrors.OtherKey();
        key.ImportRSAPublicKey(value, out _);
        return key;
    }

    public static X509ContentType GetCertContentType(OpenSslX509Encoder self, ReadOnlySpan<byte> data) =>
        CertificateFormats.ReadOne(data) != null ? X509ContentType.Cert
        : CertificateFormats.ReadPkcs7(data) != null ? X509ContentType.Pkcs7
        : X509CertificateLoader.IsPkcs12(data) ? X509ContentType.Pkcs12
        : throw new CryptographicException();

    public static X509ContentType GetCertContentType(OpenSslX509Encoder self, string path) =>
        GetCertContentType(self, CertificateFormats.ReadFile(path));

    static T KeyOf<T>(ICertificatePal? pal, T key) where T : ECAlgorithm
    {
        byte[] encoded =
            ((Certificate?)pal)?.PublicKeyInfo ?? throw new NotSupportedException(Messages.NotSupported_KeyAlgorithm);
        key.ImportSubjectPublicKeyInfo(encoded, out _);
        return key;
    }
}

[Patch(typeof(OpenSslCertificateFinder))]
static class CertificateFinderPatch
{
    public static byte[] GetSubjectPublicKeyInfo(OpenSslCertificateFinder self, X509Certificate2 certificate) =>
        Certificate.Of(certificate).PublicKeyInfo;

    public static X509Certificate2 CloneCertificate(OpenSslCertificateFinder self, X509Certificate2 certificate) =>
        new(Certificate.Of(certificate));
}

/// <summary>Libraries read host names out of this text. Other extensions show as hexadecimal, as on Linux.</summary>
[Patch(typeof(OpenSslAsnFormatter))]
static class ExtensionFormatterPatch
{
    public static string? FormatNative(OpenSslAsnFormatter self, Oid? type, byte[] data, bool isMultiline)
    {
        if (type?.Value is not (Identifiers.SubjectAltName or Identifiers.IssuerAltName))
        {
            return string.IsNullOrEmpty(type?.Value) ? AsnFormatter.EncodeSpaceSeparatedHexString(data) : null;
        }

        return string.Join(", ", X509SubjectAlternativeNameExtension.Decode(data).ConvertAll(name => name switch
        {
            { DnsName: { } host } => "DNS:" + host,
            { Rfc822Name: { } address } => "email:" + address,
            { Uri: { } location } => "URI:" + location,
            { IPAddress: { } address } => "IP Address:" + JInetAddress.getByAddress(ByteRange.Copy(address.Span))
                .getHostAddress().ToUpperInvariant(),
            _ => "othername:<unsupported>",
        }));
    }
}

static class CertificateFormats
{
    public static readonly Asn1Tag Contents = new(TagClass.ContextSpecific, 0, true);

    public static Exception Invalid() => new CryptographicException(Messages.Cryptography_Der_Invalid_Encoding);

    public static byte[] ReadFile(string path)
    {
        try
        {
            return File.ReadAllBytes(path);
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            throw new CryptographicException(failure.Message, failure);
        }
    }

    /// <summary>Each of these gives null if the data is not in its format. Bytes may follow a value.</summary>
    public static Certificate? ReadOne(ReadOnlySpan<byte> data) =>
        ReadDer(data) ?? ReadDer(FromPem(data, "CERTIFICATE", "X509 CERTIFICATE", "TRUSTED CERTIFICATE"));

    public static Certificate? ReadDer(ReadOnlySpan<byte> data)
    {
        try
        {
            return AsnDecoder.TryReadEncodedValue(data, AsnEncodingRules.BER, out _, out _, out _, out int length)
                ? new Certificate(data[..length].ToArray())
                : null;
        }
        catch (CryptographicException)
        {
            return null;
        }
    }

    /// <summary>The certificates of a SignedData (RFC 5652, 5.1).</summary>
    public static List<ICertificatePal>? ReadPkcs7(ReadOnlySpan<byte> data)
    {
        try
        {
            AsnReader outer =
                new AsnReader(FromPem(data, "PKCS7") ?? data.ToArray(), AsnEncodingRules.BER).ReadSequence();
            if (outer.ReadObjectIdentifier() != Identifiers.Pkcs7Signed)
            {
                return null;
            }

            AsnReader signed = outer.ReadSequence(Contents).ReadSequence();
            signed.ReadInteger();
            signed.ReadSetOf();
            signed.ReadSequence();
            List<ICertificatePal> found = [];
            for (var all = signed.PeekTag() == Contents ? signed.ReadSetOf(Contents) : null; all?.HasData == true;)
            {
                found.Add(new Certificate(all.ReadEncodedValue().ToArray()));
            }

            return found;
        }
        catch (AsnContentException)
        {
            return null;
        }
    }

    static byte[]? FromPem(ReadOnlySpan<byte> data, params string[] labels)
    {
        string text = Encoding.UTF8.GetString(data).TrimStart('\uFEFF');
        for (ReadOnlySpan<char> rest = text; PemEncoding.TryFind(rest, out PemFields found); rest =
            rest[found.Location.End..])
        {
            if (Array.IndexOf(labels, rest[found.Label].ToString()) >= 0)
            {
                return Convert.FromBase64String(rest[found.Base64Data].ToString());
            }
        }

        return null;
    }
}

sealed class CertificateExporter : UnixExportProvider
{
    public CertificateExporter(ICertificatePalCore only) : base(only) { }

    public CertificateExporter(X509Certificate2Collection all) : base(all) { }

    protected override byte[] ExportPkcs8(
        ICertificatePalCore owner, PbeParameters parameters, ReadOnlySpan<char> password) =>
        ((Certificate)owner).EncryptKey(parameters, password);

    /// <summary>A SignedData with no content and no signers.</summary>
    protected override byte[] ExportPkcs7()
    {
        var writer = new AsnWriter(AsnEncodingRules.DER);
        using (writer.PushSequence())
        {
            writer.WriteObjectIdentifier(Identifiers.Pkcs7Signed);
            using (writer.PushSequence(CertificateFormats.Contents))
            using (writer.PushSequence())
            {
                writer.WriteInteger(1);
                writer.PushSetOf().Dispose();
                using (writer.PushSequence())
                {
                    writer.WriteObjectIdentifier(Identifiers.Pkcs7Data);
                }

                // As a sequence, the set keeps its order.
                using (writer.PushSequence(CertificateFormats.Contents))
                {
                    for (int index = 0; index < (_certs?.Count ?? 1); index++)
                    {
                        writer.WriteEncodedValue(_certs?[index].RawData ?? _singleCertPal.RawData);
                    }
                }

                writer.PushSetOf().Dispose();
            }
        }

        return writer.Encode();
    }
}
