extern alias CryptographyLibrary;
extern alias NetworkPrimitives;
extern alias NetworkSecurity;

using System.Collections.Generic;
using System.IO;
using System.Runtime.ExceptionServices;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using CryptographyLibrary::System.Security.Cryptography.X509Certificates;
using NetworkPrimitives::System.Security.Authentication;
using NetworkSecurity::System.Net;
using NetworkSecurity::System.Net.Security;
using NetworkSecurity::System.Security.Authentication;

namespace Cil2Jvm.Overlay;

/// <summary>The original calls OpenSSL. Here the protocol is Java's; see <see cref="TlsEngines"/>.</summary>
[Patch("System.Net.Security.SslStream, System.Net.Security")]
static class SslStreamPatch
{
    static readonly ConditionalWeakTable<SslStream, TlsSession> Sessions = new();

    public static Task ProcessAuthenticationAsync(SslStream self, bool isAsync, CancellationToken cancellation)
    {
        self.ThrowIfExceptional();
        var session = new TlsSession(self.InnerStream);
        if (!Sessions.TryAdd(self, session))
        {
            throw new InvalidOperationException(NetworkSecurity::System.SR.net_auth_reauth);
        }

        if (isAsync)
        {
            return AuthenticateAsync<AsyncReadWriteAdapter>(self, session, cancellation);
        }

        AuthenticateAsync<SyncReadWriteAdapter>(self, session, cancellation).GetAwaiter().GetResult();
        return Task.CompletedTask;
    }

    public static ValueTask<int> ReadAsyncInternal<TAdapter>(
        SslStream self, Memory<byte> buffer, CancellationToken cancellation) where TAdapter : IReadWriteAdapter =>
        Translate(SessionOf(self).ReadAsync<TAdapter>(buffer, cancellation));

    public static ValueTask WriteAsyncInternal<TAdapter>(
        SslStream self, ReadOnlyMemory<byte> data, CancellationToken cancellation) where TAdapter : IReadWriteAdapter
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

    public static bool get_IsLocalClientCertificateUsed(SslStream self) => true;

    public static Task NegotiateClientCertificateAsync(SslStream self, CancellationToken cancellation) =>
        throw new PlatformNotSupportedException("On the JVM, a client's certificate is asked for in the handshake.");

    public static void CloseContext(SslStream self) => Sessions.Remove(self);

    [Target("Finalize")]
    public static void Finalizer(SslStream self) { }

    static TlsSession SessionOf(SslStream stream)
    {
        Sessions.TryGetValue(stream, out TlsSession? session);
        stream.ThrowIfExceptionalOrNotAuthenticated();
        return session!;
    }

    static async Task AuthenticateAsync<TAdapter>(SslStream stream, TlsSession session, CancellationToken cancellation)
        where TAdapter : IReadWriteAdapter
    {
        try
        {
            if (stream._sslAuthenticationOptions.IsServer)
            {
                byte[] hello = await session.PeekRecordAsync<TAdapter>(cancellation).ConfigureAwait(false);
                await AnswerHelloAsync(stream, hello, cancellation).ConfigureAwait(false);
            }

            bool leavesTrustToJava = TlsEngines.LeavesTrustToJava(stream._sslAuthenticationOptions);
            session.Engine = TlsEngines.Create(stream, leavesTrustToJava);
            await session.HandshakeAsync<TAdapter>(cancellation).ConfigureAwait(false);
            Complete(stream, session.Engine, leavesTrustToJava);
        }
        catch (Exception failure) when (failure is JavaException or AuthenticationException)
        {
            await session.AbandonAsync<TAdapter>(cancellation).ConfigureAwait(false);
            stream._exception ??= ExceptionDispatchInfo.Capture(failure is JavaException { Thrown: var thrown }
                ? new AuthenticationException("Authentication failed: " + thrown.getMessage(), failure)
                : failure);
            stream.ThrowIfExceptional();
        }
    }

    /// <summary>Lets a server choose its options and its certificate by what the client asks for.</summary>
    static async Task AnswerHelloAsync(SslStream stream, byte[] hello, CancellationToken cancellation)
    {
        (SslAuthenticationOptions options, TlsFrameHelper.TlsFrameInfo facts) =
            (stream._sslAuthenticationOptions, default);
        TlsFrameHelper.TryGetFrameInfo(hello, ref facts, TlsFrameHelper.ProcessingOptions.All, null!);
        options.TargetHost = facts.TargetName ?? "";
        if (options.ServerOptionDelegate is { } choose)
        {
            var asked = new SslClientHelloInfo(options.TargetHost, facts.SupportedVersions);
            options.UpdateOptions(await choose(stream, asked, options.UserState, cancellation).ConfigureAwait(false));
        }

        OwnCredentials.ChooseServerCertificate(stream, options.TargetHost);
    }

    static void Complete(SslStream stream, JSslEngine engine, bool isTrustedByJava)
    {
        JSslSession agreed = engine.getSession();
        if (!Enum.TryParse(agreed.getCipherSuite(), out TlsCipherSuite suite) || suite == default)
        {
            throw new AuthenticationException("Authentication failed: the peer ended the handshake.");
        }

        ref SslConnectionInfo facts = ref stream._connectionInfo;
        facts.Protocol = (int)(agreed.getProtocol() == "TLSv1.3" ? SslProtocols.Tls13 : SslProtocols.Tls12);
        facts.MapCipherSuite(suite);
        facts.ApplicationProtocol =
            engine.getApplicationProtocol() is { Length: > 0 } name ? Encoding.Latin1.GetBytes(name) : null!;
        List<X509Certificate2> presented = PeerCertificates(agreed);
        stream._remoteCertificate = presented.Count > 0 ? presented[0] : null!;
        if (!isTrustedByJava)
        {
            DeferredTrust.Judge(stream, presented);
        }

        stream._handshakeCompleted = true;
    }

    static List<X509Certificate2> PeerCertificates(JSslSession session)
    {
        List<X509Certificate2> presented = [];
        try
        {
            JavaArray<JCertificate> chain = session.getPeerCertificates();
            for (int index = 0; index < chain.Length; index++)
            {
                presented.Add(new X509Certificate2(Certificate.FromJava(chain[index])));
            }
        }
        catch (JPeerUnverifiedException)
        {
            // The peer sent none.
        }

        return presented;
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
