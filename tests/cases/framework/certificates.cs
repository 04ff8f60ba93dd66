// Certificates, chains and ECDH. Keys are random, so only what does not depend on them is printed.
using System;
using System.IO;
using System.Linq;
using System.Net;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;
using System.Text;
using static System.Console;

var start = new DateTimeOffset(2020, 1, 2, 3, 4, 5, TimeSpan.Zero);
var serverUse = new Oid("1.3.6.1.5.5.7.3.1");
using RSA rootKey = RSA.Create(2048);
using X509Certificate2 root =
    Authority(new("CN=Root, O=Acme", rootKey, HashAlgorithmName.SHA256, RSASignaturePadding.Pss))
    .CreateSelfSigned(start, start.AddYears(40));
using X509Certificate2 middle = Issue("CN=Middle", root, request => Authority(request));
using X509Certificate2 leaf = Issue("CN=leaf.test, OU=\"A, B\", C=SE", middle, request =>
{
    var names = new SubjectAlternativeNameBuilder();
    names.AddDnsName("*.leaf.test");
    names.AddEmailAddress("post@leaf.test");
    names.AddIpAddress(IPAddress.Loopback);
    names.AddUri(new Uri("https://leaf.test/"));
    request.CertificateExtensions.Add(names.Build());
    request.CertificateExtensions.Add(new X509EnhancedKeyUsageExtension([serverUse], false));
    request.CertificateExtensions.Add(new X509KeyUsageExtension(X509KeyUsageFlags.DigitalSignature, true));
});

WriteLine($"{leaf.Subject} | {leaf.Issuer} | {leaf.SerialNumber} {leaf.Version} {leaf.SignatureAlgorithm.Value}");
WriteLine($"{leaf.NotBefore.ToUniversalTime():O} {root.NotAfter.ToUniversalTime():O} {leaf.GetKeyAlgorithm()}");
WriteLine(
    $"{leaf.GetKeyAlgorithmParametersString()} {leaf.Thumbprint == Convert.ToHexString(SHA1.HashData(leaf.RawData))}");
WriteLine(string.Join("|", Enum.GetValues<X509NameType>().Select(type => leaf.GetNameInfo(type, false))));
WriteLine($"{root.GetNameInfo(X509NameType.SimpleName, true)} {leaf.Extensions[0].Format(false)}");
WriteLine(string.Join(" ", leaf.Extensions.Select(extension => $"{extension.GetType().Name}:{extension.Critical}")));
WriteLine(string.Join(
    " ", new[] { "a.leaf.test", "a.b.leaf.test", "127.0.0.1" }.Select(host => leaf.MatchesHostname(host))));
WriteLine(string.Join(" ", root.ToString(true).Split('\n').Where(line => line.StartsWith('['))));

byte[] message = Encoding.UTF8.GetBytes("message");
string pem = leaf.ExportCertificatePem(), keyPem = leaf.GetECDsaPrivateKey().ExportPkcs8PrivateKeyPem();
File.WriteAllText("leaf.pem", pem.ReplaceLineEndings("\r\n"), Encoding.UTF8);
File.WriteAllBytes("root.pfx", root.ExportPkcs12(Pkcs12ExportPbeParameters.Pbes2Aes256Sha256, "sécret"));
X509Certificate2 fromFile = X509CertificateLoader.LoadCertificateFromFile("leaf.pem");
byte[] signature =
    X509Certificate2.CreateFromPem(pem, keyPem).GetECDsaPrivateKey().SignData(message, HashAlgorithmName.SHA256);
WriteLine($"{fromFile.Equals(leaf)} {fromFile.HasPrivateKey} {fromFile.GetRSAPublicKey() == null}");
WriteLine(fromFile.GetECDsaPublicKey().VerifyData(message, signature, HashAlgorithmName.SHA256));
X509Certificate2 unpacked = X509CertificateLoader.LoadPkcs12FromFile("root.pfx", "sécret");
byte[] sealedMessage = root.GetRSAPublicKey().Encrypt(message, RSAEncryptionPadding.OaepSHA256);
WriteLine(
    Encoding.UTF8.GetString(unpacked.GetRSAPrivateKey().Decrypt(sealedMessage, RSAEncryptionPadding.OaepSHA256)));

var all = new X509Certificate2Collection { leaf, X509CertificateLoader.LoadCertificate(middle.RawData), root };
foreach (X509ContentType type in new[] { X509ContentType.Pkcs12, X509ContentType.Pkcs7 })
{
    var again = new X509Certificate2Collection();
#pragma warning disable SYSLIB0057
    again.Import(all.Export(type));
    Write($"{X509Certificate2.GetCertContentType(all.Export(type))} ");
    WriteLine(string.Join(" ", again.Select(it => $"{it.GetNameInfo(default, false)}:{it.HasPrivateKey}").Order()));
}

