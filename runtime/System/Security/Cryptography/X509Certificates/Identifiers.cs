namespace Cil2Jvm.Overlay;

/// <summary>Object identifiers, from RFC 5280 and the PKCS series.</summary>
static class Identifiers
{
    public const string Rsa = "1.2.840.113549.1.1.1", RsaPss = "1.2.840.113549.1.1.10";
    public const string EcPublicKey = "1.2.840.10045.2.1", EcDiffieHellman = "1.3.132.1.12";
    public const string Pkcs7Data = "1.2.840.113549.1.7.1", Pkcs7Signed = "1.2.840.113549.1.7.2";

    public const string CommonName = "2.5.4.3", Organization = "2.5.4.10", OrganizationalUnit = "2.5.4.11";
    public const string EmailAddress = "1.2.840.113549.1.9.1", UserPrincipalName = "1.3.6.1.4.1.311.20.2.3";

    public const string SubjectAltName = "2.5.29.17", IssuerAltName = "2.5.29.18", EnhancedKeyUsage = "2.5.29.37";
    public const string CertPolicies = "2.5.29.32", CertPolicyMappings = "2.5.29.33";
    public const string CertPolicyConstraints = "2.5.29.36", InhibitAnyPolicyExtension = "2.5.29.54";
    public const string ApplicationCertPolicies = "1.3.6.1.4.1.311.21.10";
}
