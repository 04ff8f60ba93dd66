extern alias CryptographyLibrary;
extern alias NetworkPrimitives;
extern alias NetworkSecurity;

using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Security.Cryptography;
using CryptographyLibrary::System.Security.Cryptography.X509Certificates;
using NetworkPrimitives::System.Net.Security;
using NetworkSecurity::System.Net.Security;
using NetworkSecurity::System.Security.Authentication;
using Messages = NetworkSecurity::System.SR;

namespace Cil2Jvm.Overlay;

/// <summary>The originals keep OpenSSL's handles, and fetch OCSP responses to staple.</summary>
[Patch("System.Net.Security.SslStreamCertificateContext, System.Net.Security")]
static class CertificateContextPatch
{
    [Target(".ctor")]
    public static void Construct(
        SslStreamCertificateContext self, X509Certificate2 target, ReadOnlyCollection<X509Certificate2> intermediates,
        SslCertificateTrust? trust)
    {
        (TargetOf(self), IntermediatesOf(self), Unsafe.AsRef(in self.Trust)) = (target, intermediates, trust!);
    }

    public static void AddRootCertificate(
        SslStreamCertificateContext self, X509Certificate2 root, ref bool isTaken) { }

    public static void SetNoOcspFetch(SslStreamCertificateContext self, bool isForbidden) { }

    public static void ReleasePlatformSpecificResources(SslStreamCertificateContext self) { }

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "<TargetCertificate>k__BackingField")]
    static extern ref X509Certificate2 TargetOf(SslStreamCertificateContext context);

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "<IntermediateCertificates>k__BackingField")]
    static extern ref ReadOnlyCollection<X509Certificate2> IntermediatesOf(SslStreamCertificateContext context);
}

/// <summary>Gives Java's engine the certificate that the options choose.</summary>
[Untyped]
sealed class OwnCredentials(SslStream stream) : JX509KeyManager
{
    const string Alias = "own";

    SslAuthenticationOptions Options => stream._sslAuthenticationOptions;

    Certificate Own => Certificate.Of(Options.CertificateContext.TargetCertificate);

    /// <summary>For a server whose client has asked for this host.</summary>
    public static void ChooseServerCertificate(SslStream stream, string host)
    {
        SslAuthenticationOptions options = stream._sslAuthenticationOptions;
        X509Certificate? chosen = options.ServerCertSelectionDelegate != null
            ? options.ServerCertSelectionDelegate(stream, host)
            : options.CertificateContext == null
                ? options.CertSelectionDelegate?.Invoke(stream, "", [], null!, [])
                : null;
        options.CertificateContext = chosen == null ? options.CertificateContext! : ContextOf(chosen);
        if (options.CertificateContext == null)
        {
            throw new AuthenticationException(Messages.net_ssl_io_no_server_cert);
        }
    }

    public override string? chooseEngineServerAlias(string type, JavaArray<JPrincipal>? issuers, JSslEngine engine) =>
        type == Own.KeyType ? Alias : null;

    public override string? chooseEngineClientAlias(
        JavaArray<string> types, JavaArray<JPrincipal>? issuers, JSslEngine e)
    {
        Options.CertificateContext ??= ChooseClientCertificate(issuers) is { } chosen ? ContextOf(chosen) : null!;
        for (int index = 0; Options.CertificateContext != null && index < types.Length; index++)
        {
            if (types[index] == Own.KeyType)
            {
                stream._selectedClientCertificate = Options.CertificateContext.TargetCertificate;
                return Alias;
            }
        }

        return null;
    }

    public override JavaArray<JX509Certificate> getCertificateChain(string alias)
    {
        ReadOnlyCollection<X509Certificate2> intermediates = Options.CertificateContext.IntermediateCertificates;
        var chain = new JavaArray<JX509Certificate>(intermediates.Count + 1) { [0] = Own.InJava };
        for (int index = 0; index < intermediates.Count; index++)
        {
            chain[index + 1] = Certificate.Of(intermediates[index]).InJava;
        }

        return chain;
    }

    public override JPrivateKey getPrivateKey(string alias) => Own.PrivateKeyInJava;

    static SslStreamCertificateContext ContextOf(X509Certificate certificate) =>
        SslStreamCertificateContext.Create(certificate as X509Certificate2 ?? new(certificate), null!, true);

