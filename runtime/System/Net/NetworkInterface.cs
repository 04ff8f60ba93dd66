extern alias NetworkInformation;
extern alias NetworkPrimitives;

using System.Collections.Generic;
using NetworkInformation::System.Net.NetworkInformation;
using NetworkPrimitives::System.Net;
using NetworkPrimitives::System.Net.NetworkInformation;
using NetworkPrimitives::System.Net.Sockets;

namespace Cil2Jvm.Overlay;

/// <summary>The originals call <c>getifaddrs</c>, and read Linux's <c>/sys</c>.</summary>
[Patch("System.Net.NetworkInformation.NetworkInterfacePal, System.Net.NetworkInformation")]
static class NetworkInterfacesPatch
{
    public static NetworkInterface[] GetAllNetworkInterfaces() => [.. All()];

    public static bool GetIsNetworkAvailable() => All().Exists(it =>
        it.OperationalStatus == OperationalStatus.Up && it.NetworkInterfaceType != NetworkInterfaceType.Loopback);

    public static int get_LoopbackInterfaceIndex() =>
        All().Find(it => it.NetworkInterfaceType == NetworkInterfaceType.Loopback)?.Index
        ?? throw new NetworkInformationException((int)SocketError.NetworkDown);

    public static int get_IPv6LoopbackInterfaceIndex() => get_LoopbackInterfaceIndex();

    static List<HostInterface> All()
    {
        try
        {
            List<HostInterface> found = [];
            for (JEnumeration all = JNetworkInterface.getNetworkInterfaces(); all.hasMoreElements();)
            {
                found.Add(new HostInterface((JNetworkInterface)all.nextElement()));
            }

            found.Sort((left, right) => left.Index - right.Index);
            return found;
        }
        catch (JavaException failure)
        {
            throw new NetworkInformationException(failure.Message);
        }
    }
}

/// <summary>What Java does not know is left to the base class, which throws.</summary>
sealed class HostInterface(JNetworkInterface source) : NetworkInterface
{
    readonly byte[] hardware = source.getHardwareAddress() is { } bytes ? ByteRange.Wrap(bytes) : [];

    public int Index => source.getIndex();

    public override string Id => Name;

    public override string Name => source.getName();

    public override string Description => source.getDisplayName() ?? Name;

    public override bool SupportsMulticast { get; } = source.supportsMulticast();

    public override OperationalStatus OperationalStatus { get; } =
        source.isUp() ? OperationalStatus.Up : OperationalStatus.Down;

    public override NetworkInterfaceType NetworkInterfaceType { get; } =
        source.isLoopback() ? NetworkInterfaceType.Loopback
        : source.getHardwareAddress() != null ? NetworkInterfaceType.Ethernet
        : NetworkInterfaceType.Unknown;

    /// <summary>As on Linux when it is not known.</summary>
    public override long Speed => -1;

    public override bool IsReceiveOnly => false;

    public override PhysicalAddress GetPhysicalAddress() =>
        new(NetworkInterfaceType == NetworkInterfaceType.Loopback ? new byte[6] : [.. hardware]);

    public override IPInterfaceProperties GetIPProperties() => new Addresses(source);

    public override bool Supports(NetworkInterfaceComponent version)
    {
        var family =
            version == NetworkInterfaceComponent.IPv4 ? AddressFamily.InterNetwork : AddressFamily.InterNetworkV6;
        return new List<UnicastIPAddressInformation>(GetIPProperties().UnicastAddresses)
            .Exists(it => it.Address.AddressFamily == family);
    }

    sealed class Addresses(JNetworkInterface source) : IPInterfaceProperties
    {
        public override UnicastIPAddressInformationCollection UnicastAddresses
        {
            get
            {
                (var found, JList all) = (new UnicastIPAddressInformationCollection(), source.getInterfaceAddresses());
                for (int index = 0; index < all.size(); index++)
                {
                    var entry = (JInterfaceAddress)all.get(index);
                    var address = new IPAddress(SocketAddresses.BytesOf(entry.getAddress()));
                    if (address.IsIPv6LinkLocal)
                    {
                        address.ScopeId = source.getIndex();
                    }

                    found.InternalAdd(new UnixUnicastIPAddressInformation(address, entry.getNetworkPrefixLength()));
                }

                return found;
            }
        }

        public override bool IsDnsEnabled => throw Unknown();

        public override string DnsSuffix => throw Unknown();

        public override bool IsDynamicDnsEnabled => throw Unknown();

        public override MulticastIPAddressInformationCollection MulticastAddresses => throw Unknown();

        public override IPAddressInformationCollection AnycastAddresses => throw Unknown();

        public override IPAddressCollection DnsAddresses => throw Unknown();

        public override GatewayIPAddressInformationCollection GatewayAddresses => throw Unknown();

        public override IPAddressCollection DhcpServerAddresses => throw Unknown();

        public override IPAddressCollection WinsServersAddresses => throw Unknown();

        public override IPv4InterfaceProperties GetIPv4Properties() => throw Unknown();

        public override IPv6InterfaceProperties GetIPv6Properties() => throw Unknown();

        static Exception Unknown() =>
            new PlatformNotSupportedException("The JVM knows only the unicast addresses of a network interface.");
    }
}
