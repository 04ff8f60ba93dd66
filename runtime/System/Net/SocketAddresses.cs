extern alias NetworkPrimitives;
extern alias SocketsLibrary;

using System.Buffers.Binary;
using System.Text;
using NetworkPrimitives::System.Net.Sockets;
using PrimitivesError = NetworkPrimitives::Interop.Error;
using SocketsError = SocketsLibrary::Interop.Error;

namespace Cil2Jvm.Overlay;

/// <summary>
/// Linux's <c>sockaddr_in</c> and <c>sockaddr_in6</c>, which the class library builds through System.Native.
/// </summary>
[Patch("Interop+Sys, System.Net.Primitives")]
static unsafe class SocketAddresses
{
    internal const int LargestSize = 128;

    const int Version4Size = 16, Version6Size = 28, LocalSize = 110;
    const int PathOffset = 2, PortOffset = 2, Version4Offset = 4, Version6Offset = 8, ScopeOffset = 24;
    const short Version6Family = 10;

    public static PrimitivesError ConvertErrorPlatformToPal(int number) =>
        (PrimitivesError)SystemErrors.ErrorOf(number);

    public static int ConvertErrorPalToPlatform(PrimitivesError error) => SystemErrors.NumberOf((Interop.Error)error);

    public static string StrError(int number) => SystemErrors.TextOf(number);

    public static uint InterfaceNameToIndex(ReadOnlySpan<byte> name) =>
        (uint)(JNetworkInterface.getByName(Encoding.UTF8.GetString(name).TrimEnd('\0'))?.getIndex() ?? 0);

    public static PrimitivesError GetSocketAddressSizes(int* version4, int* version6, int* local, int* largest) =>
        Done((*version4, *version6, *local, *largest) = (Version4Size, Version6Size, LocalSize, LargestSize));

    public static PrimitivesError GetAddressFamily(byte* address, int length, int* family) =>
        Done(*family = *(short*)address == Version6Family ? (int)AddressFamily.InterNetworkV6 : *(short*)address);

    public static PrimitivesError SetAddressFamily(byte* address, int length, int family) =>
        Done(*(short*)address = family == (int)AddressFamily.InterNetworkV6 ? Version6Family : (short)family);

    public static PrimitivesError GetPort(byte* address, int length, ushort* port) =>
        Done(*port = BinaryPrimitives.ReverseEndianness(*(ushort*)(address + PortOffset)));

    public static PrimitivesError SetPort(byte* address, int length, ushort port) =>
        Done(*(ushort*)(address + PortOffset) = BinaryPrimitives.ReverseEndianness(port));

    public static PrimitivesError GetIPv4Address(byte* address, int length, uint* host) =>
        Done(*host = *(uint*)(address + Version4Offset));

    public static PrimitivesError SetIPv4Address(byte* address, int length, uint host) =>
        Done(*(uint*)(address + Version4Offset) = host);

    public static PrimitivesError GetIPv6Address(byte* address, int length, byte* host, int hostLength, uint* scope) =>
        Done((*(Guid*)host, *scope) = (*(Guid*)(address + Version6Offset), *(uint*)(address + ScopeOffset)));

    public static PrimitivesError SetIPv6Address(byte* address, int length, byte* host, int hostLength, uint scope) =>
        Done((*(Guid*)(address + Version6Offset), *(uint*)(address + ScopeOffset)) = (*(Guid*)host, scope));

    internal static JSocketAddress ToJava(ReadOnlySpan<byte> address)
    {
        if (BinaryPrimitives.ReadInt16LittleEndian(address) == (short)AddressFamily.Unix)
        {
            string path = Encoding.UTF8.GetString(address[PathOffset..]).Split('\0')[0];
            return path != ""
                ? JLocalAddress.of(HostPaths.Resolve(path))
                : throw new PlatformNotSupportedException(
                    "On the JVM, a Unix domain socket cannot have an abstract name.");
        }

        bool isVersion6 = BinaryPrimitives.ReadInt16LittleEndian(address) == Version6Family;
        JavaArray<sbyte> host = StandardStream.Bytes(
            (isVersion6 ? address[Version6Offset..ScopeOffset] : address[Version4Offset..Version6Offset]).ToArray());
        int scope = isVersion6 ? BinaryPrimitives.ReadInt32LittleEndian(address[ScopeOffset..]) : 0;
        return new JInetSocketAddress(scope == 0
            ? JInetAddress.getByAddress(host)
            : JInet6Address.getByAddress(null, host, scope),
                BinaryPrimitives.ReadUInt16BigEndian(address[PortOffset..]));
    }