WriteLine($"{new X509Certificate2("root.pfx", "sécret").HasPrivateKey} {new X509Certificate2(root).Equals(root)}");
Write($"{all.Find(X509FindType.FindByIssuerName, "acme", false).Count} ");
WriteLine($"{all.Find(X509FindType.FindByThumbprint, leaf.Thumbprint, false).Count}");
Attempt(() => X509CertificateLoader.LoadPkcs12FromFile("root.pfx", "wrong"));
Attempt(() => X509CertificateLoader.LoadCertificate(leaf.RawData[..^1]));
Attempt(() => X509CertificateLoader.LoadCertificateFromFile("absent"));
Attempt(() => fromFile.CopyWithPrivateKey(ECDsa.Create(ECCurve.NamedCurves.nistP256)));

Judge("valid", leaf, _ => { });
Judge("for servers", leaf, policy => policy.ApplicationPolicy.Add(serverUse));
Judge("for clients", leaf, policy => policy.ApplicationPolicy.Add(new Oid("1.3.6.1.5.5.7.3.2")));
Judge("expired", leaf, policy => policy.VerificationTime = new DateTime(2055, 1, 1));
Judge("expiry excused", leaf, policy =>
    (policy.VerificationTime, policy.VerificationFlags) =
        (new DateTime(2055, 1, 1), X509VerificationFlags.IgnoreNotTimeValid));
Judge("no issuer", leaf, policy => policy.ExtraStore.Clear());
Judge("no revocation list", leaf, policy => policy.RevocationMode = X509RevocationMode.Online);
Judge("system roots", leaf, policy =>
{
    policy.CustomTrustStore.Clear();
    policy.TrustMode = X509ChainTrustMode.System;
    policy.ExtraStore.Add(root);
});
Judge(
    "issued by a leaf", Issue("CN=below", leaf, _ => { }), policy => policy.ExtraStore.Add(leaf), showsFaults: false);
Judge(
    "forged", Issue("CN=forged", Issue("CN=Middle", root, request => Authority(request)), _ => { }), _ => { }, false);
Judge("unknown critical extension",
    Issue("CN=odd", middle, it => it.CertificateExtensions.Add(new("1.2.3", [5, 0], true))), _ => { });

using ECDiffieHellman alice = ECDiffieHellman.Create(Fixed(1)), bob = ECDiffieHellman.Create(Fixed(2));
WriteLine(Convert.ToHexString(alice.DeriveRawSecretAgreement(bob.PublicKey)));
WriteLine(Convert.ToHexString(bob.DeriveKeyMaterial(alice.PublicKey)));
WriteLine(Convert.ToHexString(bob.DeriveKeyFromHmac(alice.PublicKey, HashAlgorithmName.SHA1, null, [1], [2])));
WriteLine(Convert.ToHexString(bob.DeriveKeyTls(alice.PublicKey, message, new byte[64])));
WriteLine(Convert.ToHexString(bob.PublicKey.ExportSubjectPublicKeyInfo()));
Attempt(() => alice.DeriveKeyMaterial(ECDiffieHellman.Create(ECCurve.NamedCurves.nistP384).PublicKey));
Attempt(() => ECDiffieHellman.Create(bob.ExportParameters(false)).DeriveKeyMaterial(alice.PublicKey));

static ECParameters Fixed(byte seed) => new() { Curve = ECCurve.NamedCurves.nistP256, D = SHA256.HashData([seed]) };

static CertificateRequest Authority(CertificateRequest request)
{
    request.CertificateExtensions.Add(new X509BasicConstraintsExtension(true, false, 0, true));
    return request;
}

X509Certificate2 Issue(string name, X509Certificate2 issuer, Action<CertificateRequest> describe)
{
    ECDsa key = ECDsa.Create(ECCurve.NamedCurves.nistP256);
    var request = new CertificateRequest(name, key, HashAlgorithmName.SHA256);
    describe(request);
    X509SignatureGenerator signer = issuer.GetRSAPrivateKey() is { } rsa
        ? X509SignatureGenerator.CreateForRSA(rsa, RSASignaturePadding.Pkcs1)
        : X509SignatureGenerator.CreateForECDsa(issuer.GetECDsaPrivateKey());
    return request.Create(issuer.SubjectName, signer, start, start.AddYears(30), [0x80, (byte)name.Length])
        .CopyWithPrivateKey(key);
}

void Judge(string title, X509Certificate2 certificate, Action<X509ChainPolicy> adjust, bool showsFaults = true)
{
    using var chain = new X509Chain();
    X509ChainPolicy policy = chain.ChainPolicy;
    (policy.TrustMode, policy.RevocationMode) = (X509ChainTrustMode.CustomRootTrust, X509RevocationMode.NoCheck);
    (policy.VerificationTime, policy.DisableCertificateDownloads) = (new DateTime(2030, 1, 1), true);
    policy.CustomTrustStore.Add(root);
    policy.ExtraStore.Add(middle);
    adjust(policy);
    bool isValid = chain.Build(certificate);
    var faults = chain.ChainElements.Select(
        it => it.ChainElementStatus.Aggregate(default(X509ChainStatusFlags), (all, one) => all | one.Status));
    WriteLine($"{title}: {isValid} {(showsFaults ? string.Join(" / ", faults) : "")}");
}

static void Attempt(Action action)
{
    try
    {
        action();
        WriteLine("no failure");
    }
    catch (Exception failure)
    {
        WriteLine(failure is CryptographicException ? nameof(CryptographicException) : failure.GetType().Name);
    }
}
