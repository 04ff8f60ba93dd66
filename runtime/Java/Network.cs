namespace Java;

[JavaClass("java/net/InetAddress")]
class JInetAddress
{
    public static extern JavaArray<JInetAddress> getAllByName(string host);
    public static extern JInetAddress getByAddress(JavaArray<sbyte> address);
    public static extern JInetAddress getLocalHost();
    public extern JavaArray<sbyte> getAddress();
    public extern string getCanonicalHostName();
    public extern string getHostAddress();
    public extern string getHostName();
}

[JavaClass("java/net/Inet6Address")]
sealed class JInet6Address : JInetAddress
{
    public static extern JInet6Address getByAddress(string? host, JavaArray<sbyte> address, int scope);
    public extern int getScopeId();
}

[JavaClass("java/net/SocketAddress")]
class JSocketAddress;

[JavaClass("java/net/InetSocketAddress")]
sealed class JInetSocketAddress : JSocketAddress
{
    public extern JInetSocketAddress(JInetAddress address, int port);
    public extern JInetAddress getAddress();
    public extern int getPort();
}

[JavaClass("java/net/NetworkInterface")]
sealed class JNetworkInterface
{
    public static extern JNetworkInterface? getByName(string name);
    public static extern JEnumeration getNetworkInterfaces();
    public extern string? getDisplayName();
    public extern JavaArray<sbyte>? getHardwareAddress();
    public extern int getIndex();
    public extern JList getInterfaceAddresses();
    public extern string getName();
    public extern bool isLoopback();
    public extern bool isUp();
    public extern bool supportsMulticast();
}

[JavaClass("java/net/ProtocolFamily")]
interface JProtocolFamily;

[JavaClass("java/net/StandardProtocolFamily")]
sealed class JStandardProtocolFamily : JProtocolFamily
{
    public static extern JStandardProtocolFamily INET { get; }
    public static extern JStandardProtocolFamily INET6 { get; }
    public static extern JStandardProtocolFamily UNIX { get; }
}

[JavaClass("java/net/SocketOption")]
interface JSocketOption;

[JavaClass("java/net/StandardSocketOptions")]
static class JSocketOptions
{
    public static extern JSocketOption SO_BROADCAST { get; }
    public static extern JSocketOption SO_KEEPALIVE { get; }
    public static extern JSocketOption SO_LINGER { get; }
    public static extern JSocketOption SO_RCVBUF { get; }
    public static extern JSocketOption SO_REUSEADDR { get; }
    public static extern JSocketOption SO_SNDBUF { get; }
    public static extern JSocketOption TCP_NODELAY { get; }
}

[JavaClass("java/nio/channels/NetworkChannel")]
interface JNetworkChannel
{
    JNetworkChannel bind(JSocketAddress address);
    JSocketAddress? getLocalAddress();
    object getOption(JSocketOption option);
    JNetworkChannel setOption(JSocketOption option, object value);
    JSet supportedOptions();
}

[JavaClass("java/nio/channels/SelectableChannel")]
class JSelectableChannel
{
    public extern void close();
    public extern JSelectableChannel configureBlocking(bool blocks);
    public extern bool isOpen();
    public extern bool isRegistered();
    public extern JSelectionKey? keyFor(JSelector selector);
    public extern JSelectionKey register(JSelector selector, int operations, object attachment);
}

[JavaClass("java/nio/channels/SocketChannel")]
sealed class JSocketChannel : JSelectableChannel
{
    public static extern JSocketChannel open(JProtocolFamily family);
    public extern bool connect(JSocketAddress address);
    public extern bool finishConnect();
    public extern JSocketAddress? getRemoteAddress();
    public extern bool isConnected();
    public extern bool isConnectionPending();
    public extern int read(JByteBuffer buffer);
    public extern JSocketChannel shutdownInput();
    public extern JSocketChannel shutdownOutput();
    public extern int write(JByteBuffer buffer);
}

[JavaClass("java/nio/channels/ServerSocketChannel")]
sealed class JServerSocketChannel : JSelectableChannel
{
    public static extern JServerSocketChannel open(JProtocolFamily family);
    public extern JSocketChannel? accept();
    public extern JServerSocketChannel bind(JSocketAddress? address, int backlog);
}

[JavaClass("java/nio/channels/DatagramChannel")]
sealed class JDatagramChannel : JSelectableChannel
{
    public static extern JDatagramChannel open(JProtocolFamily family);
    public extern JDatagramChannel connect(JSocketAddress address);
    public extern JDatagramChannel disconnect();
    public extern JSocketAddress? getRemoteAddress();
    public extern JSocketAddress? receive(JByteBuffer buffer);
    public extern int send(JByteBuffer buffer, JSocketAddress target);
}

[JavaClass("java/nio/channels/Selector")]
sealed class JSelector
{
    public static extern JSelector open();
    public extern int select();
    public extern JSet selectedKeys();
    public extern JSelector wakeup();
}

[JavaClass("java/nio/channels/SelectionKey")]
sealed class JSelectionKey
{
    public const int Read = 1;
    public const int Write = 4;
    public const int Connect = 8;
    public const int Accept = 16;

    public extern object attachment();
    public extern int interestOpsAnd(int operations);
    public extern int interestOpsOr(int operations);
    public extern int readyOps();
}

[JavaClass("java/net/InterfaceAddress")]
sealed class JInterfaceAddress
{
    public extern JInetAddress getAddress();
    public extern short getNetworkPrefixLength();
}

[JavaClass("java/net/UnixDomainSocketAddress")]
sealed class JLocalAddress : JSocketAddress
{
    public static extern JLocalAddress of(JPath path);
    public extern JPath getPath();
}

[JavaClass("jdk/net/ExtendedSocketOptions")]
static class JExtendedSocketOptions
{
    public static extern JSocketOption SO_PEERCRED { get; }
}

[JavaClass("jdk/net/UnixDomainPrincipal")]
sealed class JPeerPrincipal
{
    public extern JUserPrincipal user();
}

[JavaClass("java/nio/file/attribute/UserPrincipal")]
interface JUserPrincipal
{
    string getName();
}
