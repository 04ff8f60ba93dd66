extern alias NetworkPrimitives;
extern alias NetworkSecurity;

using System.IO;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using NetworkPrimitives::System.Security.Authentication;
using NetworkSecurity::System.Net;
using NetworkSecurity::System.Net.Security;
using NetworkSecurity::System.Security.Authentication;

namespace Cil2Jvm.Overlay;

/// <summary>
/// The original calls OpenSSL. Here the client side is Java's, which checks the certificate against the JVM's trust
/// store and the host's name. What needs a certificate object is refused.
/// </summary>
[Patch("System.Net.Security.SslStream, System.Net.Security")]
static class SslStreamPatch
{
    public static Task ProcessAuthenticationAsync(SslStream self, bool isAsync, CancellationToken cancellation)
    {
        self.ThrowIfExceptional();
        SslAuthenticationOptions options = self._sslAuthenticationOptions;
        if (options.IsServer || options.CertValidationDelegate != null || options.CertificateChainPolicy != null || options.CipherSuitesPolicy != null
            || options.CertificateContext != null || options.ClientCertificates?.Count > 0)
        {
            throw new PlatformNotSupportedException("On the JVM, TLS is only for clients, without certificates, callbacks or policies of their own.");
        }

        if (options.UserState != null)
        {
            throw new InvalidOperationException(NetworkSecurity::System.SR.net_auth_reauth);
        }

        options.UserState = new TlsSession(CreateEngine(options), self.InnerStream);
        return isAsync ? HandshakeAsync<AsyncReadWriteAdapter>(self, cancellation) : HandshakeAsync<SyncReadWriteAdapter>(self, cancellation);
    }

    public static ValueTask<int> ReadAsyncInternal<TAdapter>(SslStream self, Memory<byte> buffer, CancellationToken cancellation) where TAdapter : IReadWriteAdapter =>
        Translate(SessionOf(self).ReadAsync<TAdapter>(buffer, cancellation));

    public static ValueTask WriteAsyncInternal<TAdapter>(SslStream self, ReadOnlyMemory<byte> data, CancellationToken cancellation) where TAdapter : IReadWriteAdapter
    {
        self.ThrowIfExceptionalOrNotAuthenticatedOrShutdown();
        return data.IsEmpty ? default : Translate(SessionOf(self).WriteAsync<TAdapter>(data, cancellation));
    }

    public static Task ShutdownAsync(SslStream self)
    {
        self.ThrowIfExceptionalOrNotAuthenticatedOrShutdown();
        self._shutdown = true;
        SessionOf(self).Engine.closeOutbound();
        return Translate(SessionOf(self).WriteAsync<AsyncReadWriteAdapter>(default, default)).AsTask();
    }

    public static bool get_IsValidContext(SslStream self) => true;

    public static bool get_IsMutuallyAuthenticated(SslStream self) => false;

    public static void CloseContext(SslStream self) { }

    [Target("Finalize")]
    public static void Finalizer(SslStream self) { }

    /// <summary>The options keep it in a property that only servers use.</summary>
    static TlsSession SessionOf(SslStream stream)
    {
        stream.ThrowIfExceptionalOrNotAuthenticated();
        return (TlsSession)stream._sslAuthenticationOptions.UserState;
    }

    static JSslEngine CreateEngine(SslAuthenticationOptions options)
    {
        JSslEngine engine = JSslContext.getDefault().createSSLEngine(options.TargetHost, -1);
        engine.setUseClientMode(true);
        JSslParameters parameters = engine.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        var applications = new JavaArray<string>(options.ApplicationProtocols?.Count ?? 0);
        for (int index = 0; index < applications.Length; index++)
        {
            applications[index] = Encoding.Latin1.GetString(options.ApplicationProtocols![index].Protocol.Span);
        }

        parameters.setApplicationProtocols(applications);
        if (options.EnabledSslProtocols != SslProtocols.None)
        {
            parameters.setProtocols((options.EnabledSslProtocols & (SslProtocols.Tls12 | SslProtocols.Tls13)) switch
            {
                SslProtocols.None => throw new PlatformNotSupportedException("The JVM has no TLS before 1.2."),
                SslProtocols.Tls12 => new(1) { [0] = "TLSv1.2" },
                SslProtocols.Tls13 => new(1) { [0] = "TLSv1.3" },
                _ => new(2) { [0] = "TLSv1.3", [1] = "TLSv1.2" },
            });
        }

        engine.setSSLParameters(parameters);
        return engine;
    }

    static async Task HandshakeAsync<TAdapter>(SslStream stream, CancellationToken cancellation) where TAdapter : IReadWriteAdapter
    {
        var session = (TlsSession)stream._sslAuthenticationOptions.UserState;
        try
        {
            await session.HandshakeAsync<TAdapter>(cancellation).ConfigureAwait(false);
        }
        catch (JavaException failure)
        {
            throw new AuthenticationException("Authentication failed: " + failure.Thrown.getMessage(), failure);
        }

        JSslSession agreed = session.Engine.getSession();
        if (!Enum.TryParse(agreed.getCipherSuite(), out TlsCipherSuite suite) || suite == TlsCipherSuite.TLS_NULL_WITH_NULL_NULL)
        {
            throw new AuthenticationException("Authentication failed: the peer ended the handshake.");
        }

        ref SslConnectionInfo facts = ref stream._connectionInfo;
        facts.Protocol = (int)(agreed.getProtocol() == "TLSv1.3" ? SslProtocols.Tls13 : SslProtocols.Tls12);
        facts.MapCipherSuite(suite);
        facts.ApplicationProtocol = session.Engine.getApplicationProtocol() is { Length: > 0 } name ? Encoding.Latin1.GetBytes(name) : null!;
        stream._handshakeCompleted = true;
    }

    static async ValueTask<int> Translate(ValueTask<int> reading)
    {
        try
        {
            return await reading.ConfigureAwait(false);
        }
        catch (JavaException failure)
        {
            throw new IOException(NetworkSecurity::System.SR.net_io_decrypt, failure);
        }
    }

    static async ValueTask Translate(ValueTask writing)
    {
        try
        {
            await writing.ConfigureAwait(false);
        }
        catch (JavaException failure)
        {
            throw new IOException(NetworkSecurity::System.SR.net_io_encrypt, failure);
        }
    }
}
