extern alias CryptographyLibrary;

using System.Collections.Generic;
using CryptographyLibrary::Microsoft.Win32.SafeHandles;
using CryptographyLibrary::System.Security.Cryptography;
using CryptographyLibrary::System.Security.Cryptography.X509Certificates;
using static CryptographyLibrary::System.Security.Cryptography.X509Certificates.X509ChainStatusFlags;

namespace Cil2Jvm.Overlay;

[Patch(typeof(ChainPal))]
static class ChainFactoryPatch
{
    public static IChainPal BuildChain(
        bool usesMachine, ICertificatePal leaf, X509Certificate2Collection? extra, OidCollection? applicationPolicy,
        OidCollection? certificatePolicy, X509RevocationMode revocation, X509RevocationFlag scope,
        X509Certificate2Collection? customRoots, X509ChainTrustMode trust, DateTime time, TimeSpan timeout,
            bool isOffline)
    {
        bool isCustom = trust == X509ChainTrustMode.CustomRootTrust;
        List<Certificate> trusted = isCustom ? ListOf(customRoots) : TrustedRoots.All;
        var moment = new DateTimeOffset(time.ToUniversalTime());
        var path = new PathFinder(isCustom ? trusted.FindAll(PathFinder.IsSelfSigned) : trusted, moment);
        var chain = new Chain(path.Find((Certificate)leaf, [.. trusted, .. ListOf(extra)]));
        chain.CheckTrust(path.IsAnchor);
        chain.CheckTime(moment);
        chain.CheckConstraints(moment);
        chain.CheckPolicies(applicationPolicy, certificatePolicy);
        chain.CheckRevocation(revocation, scope, moment);
        return chain;
    }

    static List<Certificate> ListOf(X509Certificate2Collection? collection)
    {
        List<Certificate> list = [];
        for (int index = 0; index < collection?.Count; index++)
        {
            list.Add(Certificate.Of(collection[index]));
        }

        return list;
    }
}

/// <summary>
/// Finds the issuers of a certificate. The JDK's builder gives nothing unless the whole path is valid.
/// </summary>
sealed class PathFinder(List<Certificate> anchors, DateTimeOffset moment)
{
    /// <summary>A peer chooses the candidates, so the search must not be exhaustive.</summary>
    int signaturesLeft = 100;

    public static bool IsSelfSigned(Certificate certificate) =>
        HasName(certificate, certificate) && HasSigned(certificate, certificate);

    public static bool IsCurrent(Certificate certificate, DateTimeOffset moment) =>
        certificate.Start <= moment && moment < certificate.End;

    public bool IsAnchor(Certificate certificate) => anchors.Exists(certificate.IsSameAs);

    /// <summary>From the leaf up. Prefers a path to an anchor, then one that is current, then a longer one.</summary>
    public List<Certificate> Find(Certificate leaf, List<Certificate> candidates) => Extend([leaf], candidates);

    static bool HasName(Certificate issuer, Certificate subject) =>
        issuer.InJava.getSubjectX500Principal().Equals(subject.InJava.getIssuerX500Principal());

    static bool HasSigned(Certificate issuer, Certificate subject)
    {
        try
        {
            subject.InJava.verify(issuer.InJava.getPublicKey());
            return true;
        }
        catch (JGeneralSecurityException)
        {
            return false;
        }
    }

    List<Certificate> Extend(List<Certificate> path, List<Certificate> candidates)
    {
        (List<Certificate> best, Certificate top) = (path, path[^1]);
        foreach (Certificate issuer in IsAnchor(top) || IsSelfSigned(top) ? [] : candidates)
        {
            if (HasName(issuer, top) && !path.Exists(issuer.IsSameAs) && signaturesLeft-- > 0 && HasSigned(issuer, top)
                && Extend([.. path, issuer], candidates) is var longer && (best == path || Rank(longer) > Rank(best)))
            {
                best = longer;
            }
        }

        return best;
    }

    int Rank(List<Certificate> path) =>
        (IsAnchor(path[^1]) ? 2 : 0) + (path.TrueForAll(it => it == path[0] || IsCurrent(it, moment)) ? 1 : 0);
}

/// <summary>
/// A path, and what is wrong with each of its certificates. RFC 5280's rules are checked by the JDK.
/// </summary>
sealed class Chain(List<Certificate> path) : IChainPal
{
    readonly List<List<X509ChainStatus>> faults = path.ConvertAll(_ => new List<X509ChainStatus>());
    readonly List<X509ChainStatus> allFaults = [];

    bool isTrusted;

    public X509ChainElement[] ChainElements => field ??= Elements();

    public X509ChainStatus[] ChainStatus => [.. allFaults];

    public SafeX509ChainHandle SafeHandle => null!;

    public bool? Verify(X509VerificationFlags flags, out Exception failure)
    {
        failure = null!;
        return UnixChainVerifier.Verify(ChainElements, flags);
    }

    public void Dispose() { }

    public void CheckTrust(Predicate<Certificate> isAnchor)
    {
        isTrusted = isAnchor(path[^1]);
        if (!isTrusted && PathFinder.IsSelfSigned(path[^1]))
        {
            Add(path.Count - 1, UntrustedRoot, "self-signed certificate");
        }
        else if (!isTrusted)
        {
            Add(path.Count - 1, PartialChain, "unable to get local issuer certificate");
        }
    }

