extern alias NetworkPrimitives;

using System.Threading;
using NetworkPrimitives::System.Net.Sockets;
using static Interop.Error;

namespace Cil2Jvm.Overlay;

/// <summary>
/// What a socket's descriptor stands for: a channel that never blocks. Callers lock it, and catch Java's exceptions.
/// </summary>
/// <remarks>
/// Java cannot peek, or ask whether a channel is ready without a selector, so this reads and accepts ahead.
/// </remarks>
sealed class JavaSocket(JSelectableChannel channel, AddressFamily family)
{
    const int LargestDatagram = 1 << 16;

    /// <summary>The system caps it.</summary>
    const int LongestBacklog = 4096;

    public readonly AddressFamily Family = family;
    public JSelectableChannel Channel = channel.configureBlocking(false);
    public bool Blocks = true;
    public bool IsVersion6Only = true;
    public int ReceiveTimeout = Timeout.Infinite;
    public int SendTimeout = Timeout.Infinite;

    /// <summary>Gets the selector's operations that have become possible.</summary>
    public Action<int>? Listener;

    /// <summary>What <c>SO_ERROR</c> would hold.</summary>
    Interop.Error failure;
    JByteBuffer? ahead;
    JSocketAddress? sender;
    JSocketChannel? accepted;
    bool hasEnded;
    bool isSendingOver;
    bool isAborted;
    volatile bool isFull;

    public JNetworkChannel Network => Jvm.As<JNetworkChannel>(Channel);

    public JSocketAddress? Peer => Channel is JSocketChannel stream
        ? stream.isConnected() ? stream.getRemoteAddress() : null
        : (Channel as JDatagramChannel)?.getRemoteAddress();

    public int Available =>
        Channel is not JServerSocketChannel && (Peer != null || Channel is JDatagramChannel) && CanRead()
            ? ahead?.remaining() ?? 0
            : 0;

    public bool HasFailed => failure != SUCCESS;

    public static JProtocolFamily? FamilyOf(AddressFamily family) => family switch
    {
        AddressFamily.InterNetwork => JStandardProtocolFamily.INET,
        AddressFamily.InterNetworkV6 => JStandardProtocolFamily.INET6,
        AddressFamily.Unix => JStandardProtocolFamily.UNIX,
        _ => null,
    };

    public void Notice(int operations)
    {
        if ((operations & JSelectionKey.Write) != 0)
        {
            isFull = false;
        }

        Listener?.Invoke(operations);
    }

    public Interop.Error TakeFailure()
    {
        (Interop.Error taken, failure) = (failure, SUCCESS);
        return taken;
    }

    /// <summary>
    /// A path cannot be bound twice, so a Unix domain socket listens from now on; see <see cref="Listen"/>.
    /// </summary>
    public void Bind(JSocketAddress address)
    {
        if (Family == AddressFamily.Unix && Channel is JSocketChannel stream && !stream.isConnected())
        {
            Serve(address, LongestBacklog);
            stream.close();
            return;
        }

        if (Channel is JSocketChannel)
        {
            Network.setOption(JSocketOptions.SO_REUSEADDR, JBoolean.valueOf(true));
        }

        Network.bind(address);
    }

    /// <summary>
    /// Java decides when it creates a socket whether it listens, so this changes the channel for another.
    /// </summary>
    public Interop.Error Listen(int backlog)
    {
        if (Channel is not JSocketChannel stream || stream.isConnected())
        {
            return Channel is JServerSocketChannel ? SUCCESS : Channel is JDatagramChannel ? ENOTSUP : EINVAL;
        }

        JSocketAddress? address = Network.getLocalAddress();
        stream.close();
        Serve(address, Math.Max(backlog, 1));
        return SUCCESS;
    }

    public Interop.Error Accept(out JavaSocket? client)
    {
        client = null;
        if (Channel is not JServerSocketChannel || isAborted)
        {
            return EINVAL;
        }

        if (!CanRead())
        {
            return EAGAIN;
        }

        (client, accepted) = (accepted == null ? null : new JavaSocket(accepted, Family), null);
        return client == null ? TakeFailure() : SUCCESS;
    }

    public Interop.Error Connect(JSocketAddress address)
    {
        if (Channel is JDatagramChannel datagrams)
        {
            datagrams.disconnect().connect(address);
            return SUCCESS;
        }

        try
        {
            return Channel is not JSocketChannel stream
                ? EISCONN
                : stream.connect(address) ? SUCCESS : Watch(JSelectionKey.Connect, EINPROGRESS);
        }
        catch (JavaException)
        {
            Reopen();
            throw;
        }
    }

