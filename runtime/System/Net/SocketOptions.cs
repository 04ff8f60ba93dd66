extern alias NetworkPrimitives;
extern alias SocketsLibrary;

using System.Runtime.InteropServices;
using System.Threading;
using NetworkPrimitives::System.Net.Sockets;
using SocketsLibrary::System.Net.Sockets;
using static Cil2Jvm.Overlay.SocketFunctionsPatch;
using static Interop.Error;
using Error = SocketsLibrary::Interop.Error;
using Native = SocketsLibrary::Interop.Sys;

namespace Cil2Jvm.Overlay;

/// <summary>The options that Java's channels have. The others fail as they do on a system without them.</summary>
[Patch("Interop+Sys, System.Net.Sockets")]
static unsafe class SocketOptionsPatch
{
    public static Error GetSockOpt(
        SafeHandle handle, SocketOptionLevel level, SocketOptionName name, byte* value, int* length) =>
        GetSockOpt(handle.DangerousGetHandle(), level, name, value, length);

    public static Error GetSockOpt(
        nint descriptor, SocketOptionLevel level, SocketOptionName name, byte* value, int* length)
    {
        int? found = null;
        Error error = *length < sizeof(int)
            ? (Error)EINVAL
            : Call(descriptor, socket => (found = Get(socket, level, name)) == null ? ENOPROTOOPT : SUCCESS);
        if (found != null)
        {
            (*(int*)value, *length) = (found.Value, sizeof(int));
        }

        return error;
    }

    public static Error SetSockOpt(
        SafeHandle handle, SocketOptionLevel level, SocketOptionName name, byte* value, int length) =>
        SetSockOpt(handle.DangerousGetHandle(), level, name, value, length);

    public static Error SetSockOpt(
        nint descriptor, SocketOptionLevel level, SocketOptionName name, byte* value, int length) =>
        length >= sizeof(int) && *(int*)value is var number
            ? Call(descriptor, socket => Set(socket, level, name, number))
            : (Error)EINVAL;

    public static Error GetLingerOption(SafeHandle handle, Native.LingerOption* option)
    {
        int seconds = -1;
        Error error = Do(handle, socket => seconds =
            socket.Channel is JSocketChannel ? NumberOf(socket.Network.getOption(JSocketOptions.SO_LINGER)) : -1);
        *option = new Native.LingerOption { OnOff = seconds < 0 ? 0 : 1, Seconds = Math.Max(seconds, 0) };
        return error;
    }

    public static Error SetLingerOption(SafeHandle handle, Native.LingerOption* option) =>
        SetLingerOption(handle.DangerousGetHandle(), option);

    public static Error SetLingerOption(nint descriptor, Native.LingerOption* option)
    {
        int seconds = option->OnOff == 0 ? -1 : option->Seconds;
        return Call(descriptor, socket => socket.Channel is JSocketChannel ? SetLinger(socket, seconds) : SUCCESS);
    }

    public static Error SetReceiveTimeout(SafeHandle handle, int milliseconds) =>
        Do(handle, socket => socket.ReceiveTimeout = milliseconds > 0 ? milliseconds : Timeout.Infinite);

    public static Error SetSendTimeout(SafeHandle handle, int milliseconds) =>
        Do(handle, socket => socket.SendTimeout = milliseconds > 0 ? milliseconds : Timeout.Infinite);

    public static Error GetSocketType(SafeSocketHandle handle, out AddressFamily family, out SocketType type,
        out ProtocolType protocol, out bool isListening)
    {
        var socket = Handles.Find(handle.DangerousGetHandle()) as JavaSocket;
        (family, isListening) = (socket?.Family ?? default, socket?.Channel is JServerSocketChannel);
        (type, protocol) = socket?.Channel is JDatagramChannel
            ? (SocketType.Dgram, ProtocolType.Udp)
            : (SocketType.Stream, ProtocolType.Tcp);
        protocol = family == AddressFamily.Unix ? default : protocol;
        return (Error)(socket == null ? ENOTSOCK : SUCCESS);
    }

    public static int FStat(SafeHandle handle, out Native.FileStatus status)
    {
        const int SocketFile = 0xC000;
        status = new Native.FileStatus { Mode = SocketFile };
        return Handles.Find(handle.DangerousGetHandle()) is JavaSocket ? 0 : SystemErrors.Fail(EBADF);
    }

    public static Error GetRawSockOpt(SafeHandle handle, int level, int name, byte* value, int* length) =>
        (Error)ENOPROTOOPT;

    public static Error SetRawSockOpt(SafeHandle handle, int level, int name, byte* value, int length) =>
        (Error)ENOPROTOOPT;

