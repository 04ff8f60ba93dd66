extern alias CryptographyLibrary;

using CryptographyLibrary::System.Security.Cryptography;

// Some of these algorithms are experimental.
#pragma warning disable SYSLIB5006

namespace Cil2Jvm.Overlay;

// Certificates may hold any kind of key, so their code mentions them all. These say, as .NET does on a system that
// lacks an algorithm, that it is not supported.

[Patch(typeof(DSA))]
static class DsaPatch
{
    public static DSAWrapper CreateCore() => throw CryptographicErrors.OtherKey();
}

[Patch(typeof(MLKemImplementation))]
static class MLKemPatch
{
    public static bool get_IsSupported() => false;

    public static MLKemImplementation ImportPrivateSeedImpl(MLKemAlgorithm algorithm, ReadOnlySpan<byte> key) =>
        throw CryptographicErrors.OtherKey();

    public static MLKemImplementation ImportDecapsulationKeyImpl(MLKemAlgorithm algorithm, ReadOnlySpan<byte> key) =>
        throw CryptographicErrors.OtherKey();

    public static MLKemImplementation ImportEncapsulationKeyImpl(MLKemAlgorithm algorithm, ReadOnlySpan<byte> key) =>
        throw CryptographicErrors.OtherKey();
}

[Patch(typeof(MLDsaImplementation))]
static class MLDsaPatch
{
    public static bool SupportsAny() => false;

    public static bool IsAlgorithmSupported(MLDsaAlgorithm algorithm) => false;

    public static MLDsaImplementation ImportSeed(MLDsaAlgorithm algorithm, ReadOnlySpan<byte> key) =>
        throw CryptographicErrors.OtherKey();

    public static MLDsaImplementation ImportPrivateKey(MLDsaAlgorithm algorithm, ReadOnlySpan<byte> key) =>
        throw CryptographicErrors.OtherKey();

    public static MLDsaImplementation ImportPublicKey(MLDsaAlgorithm algorithm, ReadOnlySpan<byte> key) =>
        throw CryptographicErrors.OtherKey();
}

[Patch(typeof(SlhDsaImplementation))]
static class SlhDsaPatch
{
    public static bool SupportsAny() => false;

    public static SlhDsaImplementation ImportPublicKey(SlhDsaAlgorithm algorithm, ReadOnlySpan<byte> key) =>
        throw CryptographicErrors.OtherKey();

    public static SlhDsaImplementation ImportPrivateKey(SlhDsaAlgorithm algorithm, ReadOnlySpan<byte> key) =>
        throw CryptographicErrors.OtherKey();
}
