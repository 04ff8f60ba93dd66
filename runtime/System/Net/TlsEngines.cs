extern alias CryptographyLibrary;
extern alias NetworkPrimitives;
extern alias NetworkSecurity;

using System.Collections.Generic;
using System.Globalization;
using System.Text;
using CryptographyLibrary::System.Security.Cryptography.X509Certificates;
using NetworkPrimitives::System.Net;
using NetworkPrimitives::System.Security.Authentication;
using NetworkSecurity::System.Net.Security;

namespace Cil2Jvm.Overlay;

/// <summary>Sets up Java's TLS engine as a stream's options say.</summary>
static class TlsEngines
{
    /// <summary>
    /// A client that asks for nothing special is checked by the JVM's default context, as Java code is.
    /// </summary>
    public static bool LeavesTrustToJava(SslAuthenticationOptions options) => options is
    {
        IsServer: false, CertValidationDelegate: null, CertificateChainPolicy: null, CertificateContext: null,
        CertSelectionDelegate: null, ClientCertificates: null or { Count: 0 },
        CertificateRevocationCheckMode: X509RevocationMode.NoCheck,
    };

    public static string AsciiName(string host) =>
        (Ascii.IsValid(host) ? host : new IdnMapping().GetAscii(host)).TrimEnd('.').Trim('[', ']');

    public static JSslEngine Create(SslStream stream, bool leavesTrustToJava)
    {
        SslAuthenticationOptions options = stream._sslAuthenticationOptions;
        if (options.CipherSuitesPolicy != null || options.EncryptionPolicy != EncryptionPolicy.RequireEncryption
            || !options.AllowRsaPkcs1Padding || !options.AllowRsaPssPadding)
        {
            throw new PlatformNotSupportedException("On the JVM, its security properties choose TLS's algorithms.");
        }

        JSslContext context = leavesTrustToJava ? JSslContext.getDefault() : JSslContext.getInstance("TLS");
        if (!leavesTrustToJava)
        {
            context.init(new(1) { [0] = new OwnCredentials(stream) }, new(1) { [0] = new DeferredTrust() }, null);
        }

        string host = options.IsServer ? "" : AsciiName(options.TargetHost);
        JSslEngine engine = context.createSSLEngine(host, -1);
        engine.setUseClientMode(!options.IsServer);
        JSslParameters parameters = engine.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm(leavesTrustToJava ? "HTTPS" : null);
        parameters.setWantClientAuth(options.IsServer && options.RemoteCertRequired);
        parameters.setApplicationProtocols(ToJava(
            options.ApplicationProtocols?.ConvertAll(name => Encoding.Latin1.GetString(name.Protocol.Span)) ?? []));
        if (options.EnabledSslProtocols != SslProtocols.None)
        {
            parameters.setProtocols(ToJava(VersionsOf(options.EnabledSslProtocols)));
        }

        NameServer(parameters, host);
        engine.setSSLParameters(parameters);
        return engine;
    }

    /// <summary>By itself, Java sends only a name that has a dot.</summary>
    static void NameServer(JSslParameters parameters, string host)
    {
        if (host != "" && !IPAddress.IsValid(host))
        {
            var names = new JArrayList();
            names.add(new JHostName(ByteRange.Copy(Encoding.ASCII.GetBytes(host))));
            parameters.setServerNames(Jvm.As<JList>(names));
        }
    }

    static List<string> VersionsOf(SslProtocols enabled) =>
        (enabled & (SslProtocols.Tls12 | SslProtocols.Tls13)) switch
        {
            SslProtocols.None => throw new PlatformNotSupportedException("The JVM has no TLS before 1.2."),
            SslProtocols.Tls12 => ["TLSv1.2"],
            SslProtocols.Tls13 => ["TLSv1.3"],
            _ => ["TLSv1.3", "TLSv1.2"],
        };

    static JavaArray<string> ToJava(List<string> names)
    {
        var array = new JavaArray<string>(names.Count);
        for (int index = 0; index < array.Length; index++)
        {
            array[index] = names[index];
        }

        return array;
    }
}
