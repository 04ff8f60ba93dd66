// Both ends of TLS on loopback, with a root that the program makes.
using System;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Http;
using System.Net.Security;
using System.Net.Sockets;
using System.Security.Authentication;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;
using System.Text;
using System.Threading.Tasks;
using static System.Console;

DateTimeOffset now = DateTimeOffset.UtcNow;
var authority =
    new CertificateRequest("CN=Root", ECDsa.Create(ECCurve.NamedCurves.nistP256), HashAlgorithmName.SHA256);
authority.CertificateExtensions.Add(new X509BasicConstraintsExtension(true, false, 0, true));
X509Certificate2 root = authority.CreateSelfSigned(now.AddDays(-9), now.AddDays(9));
X509Certificate2 good = Issue("localhost", 1), other = Issue("other.test", 1), expired = Issue("localhost", -1);
var listener = new TcpListener(IPAddress.Loopback, 0);
listener.Start();
int port = ((IPEndPoint)listener.LocalEndpoint).Port;

await Fetch("trusted", good, new() { CertificateChainPolicy = Trust() });
await Fetch("untrusted", good, new());
await Fetch("wrong host", other, new() { CertificateChainPolicy = Trust() });
await Fetch("expired", expired, new() { CertificateChainPolicy = Trust() });
await Fetch("pinned", other,
    new() { RemoteCertificateValidationCallback = (_, it, _, errors) => Report(errors, it.Equals(other)) });
await Fetch("refused", good, new() { CertificateChainPolicy = Trust(), RemoteCertificateValidationCallback =
    (_, _, _, errors) => Report(errors, false) });

foreach (SslProtocols version in new[] { SslProtocols.Tls12, SslProtocols.Tls13 })
{
    await Converse(version, [Issue("client.test", 1)]);
}

await Converse(SslProtocols.Tls12, []);

static bool Report(SslPolicyErrors errors, bool accepts)
{
    WriteLine($"  callback: {errors}");
    return accepts;
}

X509ChainPolicy Trust() => new()
{
    TrustMode = X509ChainTrustMode.CustomRootTrust,
    RevocationMode = X509RevocationMode.NoCheck,
    CustomTrustStore = { root },
};

X509Certificate2 Issue(string host, int days)
{
    var names = new SubjectAlternativeNameBuilder();
    names.AddDnsName(host);
    RSA key = RSA.Create(2048);
    var request = new CertificateRequest("CN=" + host, key, HashAlgorithmName.SHA256, RSASignaturePadding.Pkcs1);
    request.CertificateExtensions.Add(names.Build());
    var signer = X509SignatureGenerator.CreateForECDsa(root.GetECDsaPrivateKey());
    return request.Create(root.SubjectName, signer, now.AddDays(-2), now.AddDays(days), [1]).CopyWithPrivateKey(key);
}

async Task Serve(X509Certificate2 certificate)
{
    try
    {
        using var stream = new SslStream((await listener.AcceptTcpClientAsync()).GetStream());
        await stream.AuthenticateAsServerAsync(certificate);
        var reader = new StreamReader(stream);
        while (await reader.ReadLineAsync() is { Length: > 0 }) { }
        await stream.WriteAsync("HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhello"u8.ToArray());
    }
    catch (Exception failure) when (failure is IOException or AuthenticationException)
    {
        // The client refused the certificate.
    }
}

async Task Fetch(string title, X509Certificate2 certificate, SslClientAuthenticationOptions options)
{
    Task serving = Serve(certificate);
    using var client = new HttpClient(new SocketsHttpHandler { SslOptions = options, UseProxy = false });
    try
    {
        WriteLine($"{title}: {await client.GetStringAsync($"https://localhost:{port}/")}");
    }
    catch (HttpRequestException failure)
    {
        string cause = options.CertificateChainPolicy == null ? "" : failure.InnerException.Message;
        WriteLine($"{title}: {failure.HttpRequestError} {failure.InnerException.GetType().Name} {cause}");
    }

    await serving;
}

async Task Converse(SslProtocols version, X509CertificateCollection own)
{
    byte[] payload = [.. Enumerable.Range(0, 100_000).Select(index => (byte)index)];
    Task<string> serving = Task.Run(async () =>
    {
        using var server = new SslStream((await listener.AcceptTcpClientAsync()).GetStream());
        await server.AuthenticateAsServerAsync(
            (_, hello, _, _) => ValueTask.FromResult(new SslServerAuthenticationOptions
        {
            ServerCertificate = hello.ServerName == "other.test" ? other : good,
            ApplicationProtocols = [SslApplicationProtocol.Http2, SslApplicationProtocol.Http11],
            ClientCertificateRequired = true,
            CertificateChainPolicy = Trust(),
        }), null);
        await server.WriteAsync(payload);
        await server.ShutdownAsync();
        return $"{server.TargetHostName} {server.RemoteCertificate.Subject} {server.IsMutuallyAuthenticated}";
    });
    using var client = new SslStream(new TcpClient("127.0.0.1", port).GetStream());
    var received = new MemoryStream();
    try
    {
        client.AuthenticateAsClient(new SslClientAuthenticationOptions
        {
            TargetHost = "other.test",
            EnabledSslProtocols = version,
            ApplicationProtocols = [SslApplicationProtocol.Http11],
            ClientCertificates = own,
            CertificateChainPolicy = Trust(),
        });
        client.CopyTo(received);
    }
    catch (Exception failure) when (own.Count == 0 && failure is IOException or AuthenticationException)
    {
        // How the client learns of its refusal depends on the timing.
    }

    try
    {
        WriteLine($"server: {await serving}");
        WriteLine(
            $"client: {client.SslProtocol} {client.NegotiatedApplicationProtocol} {client.RemoteCertificate.Subject}");
        Write($"{client.LocalCertificate.Subject} {client.IsMutuallyAuthenticated} ");
        WriteLine($"{received.ToArray().SequenceEqual(payload)}");
    }
    catch (AuthenticationException failure)
    {
        WriteLine($"server: {failure.Message} {received.Length}");
    }
}
