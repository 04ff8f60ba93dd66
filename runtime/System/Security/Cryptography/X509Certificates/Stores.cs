extern alias CryptographyLibrary;

using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Security.Cryptography;
using CryptographyLibrary::System.Security.Cryptography.X509Certificates;

namespace Cil2Jvm.Overlay;

/// <summary>
/// The originals read OpenSSL's folders and the user's own. Here the roots are the JVM's, and no other store has
/// anything.
/// </summary>
[Patch(typeof(StorePal))]
static class SystemStoresPatch
{
    public static IStorePal FromSystemStore(string name, StoreLocation location, OpenFlags flags) =>
        new ReadOnlyStore(name.Equals("Root", StringComparison.OrdinalIgnoreCase) ? TrustedRoots.All : []);

    sealed class ReadOnlyStore(List<Certificate> certificates) : IStorePal
    {
        public SafeHandle SafeHandle => null!;

        public void CloneTo(X509Certificate2Collection target) =>
            certificates.ForEach(certificate => target.Add(new X509Certificate2(certificate)));

        public void Add(ICertificatePal certificate) => throw Refusal();

        public void Remove(ICertificatePal certificate) => throw Refusal();

        public void Dispose() { }

        static Exception Refusal() => new CryptographicException("On the JVM, certificate stores are read-only.");
    }
}

/// <summary>The JVM's trust store, which <c>javax.net.ssl.trustStore</c> may name.</summary>
static class TrustedRoots
{
    static List<Certificate>? all;

    public static List<Certificate> All => all ??= Read();

    static List<Certificate> Read()
    {
        try
        {
            JTrustManagerFactory factory =
                JTrustManagerFactory.getInstance(JTrustManagerFactory.getDefaultAlgorithm());
            factory.init(null);
            JavaArray<JX509Certificate> roots =
                ((JX509TrustManager)factory.getTrustManagers()[0]).getAcceptedIssuers();
            List<Certificate> found = [];
            for (int index = 0; index < roots.Length; index++)
            {
                found.Add(Certificate.FromJava(roots[index]));
            }

            return found;
        }
        catch (JGeneralSecurityException error)
        {
            throw CryptographicErrors.From(error);
        }
    }
}