    X509Certificate? ChooseClientCertificate(JavaArray<JPrincipal>? principals)
    {
        var issuers = new string[principals?.Length ?? 0];
        for (int index = 0; index < issuers.Length; index++)
        {
            issuers[index] =
                new X500DistinguishedName(ByteRange.Wrap(((JX500Principal)principals![index]).getEncoded())).Name;
        }

        X509CertificateCollection offered = Options.ClientCertificates ?? [];
        if (Options.CertSelectionDelegate != null)
        {
            X509Certificate? chosen =
                Options.CertSelectionDelegate(stream, Options.TargetHost, offered, null!, issuers);
            return chosen != null && Certificate.Of(chosen).HasPrivateKey ? chosen : null;
        }

        List<X509Certificate> usable = [];
        foreach (X509Certificate candidate in offered)
        {
            if (Certificate.Of(candidate).HasPrivateKey && (issuers.Length == 0 || HasIssuerAmong(candidate, issuers)))
            {
                usable.Add(candidate);
            }
        }

        return usable.Count > 0 ? usable[0] : null;
    }

    static bool HasIssuerAmong(X509Certificate certificate, string[] issuers)
    {
        List<X509Certificate> chain = [certificate, .. ContextOf(certificate).IntermediateCertificates];
        return chain.Exists(link => Array.IndexOf(issuers, link.Issuer) >= 0);
    }
}

/// <summary>
/// Lets the handshake finish, which proves only that the peer has its certificate's key. As on .NET, the certificate
/// is then judged, by <see cref="Judge"/>, before the stream can be used.
/// </summary>
sealed class DeferredTrust : JX509TrustManager
{
    public void checkClientTrusted(JavaArray<JX509Certificate> chain, string keyType) { }

    public void checkServerTrusted(JavaArray<JX509Certificate> chain, string keyType) { }

    public JavaArray<JX509Certificate> getAcceptedIssuers() => new(0);

    /// <summary>Throws unless the options accept the peer, whose own certificate comes first.</summary>
    public static void Judge(SslStream stream, List<X509Certificate2> presented)
    {
        SslAuthenticationOptions options = stream._sslAuthenticationOptions;
        X509Chain? chain = presented.Count == 0 ? null : new X509Chain { ChainPolicy = PolicyOf(options) };
        SslPolicyErrors errors = SslPolicyErrors.RemoteCertificateNotAvailable;
        if (chain != null)
        {
            presented[1..].ForEach(issuer => chain.ChainPolicy.ExtraStore.Add(issuer));
            errors = chain.Build(presented[0]) ? SslPolicyErrors.None : SslPolicyErrors.RemoteCertificateChainErrors;
            if (!options.IsServer && options.CheckCertName && !HasName(presented[0], options.TargetHost))
            {
                errors |= SslPolicyErrors.RemoteCertificateNameMismatch;
            }
        }

        if (options.CertValidationDelegate != null)
        {
            if (!options.CertValidationDelegate(stream, stream._remoteCertificate, chain!, errors))
            {
                throw new AuthenticationException(Messages.net_ssl_io_cert_custom_validation);
            }
        }
        else if (errors != SslPolicyErrors.None && (chain != null || options.RemoteCertRequired))
        {
            X509ChainStatusFlags faults = default;
            Array.ForEach(chain?.ChainStatus ?? [], status => faults |= status.Status);
            throw new AuthenticationException(errors == SslPolicyErrors.RemoteCertificateChainErrors
                ? Messages.Format(Messages.net_ssl_io_cert_chain_validation, faults)
                : Messages.Format(Messages.net_ssl_io_cert_validation, errors));
        }
    }

    static X509ChainPolicy PolicyOf(SslAuthenticationOptions options)
    {
        X509ChainPolicy policy = options.CertificateChainPolicy?.Clone()
            ?? new X509ChainPolicy { RevocationMode = options.CertificateRevocationCheckMode };
        if (options.CertificateChainPolicy == null && options.CertificateContext?.Trust is { } trust)
        {
            policy.TrustMode = X509ChainTrustMode.CustomRootTrust;
            policy.CustomTrustStore.AddRange(trust._trustList ?? trust._store.Certificates);
        }

        if (policy.ApplicationPolicy.Count == 0)
        {
            policy.ApplicationPolicy.Add(options.IsServer ? SslStream.s_clientAuthOid : SslStream.s_serverAuthOid);
        }

        return policy;
    }

    static bool HasName(X509Certificate2 certificate, string host)
    {
        try
        {
            return certificate.MatchesHostname(TlsEngines.AsciiName(host));
        }
        catch (Exception failure) when (failure is ArgumentException or CryptographicException)
        {
            return false;
        }
    }
}
