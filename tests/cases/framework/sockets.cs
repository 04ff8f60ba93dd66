// TCP and UDP on the loopback interface: blocking, asynchronous, polled and failing.
using System;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

static class Program
{
    static string Failure(Action action)
    {
        try { action(); return "none"; }
        catch (SocketException error) { return $"{error.SocketErrorCode} {error.NativeErrorCode}"; }
        catch (Exception error) { return error.GetType().Name; }
    }

    static Socket Stream() => new(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);

    static Socket Bound()
    {
        Socket socket = Stream();
        socket.Bind(new IPEndPoint(IPAddress.Loopback, 0));
        return socket;
    }

    static void Blocking()
    {
        using Socket listener = Bound(), client = Stream(), second = Stream(), deaf = Bound();
        listener.Listen();
        Console.WriteLine($"in use: {Failure(() => second.Bind(listener.LocalEndPoint))}");
        Console.WriteLine($"refused: {Failure(() => Stream().Connect(deaf.LocalEndPoint))} {Failure(() => Stream().ConnectAsync(deaf.LocalEndPoint).GetAwaiter().GetResult())}");
        client.NoDelay = true;
        client.Connect(listener.LocalEndPoint);
        using Socket server = listener.Accept();
        Console.WriteLine($"ends: {server.RemoteEndPoint.Equals(client.LocalEndPoint)} {client.NoDelay} {server.Poll(1000, SelectMode.SelectRead)} {server.Poll(0, SelectMode.SelectWrite)}");
        byte[] buffer = new byte[8];
        server.ReceiveTimeout = 20;
        Console.WriteLine($"timeout: {Failure(() => server.Receive(buffer))}");
        server.ReceiveTimeout = 0;
        client.Send([new ArraySegment<byte>([1, 2]), new ArraySegment<byte>([3])]);
        Console.WriteLine($"peek: {server.Receive(buffer, 2, SocketFlags.Peek)} {server.Available} {server.Receive(buffer)} {buffer[2]}");
        server.Blocking = false;
        Console.WriteLine($"would block: {Failure(() => server.Receive(buffer))}");
        server.Blocking = true;
        client.Shutdown(SocketShutdown.Send);
        Console.WriteLine($"shut down: {server.Receive(buffer)} {Failure(() => client.Send(buffer))}");
        Task<string> stuck = Task.Run(() => Failure(() => listener.Accept()));
        Thread.Sleep(50);
        listener.Dispose();
        Console.WriteLine($"closed while accepting: {stuck.Result != "none"}");
    }

    static async Task Asynchronous()
    {
        var listener = new TcpListener(IPAddress.Loopback, 0);
        listener.Start();
        Task echo = Task.Run(async () =>
        {
            using TcpClient accepted = await listener.AcceptTcpClientAsync();
            await accepted.GetStream().CopyToAsync(accepted.GetStream());
        });
        using var client = new TcpClient();
        await client.ConnectAsync(IPAddress.Loopback, ((IPEndPoint)listener.LocalEndpoint).Port);
        NetworkStream stream = client.GetStream();
        Console.WriteLine($"cancelled: {Failure(() => stream.ReadAsync(new byte[1], new CancellationTokenSource(10).Token).AsTask().GetAwaiter().GetResult())}");
        byte[] large = new byte[12 << 20];
        new Random(1).NextBytes(large);
        var returned = new MemoryStream();
        Task reading = stream.CopyToAsync(returned);
        await stream.WriteAsync(large);
        client.Client.Shutdown(SocketShutdown.Send);
        await Task.WhenAll(reading, echo);
        Console.WriteLine($"echo: {returned.Length} {returned.ToArray().SequenceEqual(large)}");
        Task pending = listener.AcceptSocketAsync();
        listener.Stop();
        Console.WriteLine($"stopped: {Failure(() => pending.GetAwaiter().GetResult())}");
    }

    static async Task Datagrams()
    {
        using UdpClient first = new(new IPEndPoint(IPAddress.Loopback, 0)), second = new(new IPEndPoint(IPAddress.Loopback, 0));
        Task<UdpReceiveResult> waiting = second.ReceiveAsync();
        first.Send("ping"u8, (IPEndPoint)second.Client.LocalEndPoint);
        UdpReceiveResult result = await waiting;
        await second.SendAsync(ReadOnlyMemory<byte>.Empty, result.RemoteEndPoint);
        second.Connect(result.RemoteEndPoint);
        second.Send("pong"u8);
        IPEndPoint from = null;
        Console.WriteLine($"datagrams: {Encoding.ASCII.GetString(result.Buffer)} {first.Receive(ref from).Length} {first.Receive(ref from).Length} {from.Equals(second.Client.LocalEndPoint)}");
    }

    static async Task Main()
    {
        Console.WriteLine($"addresses: {Dns.GetHostAddresses("localhost").All(IPAddress.IsLoopback)} {new IPEndPoint(IPAddress.Parse("fe80::1%7"), 80).Serialize()}");
        Blocking();
        await Asynchronous();
        await Datagrams();
    }
}
