extern alias Http;
extern alias NetworkPrimitives;
extern alias UriLibrary;

using System.Threading;
using System.Threading.Tasks;
using Http::System.Net.Http;
using NetworkPrimitives::System.Net;
using Uri = UriLibrary::System.Uri;

namespace Cil2Jvm.Overlay;

// HTTP/1.1 and HTTP/2 are .NET's own code, over the sockets and TLS here. These are its other native dependencies.

/// <summary>HTTP/3 needs MsQuic.</summary>
[Patch("System.Net.Http.GlobalHttpSettings+SocketsHttpHandler, System.Net.Http")]
static class HttpVersionsPatch
{
    public static bool get_AllowHttp3() => false;
}

/// <summary>The original listens on a netlink socket, to learn when HTTP/3 is worth trying again.</summary>
[Patch("System.Net.Http.HttpConnectionPoolManager, System.Net.Http")]
static class HttpConnectionPoolManagerPatch
{
    public static void StartMonitoringNetworkChanges(HttpConnectionPoolManager self) { }
}

/// <summary>
/// NTLM and Kerberos need GSSAPI. As on a system without it, the caller gets the server's challenge.
/// </summary>
[Patch("System.Net.Http.AuthenticationHelper, System.Net.Http")]
static class ConnectionAuthenticationPatch
{
    public static Task<HttpResponseMessage> SendWithNtAuthAsync(
        HttpRequestMessage request, Uri target, bool isAsync, ICredentials credentials,
            System.Security.Principal.TokenImpersonationLevel level, bool isForProxy,
        HttpConnection connection, HttpConnectionPool pool, CancellationToken cancellation) =>
            connection.SendAsync(request, isAsync, cancellation);
}

/// <summary>There is never one to dispose of, since nothing is monitored.</summary>
[Patch("System.Net.Http.HttpConnectionPoolManager+NetworkChangeCleanup, System.Net.Http")]
static class NetworkChangeCleanupPatch
{
    public static void Dispose(HttpConnectionPoolManager.NetworkChangeCleanup self) { }
}
