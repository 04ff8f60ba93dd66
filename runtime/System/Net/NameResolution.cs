extern alias NetworkPrimitives;
extern alias SocketsLibrary;

using System.Collections.Generic;
using NetworkPrimitives::System.Net;
using NetworkPrimitives::System.Net.Sockets;
using SocketType = SocketsLibrary::System.Net.Sockets.SocketType;

namespace Cil2Jvm.Overlay;

/// <summary>The originals call <c>getaddrinfo</c> and its relatives.</summary>
[Patch("System.Net.NameResolutionPal, System.Net.NameResolution")]
static class NameResolutionPatch
{
    const int NoSuchName = 5;

    public static string GetHostName() => Interop.Sys.GetHostName();

    public static SocketError TryGetAddrInfo(
        string name, bool justAddresses, AddressFamily family, out string? hostName, out string[] aliases,
            out IPAddress[] addresses, out int nativeError)
    {
        var matching = new List<IPAddress>();
        (hostName, aliases) = (name == "" ? GetHostName() : name, []);
        try
        {
            JavaArray<JInetAddress> found = JInetAddress.getAllByName(hostName);
            for (int index = 0; index < found.Length; index++)
            {
                matching.Add(new IPAddress(SocketAddresses.BytesOf(found[index])));
            }
        }
        catch (JIOException)
        {
            // Java does not say why a name is unknown.
        }

        addresses = matching.FindAll(address => family == AddressFamily.Unspecified || address.AddressFamily == family)
            .ToArray();
        nativeError = addresses.Length == 0 ? NoSuchName : 0;
        return addresses.Length == 0 ? SocketError.HostNotFound : SocketError.Success;
    }

    public static string? TryGetNameInfo(IPAddress address, out SocketError error, out int nativeError)
    {
        JInetAddress host = JInetAddress.getByAddress(StandardStream.Bytes(address.GetAddressBytes()));
        string? name = host.getCanonicalHostName() is var found && found != host.getHostAddress() ? found : null;
        (error, nativeError) = name == null ? (SocketError.HostNotFound, NoSuchName) : (SocketError.Success, 0);
        return name;
    }
}

[Patch("System.Net.SocketProtocolSupportPal, System.Net.NameResolution")]
static unsafe class ProtocolSupportPatch
{
    public static bool IsSupported(AddressFamily family)
    {
        nint descriptor;
        return SocketFunctionsPatch.Socket((int)family, (int)SocketType.Stream, 0, &descriptor) == 0
            && SocketFunctionsPatch.Close(descriptor) == 0;
    }
}