    /// <summary>
    /// Whether a write would not block, which is also how a connection is seen to have been made or refused.
    /// </summary>
    public bool CanWrite()
    {
        try
        {
            if (!isAborted && Channel is JSocketChannel stream && stream.isConnectionPending()
                && !stream.finishConnect())
            {
                SocketSelector.Watch(this, Channel, JSelectionKey.Connect);
                return false;
            }
        }
        catch (JavaException refused)
        {
            failure = SystemErrors.Classify(refused.Thrown);
            Reopen();
        }

        return isAborted || !isFull && Channel is not JServerSocketChannel;
    }

    public bool CanRead()
    {
        try
        {
            if (isAborted || hasEnded || HasFailed || accepted != null || sender != null || ahead?.remaining() > 0
                || ReadAhead())
            {
                return true;
            }

            SocketSelector.Watch(
                this, Channel, Channel is JServerSocketChannel ? JSelectionKey.Accept : JSelectionKey.Read);
            return false;
        }
        catch (JavaException broken)
        {
            failure = SystemErrors.Classify(broken.Thrown);
            hasEnded = failure == ECONNRESET;
            return true;
        }
    }

    /// <summary>
    /// Takes up to <paramref name="count"/> bytes, or one datagram. They are valid until the next call.
    /// </summary>
    public Interop.Error Receive(
        int count, bool peeks, out ReadOnlySpan<byte> data, out JSocketAddress? source, out bool isTruncated)
    {
        data = default;
        (source, isTruncated) = (null, false);
        if (!CanRead())
        {
            return EAGAIN;
        }

        if (ahead == null || ahead.remaining() == 0 && sender == null)
        {
            return Channel is JServerSocketChannel ? ENOTCONN : TakeFailure();
        }

        data = new ReadOnlySpan<byte>(
            ref Jvm.At<byte>(ahead.array(), ahead.position()), Math.Min(count, ahead.remaining()));
        (source, isTruncated) = (sender, sender != null && count < ahead.remaining());
        if (!peeks)
        {
            ahead.position(sender == null ? ahead.position() + data.Length : ahead.limit());
            sender = null;
        }

        return SUCCESS;
    }

    public Interop.Error Send(JByteBuffer data, JSocketAddress? target, out int sent)
    {
        sent = 0;
        int wanted = data.remaining();
        if (isSendingOver || isAborted || Channel is JServerSocketChannel)
        {
            return EPIPE;
        }

        if (Channel is JDatagramChannel && (target ??= Peer) == null)
        {
            return EDESTADDRREQ;
        }

        // Java would drop it without a word.
        if (Channel is JDatagramChannel && wanted == 0 && Peer != null)
        {
            return ENOTSUP;
        }

        sent = Channel is JDatagramChannel datagrams
            ? datagrams.send(data, target!)
            : Jvm.As<JSocketChannel>(Channel).write(data);
        isFull = sent == 0 && wanted > 0;
        return isFull ? Watch(JSelectionKey.Write, EAGAIN) : SUCCESS;
    }

    public Interop.Error Shutdown(bool receiving, bool sending)
    {
        if (Channel is not JSocketChannel stream || !stream.isConnected())
        {
            Abort();
            return ENOTCONN;
        }

        if (receiving)
        {
            stream.shutdownInput();
        }

        if (isSendingOver |= sending)
        {
            stream.shutdownOutput();
        }

        return SUCCESS;
    }

    /// <summary>Ends the waits of other threads, so that the socket can be closed.</summary>
    public void Abort()
    {
        isAborted = true;
        SocketSelector.WakeWaiters();
    }

    public void Close()
    {
        (isAborted, Listener) = (true, null);
        accepted?.close();
        Channel.close();
    }

    void Serve(JSocketAddress? address, int backlog)
    {
        JServerSocketChannel server = JServerSocketChannel.open(FamilyOf(Family)!);
        try
        {
            Channel = server.bind(address, backlog).configureBlocking(false);
        }
        catch (JavaException)
        {
            server.close();
            Reopen();
            throw;
        }
    }

    bool ReadAhead()
    {
        if (Channel is JServerSocketChannel server)
        {
            return (accepted = server.accept()) != null;
        }

        if (Channel is JSocketChannel connecting && connecting.isConnectionPending() && (!CanWrite() || HasFailed))
        {
            return HasFailed;
        }

        ahead = (ahead ?? JByteBuffer.allocate(Channel is JDatagramChannel ? LargestDatagram : LargestDatagram / 2))
            .clear();
        try
        {
            return Channel is JDatagramChannel datagrams
                ? (sender = datagrams.receive(ahead)) != null
                : Jvm.As<JSocketChannel>(Channel).read(ahead) is var count && ((hasEnded = count < 0) || count > 0);
        }
        finally
        {
            ahead.flip();
        }
    }

    /// <summary>Java closes a socket that fails to connect, and the class library goes on using it.</summary>
    void Reopen() =>
        Channel = Channel.isOpen() ? Channel : JSocketChannel.open(FamilyOf(Family)!).configureBlocking(false);

    Interop.Error Watch(int operation, Interop.Error result)
    {
        SocketSelector.Watch(this, Channel, operation);
        return result;
    }
}
