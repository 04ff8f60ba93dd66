extern alias CryptographyLibrary;

using CryptographyLibrary::System.Security.Cryptography;
using Native = CryptographyLibrary::Interop;

namespace Cil2Jvm.Overlay;

// The originals in this folder call OpenSSL. The JDK's providers stand in for it.

[Patch(typeof(Native.OpenSslNoInit))]
static class OpenSslPresencePatch
{
    public static bool get_OpenSslIsAvailable() => true;
}

[Patch(typeof(Native.Crypto))]
static class OpenSslPatch
{
    [Target(".cctor")]
    public static void Initialize() => Unsafe.AsRef(in Native.Crypto.EVP_MAX_MD_SIZE) = SHA512.HashSizeInBytes;

    public static void EnsureLegacyAlgorithmsRegistered() { }
}

[Patch(typeof(RandomNumberGeneratorImplementation))]
static unsafe class RandomNumbersPatch
{
    public static void GetBytes(byte* buffer, int length) =>
        Interop.GetCryptographicallySecureRandomBytes(buffer, length);
}

/// <summary>Only the identifiers in .NET's own table have names.</summary>
[Patch(typeof(OidLookup))]
static class OidLookupPatch
{
    public static string? NativeOidToFriendlyName(string oid, OidGroup oidGroup, bool fallBackToAllGroups) => null;

    public static string? NativeFriendlyNameToOid(string friendlyName, OidGroup oidGroup, bool fallBackToAllGroups) =>
        null;
}

static class CryptographicErrors
{
    public static Exception OtherKey() =>
        new PlatformNotSupportedException("On the JVM, only RSA and elliptic-curve keys are supported.");

    public static System.Security.Cryptography.CryptographicException From(JGeneralSecurityException error) =>
        new(Jvm.As<JThrowable>(error).getMessage());
}
