// HttpClient against a small server on the loopback interface: bodies, headers, redirects, cookies and failures.
using System;
using System.IO;
using System.Net;
using System.Net.Http;
using System.Net.Sockets;
using System.Text;
using System.Threading.Tasks;

static class Program
{
    static string Answer(string path, string cookie, string body) => path switch
    {
        "/moved" => "302 Found\r\nLocation: /chunks\r\nSet-Cookie: visit=1\r\nContent-Length: 0\r\n\r\n",
        "/chunks" => $"200 OK\r\nTransfer-Encoding: chunked\r\n\r\n3\r\nabc\r\n{cookie.Length:X}\r\n{cookie}\r\n0\r\n\r\n",
        "/echo" => $"201 Made It\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: {body.Length}\r\n\r\n{body}",
        _ => "404 Not Found\r\nContent-Length: 0\r\n\r\n",
    };

    static async Task Serve(TcpClient connection)
    {
        using var reader = new StreamReader(connection.GetStream(), Encoding.Latin1);
        if (reader.Peek() == 0x16)
        {
            await connection.GetStream().WriteAsync("HTTP/1.1 400 This is not TLS\r\n\r\n"u8.ToArray());
            await reader.ReadToEndAsync();
        }
        while (await reader.ReadLineAsync() is { } request && request.Split(' ')[1] is var path)
        {
            string cookie = "none";
            char[] body = [];
            while (await reader.ReadLineAsync() is { Length: > 0 } header)
            {
                if (header.Split(": ") is ["Cookie", var value]) cookie = value;
                if (header.Split(": ") is ["Content-Length", var length]) body = new char[int.Parse(length)];
            }
            if (body.Length > 0) await reader.ReadBlockAsync(body);
            if (path != "/silent") await connection.GetStream().WriteAsync(Encoding.Latin1.GetBytes("HTTP/1.1 " + Answer(path, cookie, new string(body))));
        }
    }

    static async Task<string> Failure(Task task)
    {
        try { await task; return "none"; }
        catch (HttpRequestException error) { return $"{error.HttpRequestError} {error.StatusCode} {error.InnerException?.GetType().Name}"; }
        catch (OperationCanceledException error) { return error.InnerException?.GetType().Name; }
    }

    static HttpClient Client(EndPoint server) => new(new HttpClientHandler { UseProxy = false }) { BaseAddress = new Uri($"http://{server}/") };

    static async Task Main()
    {
        using var listener = new TcpListener(IPAddress.Loopback, 0);
        listener.Start();
        _ = Task.Run(async () =>
        {
            while (await listener.AcceptTcpClientAsync() is var connection) _ = Task.Run(() => Serve(connection));
        });
        using HttpClient client = Client(listener.LocalEndpoint), impatient = Client(listener.LocalEndpoint);
        Console.WriteLine($"redirected: {await client.GetStringAsync("moved")}");
        HttpResponseMessage response = await client.PostAsync("echo", new StringContent("caf\u00e9"));
        Console.WriteLine($"posted: {(int)response.StatusCode} {response.ReasonPhrase} {response.Content.Headers.ContentType} {await response.Content.ReadAsStringAsync()}");
        Console.WriteLine($"synchronous: {client.Send(new HttpRequestMessage(HttpMethod.Head, "other")).StatusCode}");
        Console.WriteLine($"missing: {await Failure(client.GetStringAsync("other"))}");
        impatient.Timeout = TimeSpan.FromMilliseconds(100);
        Console.WriteLine($"timeout: {await Failure(impatient.GetAsync("silent"))}");
        Console.WriteLine($"not TLS: {await Failure(client.GetAsync($"https://{listener.LocalEndpoint}/"))}");
        using var deaf = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
        deaf.Bind(new IPEndPoint(IPAddress.Loopback, 0));
        Console.WriteLine($"refused: {await Failure(Client(deaf.LocalEndPoint).GetAsync(""))}");
    }
}