    public void CheckTime(DateTimeOffset moment)
    {
        for (int index = 0; index < path.Count; index++)
        {
            if (!PathFinder.IsCurrent(path[index], moment))
            {
                Add(index, NotTimeValid, moment < path[index].Start
                    ? "certificate is not yet valid"
                    : "certificate has expired");
            }
        }
    }

    /// <summary>
    /// The JDK stops at the first fault, so it is asked about a time at which every certificate has begun.
    /// </summary>
    public void CheckConstraints(DateTimeOffset moment)
    {
        if (!path.TrueForAll(it => PathFinder.IsCurrent(it, moment)))
        {
            moment = DateTimeOffset.MinValue;
            path.ForEach(it => moment = it.Start > moment ? it.Start : moment);
        }

        // The JDK ignores an anchor's own constraints, so a root also stands in the path.
        List<Certificate> judged = PathFinder.IsSelfSigned(path[^1]) ? path : path[..^1];
        if (judged.Count > 0 && Validate(judged, path[^1], moment, false) is { } failure)
        {
            Add(Math.Max(failure.getIndex(), 0), failure.getReason().ToString() switch
            {
                "NOT_CA_CERT" or "PATH_TOO_LONG" => InvalidBasicConstraints,
                "INVALID_KEY_USAGE" => NotValidForUsage,
                "INVALID_NAME" => HasNotPermittedNameConstraint,
                "INVALID_POLICY" => InvalidPolicyConstraints,
                "UNRECOGNIZED_CRIT_EXT" => HasNotSupportedCriticalExtension,
                "ALGORITHM_CONSTRAINED" => HasWeakSignature,
                // No verification flag excuses this one.
                _ => NotSignatureValid,
            }, Jvm.As<JThrowable>(failure).getMessage());
        }
    }

    public void CheckPolicies(OidCollection? application, OidCollection? certificate)
    {
        if (application is not { Count: > 0 } && certificate is not { Count: > 0 })
        {
            return;
        }

        var policies = new CertificatePolicyChain(path.ConvertAll(it => new X509Certificate2(it)));
        if (application is { Count: > 0 } && !policies.MatchesApplicationPolicies(application)
            || certificate is { Count: > 0 } && !policies.MatchesCertificatePolicies(certificate))
        {
            for (int index = 0; index < path.Count; index++)
            {
                Add(index, NotValidForUsage, "The certificate has invalid policy.");
            }
        }
    }

    /// <summary>The addresses in a certificate are visited only if a trusted issuer vouches for them.</summary>
    public void CheckRevocation(X509RevocationMode mode, X509RevocationFlag scope, DateTimeOffset moment)
    {
        int issued = isTrusted || PathFinder.IsSelfSigned(path[^1]) ? path.Count - 1 : path.Count;
        int count =
            mode == X509RevocationMode.NoCheck ? 0 : scope == X509RevocationFlag.EndCertificateOnly ? 1 : issued;
        for (int index = 0; index < Math.Min(count, issued); index++)
        {
            string? reason = mode == X509RevocationMode.Online && isTrusted
                ? Validate([path[index]], path[index + 1], moment, true)?.getReason().ToString()
                : "not asked";
            if (reason == "REVOKED")
            {
                Add(index, Revoked, "certificate revoked");
            }
            else if (reason != null)
            {
                Add(index, RevocationStatusUnknown, "unable to get certificate CRL");
                Add(index, OfflineRevocation, "unable to get certificate CRL");
            }
        }
    }

    static JCertPathException? Validate(
        List<Certificate> judged, Certificate anchor, DateTimeOffset moment, bool revokes)
    {
        var (certificates, anchors) = (new JArrayList(), new JHashSet());
        judged.ForEach(it => certificates.add(it.InJava));
        anchors.add(new JTrustAnchor(anchor.InJava, null));
        var (parameters, validator) =
            (new JPkixParameters(Jvm.As<JSet>(anchors)), JCertPathValidator.getInstance("PKIX"));
        parameters.setDate(new JDate(moment.ToUnixTimeMilliseconds()));
        parameters.setPolicyQualifiersRejected(false);
        parameters.setRevocationEnabled(false);
        if (revokes)
        {
            parameters.addCertPathChecker((JPkixChecker)validator.getRevocationChecker());
        }

        try
        {
            validator.validate(
                JCertificateFactory.getInstance("X.509").generateCertPath(Jvm.As<JList>(certificates)), parameters);
            return null;
        }
        catch (JCertPathException failure)
        {
            return failure;
        }
    }

    X509ChainElement[] Elements()
    {
        var elements = new X509ChainElement[path.Count];
        for (int index = 0; index < elements.Length; index++)
        {
            elements[index] = new X509ChainElement(new X509Certificate2(path[index]), [.. faults[index]], "");
        }

        return elements;
    }

    void Add(int index, X509ChainStatusFlags flag, string? information)
    {
        var fault = new X509ChainStatus { Status = flag, StatusInformation = information! };
        faults[index].Add(fault);
        if (!allFaults.Exists(known => known.Status == flag))
        {
            allFaults.Add(fault);
        }
    }
}