    /// <summary>Writes as much as fits, and returns the whole length. No address is the unspecified one.</summary>
    internal static int FromJava(JSocketAddress? source, AddressFamily family, Span<byte> destination)
    {
        Span<byte> address = family == AddressFamily.Unix
            ? LocalBytes(source as JLocalAddress)
            : InternetBytes(source, family == AddressFamily.InterNetworkV6);
        address[..Math.Min(address.Length, destination.Length)].CopyTo(destination);
        return address.Length;
    }

    static byte[] LocalBytes(JLocalAddress? source)
    {
        byte[] path = Encoding.UTF8.GetBytes(source == null ? "" : HostPaths.FromJava(source.getPath()));
        return path.Length == 0 ? [(byte)AddressFamily.Unix, 0] : [(byte)AddressFamily.Unix, 0, .. path, 0];
    }

    static Span<byte> InternetBytes(JSocketAddress? source, bool isVersion6)
    {
        Span<byte> address = new byte[isVersion6 ? Version6Size : Version4Size];
        BinaryPrimitives.WriteInt16LittleEndian(
            address, isVersion6 ? Version6Family : (short)AddressFamily.InterNetwork);
        if (source is JInetSocketAddress known)
        {
            ReadOnlySpan<byte> host = BytesOf(known.getAddress());
            BinaryPrimitives.WriteUInt16BigEndian(address[PortOffset..], (ushort)known.getPort());
            host.CopyTo(address[(isVersion6 ? ScopeOffset - host.Length : Version4Offset)..]);
            if (isVersion6 && known.getAddress() is JInet6Address scoped)
            {
                BinaryPrimitives.WriteInt32LittleEndian(address[ScopeOffset..], scoped.getScopeId());
            }
            else if (isVersion6)
            {
                // Java shows an IPv4-mapped address as IPv4.
                address.Slice(ScopeOffset - 6, 2).Fill(0xFF);
            }
        }

        return address;
    }

    internal static ReadOnlySpan<byte> BytesOf(JInetAddress address)
    {
        JavaArray<sbyte> bytes = address.getAddress();
        return new(ref Jvm.At<byte>(bytes, 0), bytes.Length);
    }

    static PrimitivesError Done<T>(T assigned) => PrimitivesError.SUCCESS;
}

/// <summary>The sockets assembly has its own copy of the same declarations.</summary>
[Patch("Interop+Sys, System.Net.Sockets")]
static unsafe class SocketAddressCopies
{
    public static SocketsError ConvertErrorPlatformToPal(int number) => (SocketsError)SystemErrors.ErrorOf(number);

    public static int ConvertErrorPalToPlatform(SocketsError error) => SystemErrors.NumberOf((Interop.Error)error);

    public static string StrError(int number) => SystemErrors.TextOf(number);

    public static int GetMaximumAddressSize() => SocketAddresses.LargestSize;

    public static void GetDomainSocketSizes(int* pathOffset, int* pathSize, int* addressSize) =>
        (*pathOffset, *pathSize, *addressSize) = (2, 108, 110);

    public static SocketsError GetSocketAddressSizes(int* version4, int* version6, int* local, int* largest) =>
        (SocketsError)SocketAddresses.GetSocketAddressSizes(version4, version6, local, largest);

    public static SocketsError GetAddressFamily(byte* address, int length, int* family) =>
        (SocketsError)SocketAddresses.GetAddressFamily(address, length, family);

    public static SocketsError SetAddressFamily(byte* address, int length, int family) =>
        (SocketsError)SocketAddresses.SetAddressFamily(address, length, family);

    public static SocketsError GetPort(byte* address, int length, ushort* port) =>
        (SocketsError)SocketAddresses.GetPort(address, length, port);

    public static SocketsError SetPort(byte* address, int length, ushort port) =>
        (SocketsError)SocketAddresses.SetPort(address, length, port);

    public static SocketsError GetIPv4Address(byte* address, int length, uint* host) =>
        (SocketsError)SocketAddresses.GetIPv4Address(address, length, host);

    public static SocketsError SetIPv4Address(byte* address, int length, uint host) =>
        (SocketsError)SocketAddresses.SetIPv4Address(address, length, host);

    public static SocketsError GetIPv6Address(byte* address, int length, byte* host, int hostLength, uint* scope) =>
        (SocketsError)SocketAddresses.GetIPv6Address(address, length, host, hostLength, scope);

    public static SocketsError SetIPv6Address(byte* address, int length, byte* host, int hostLength, uint scope) =>
        (SocketsError)SocketAddresses.SetIPv6Address(address, length, host, hostLength, scope);
}