    public static Error GetIPv4MulticastOption(
        SafeHandle handle, Native.MulticastOption kind, Native.IPv4MulticastOption* option) => (Error)ENOPROTOOPT;

    public static Error SetIPv4MulticastOption(
        SafeHandle handle, Native.MulticastOption kind, Native.IPv4MulticastOption* option) => (Error)ENOPROTOOPT;

    public static Error GetIPv6MulticastOption(
        SafeHandle handle, Native.MulticastOption kind, Native.IPv6MulticastOption* option) => (Error)ENOPROTOOPT;

    public static Error SetIPv6MulticastOption(
        SafeHandle handle, Native.MulticastOption kind, Native.IPv6MulticastOption* option) => (Error)ENOPROTOOPT;

    public static int GetControlMessageBufferSize(int isVersion4, int isVersion6) => 0;

    public static int PlatformSupportsDualModeIPv4PacketInfo() => 1;

    public static bool TryGetIPPacketInformation(
        Native.MessageHeader* message, bool isVersion4, Native.IPPacketInformation* information) => false;

    internal static Interop.Error SetLinger(JavaSocket socket, int seconds)
    {
        socket.Network.setOption(JSocketOptions.SO_LINGER, JInteger.valueOf(seconds));
        return SUCCESS;
    }

    static int? Get(JavaSocket socket, SocketOptionLevel level, SocketOptionName name) => (level, name) switch
    {
        (SocketOptionLevel.IPv6, SocketOptionName.IPv6Only) => socket.IsVersion6Only ? 1 : 0,
        (SocketOptionLevel.Socket, SocketOptionName.Type) =>
            (int)(socket.Channel is JDatagramChannel ? SocketType.Dgram : SocketType.Stream),
        (SocketOptionLevel.Socket, SocketOptionName.AcceptConnection) =>
            socket.Channel is JServerSocketChannel ? 1 : 0,
        (SocketOptionLevel.Socket, SocketOptionName.ExclusiveAddressUse) =>
            1 - Get(socket, level, SocketOptionName.ReuseAddress),
        _ =>
            Find(level, name) is not { } option
                ? null
                : socket.Network.supportedOptions().contains(option) ? NumberOf(socket.Network.getOption(option)) : 0,
    };

    static Interop.Error Set(JavaSocket socket, SocketOptionLevel level, SocketOptionName name, int value)
    {
        switch (level, name)
        {
            case (SocketOptionLevel.IPv6, SocketOptionName.IPv6Only):
                socket.IsVersion6Only = value != 0;
                return SUCCESS;
            case (SocketOptionLevel.Socket, SocketOptionName.ExclusiveAddressUse):
                return Set(socket, level, SocketOptionName.ReuseAddress, value == 0 ? 1 : 0);
        }

        JSocketOption? option = Find(level, name);
        if (option != null && socket.Network.supportedOptions().contains(option))
        {
            bool isSize = option == JSocketOptions.SO_SNDBUF || option == JSocketOptions.SO_RCVBUF;
            socket.Network.setOption(option, isSize ? JInteger.valueOf(value) : JBoolean.valueOf(value != 0));
        }

        return option == null ? ENOPROTOOPT : SUCCESS;
    }

    static JSocketOption? Find(SocketOptionLevel level, SocketOptionName name) => (level, name) switch
    {
        (SocketOptionLevel.Tcp, SocketOptionName.NoDelay) => JSocketOptions.TCP_NODELAY,
        (SocketOptionLevel.Socket, SocketOptionName.Broadcast) => JSocketOptions.SO_BROADCAST,
        (SocketOptionLevel.Socket, SocketOptionName.KeepAlive) => JSocketOptions.SO_KEEPALIVE,
        (SocketOptionLevel.Socket, SocketOptionName.ReceiveBuffer) => JSocketOptions.SO_RCVBUF,
        (SocketOptionLevel.Socket, SocketOptionName.ReuseAddress) => JSocketOptions.SO_REUSEADDR,
        (SocketOptionLevel.Socket, SocketOptionName.SendBuffer) => JSocketOptions.SO_SNDBUF,
        _ => null,
    };

    static int NumberOf(object value) =>
        value is JBoolean flag ? flag.booleanValue() ? 1 : 0 : (int)Jvm.As<JNumber>(value).longValue();
}

/// <summary>The original tries a datagram socket, which Java does not have for Unix domains.</summary>
[Patch("System.Net.SocketProtocolSupportPal, System.Net.Sockets")]
static class SocketFamiliesPatch
{
    public static bool IsSupported(AddressFamily family) => ProtocolSupportPatch.IsSupported(family);
}
