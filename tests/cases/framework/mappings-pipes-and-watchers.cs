using System;
using System.Collections.Concurrent;
using System.IO;
using System.IO.MemoryMappedFiles;
using System.IO.Pipes;
using System.Linq;
using System.Net;
using System.Net.NetworkInformation;
using System.Net.Sockets;
using System.Threading.Tasks;
using static System.Console;

Mappings();
await Pipes();
LocalSockets();
Watch();

var drive = new DriveInfo("/");
WriteLine(
    $"{drive.IsReady} {drive.TotalSize > 0} {drive.AvailableFreeSpace <= drive.TotalSize} {drive.DriveFormat != ""}");
WriteLine($"{DriveInfo.GetDrives().Any(it => it.Name == "/")} {new DriveInfo("/no/such").DriveType}");
Attempt(() => _ = new DriveInfo("/no/such").TotalSize);

NetworkInterface loopback =
    NetworkInterface.GetAllNetworkInterfaces().First(it => it.NetworkInterfaceType == NetworkInterfaceType.Loopback);
var local = loopback.GetIPProperties().UnicastAddresses.First(it => it.Address.Equals(IPAddress.Loopback));
Write($"{loopback.Name} {loopback.GetPhysicalAddress()} {local.IPv4Mask} ");
WriteLine($"{loopback.Supports(NetworkInterfaceComponent.IPv4)}");

static void Attempt(Action action)
{
    try
    {
        action();
        WriteLine("no failure");
    }
    catch (Exception failure)
    {
        WriteLine($"{failure.GetType().Name} {(failure as SocketException)?.SocketErrorCode}");
    }
}

static unsafe void Mappings()
{
    File.WriteAllBytes("data", [.. Enumerable.Range(0, 10_003).Select(index => (byte)index)]);
    using (var file = MemoryMappedFile.CreateFromFile("data"))
    {
        using MemoryMappedViewAccessor whole = file.CreateViewAccessor(), part = file.CreateViewAccessor(5001, 20);
        part.Write(3, 0x1122334455667788);
        whole.Write(10_001, (short)-2);
        whole.WriteArray(8, new[] { 1.5f, 2.5f }, 0, 2);
        whole.Flush();
        WriteLine($"{whole.Capacity} {whole.ReadInt32(5005):X} {whole.ReadSingle(12)} {part.ReadByte(0)}");
        Attempt(() => part.ReadInt64(15));
        using MemoryMappedViewAccessor copy = file.CreateViewAccessor(0, 0, MemoryMappedFileAccess.CopyOnWrite);
        copy.Write(0, -1);
        byte* start = null;
        whole.SafeMemoryMappedViewHandle.AcquirePointer(ref start);
        WriteLine($"{copy.ReadByte(1)} {start[1]} {new Span<byte>(start, 10_003).IndexOf((byte)0x88)}");
        whole.SafeMemoryMappedViewHandle.ReleasePointer();
    }

    WriteLine($"{new FileInfo("data").Length} {Convert.ToHexString(File.ReadAllBytes("data")[^4..])}");
    using var reading = MemoryMappedFile.CreateFromFile("data", FileMode.Open, null, 0, MemoryMappedFileAccess.Read);
    Attempt(() => reading.CreateViewAccessor());
    WriteLine(reading.CreateViewAccessor(10_003, 0, MemoryMappedFileAccess.Read).Capacity);

    using var shared = MemoryMappedFile.CreateNew(null, 100);
    using (var writer = new StreamWriter(shared.CreateViewStream()))
    {
        writer.WriteLine("between views");
    }

    WriteLine(new StreamReader(shared.CreateViewStream()).ReadLine());
}

static async Task Pipes()
{
    string name = Path.GetFullPath("pipe");
    const PipeOptions Options = PipeOptions.Asynchronous | PipeOptions.CurrentUserOnly;
    using var server = new NamedPipeServerStream(name, PipeDirection.InOut, 1, PipeTransmissionMode.Byte, Options);
    using var client = new NamedPipeClientStream(".", name, PipeDirection.InOut, Options);
    await Task.WhenAll(server.WaitForConnectionAsync(), client.ConnectAsync());
    await client.WriteAsync("ping\n"u8.ToArray());
    Write($"{await new StreamReader(server).ReadLineAsync()} ");
    WriteLine($"{server.GetImpersonationUserName() == Environment.UserName}");
    server.Write("pong"u8);
    server.Dispose();
    WriteLine($"{new StreamReader(client).ReadToEnd()} {File.Exists(name)}");
    Attempt(() => new NamedPipeClientStream(name).Connect(0));
}

static void LocalSockets()
{
    static Socket Open() => new(AddressFamily.Unix, SocketType.Stream, ProtocolType.Unspecified);
    var address = new UnixDomainSocketEndPoint(Path.GetFullPath("socket"));
    using Socket listener = Open(), client = Open();
    listener.Bind(address);
    listener.Listen();
    Attempt(() => Open().Bind(address));
    client.Connect(address);
    using Socket accepted = listener.Accept();
    client.Send([7]);
    Write($"{accepted.Receive(new byte[2])} ");
    WriteLine($"{Path.GetFileName(accepted.LocalEndPoint.ToString())} '{accepted.RemoteEndPoint}'");
}

static void Watch()
{
    Directory.CreateDirectory("watched/inner");
    File.WriteAllText("watched/old.txt", "");
    var seen = new BlockingCollection<string>();
    using var watcher = new FileSystemWatcher("watched") { IncludeSubdirectories = true };
    FileSystemEventHandler note = (_, change) => seen.Add($"{change.ChangeType} {change.Name}");
    watcher.Created += note;
    watcher.Changed += note;
    watcher.Deleted += note;
    watcher.Renamed += (_, change) => seen.Add($"Renamed {change.OldName} {change.Name}");
    watcher.EnableRaisingEvents = true;
    Action[] steps =
    [
        () => File.Open("watched/inner/né.txt", FileMode.CreateNew).Dispose(),
        () => File.AppendAllText("watched/old.txt", "more"),
        () => File.Move("watched/old.txt", "watched/new.txt"),
        () => Directory.Move("watched/inner", "watched/moved"),
        () => File.Delete("watched/moved/né.txt"),
        () => Directory.CreateDirectory("watched/made"),
    ];
    foreach (Action step in steps)
    {
        step();
        WriteLine(seen.Take());
    }
}
