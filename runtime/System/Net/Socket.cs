extern alias NetworkPrimitives;
extern alias SocketsLibrary;

using System.Runtime.InteropServices;
using System.Threading;
using NetworkPrimitives::System.Net.Sockets;
using SocketsLibrary::System.Net.Sockets;
using static Interop.Error;
using Error = SocketsLibrary::Interop.Error;
using Native = SocketsLibrary::Interop;

namespace Cil2Jvm.Overlay;

/// <summary>
/// The system calls for sockets; see <see cref="JavaSocket"/>. All of .NET's own logic above them stays.
/// </summary>
[Patch("Interop+Sys, System.Net.Sockets")]
static unsafe class SocketFunctionsPatch
{
    /// <summary>
    /// Java copies what it sends through native memory of the same size, however little the socket takes.
    /// </summary>
    const int MaxSend = 1 << 18;

    public static Error Socket(int family, int type, int protocol, nint* descriptor)
    {
        *descriptor = -1;
        bool isLocal = family == (int)AddressFamily.Unix, isStream = type == (int)SocketType.Stream;
        if (JavaSocket.FamilyOf((AddressFamily)family) is not { } version)
        {
            return (Error)EAFNOSUPPORT;
        }

        if (!isStream && (isLocal || type != (int)SocketType.Dgram)
            || protocol != 0 && (isLocal || protocol != (int)(isStream ? ProtocolType.Tcp : ProtocolType.Udp)))
        {
            return (Error)EPROTONOSUPPORT;
        }

        try
        {
            JSelectableChannel channel = isStream ? JSocketChannel.open(version) : JDatagramChannel.open(version);
            *descriptor = Handles.Add(new JavaSocket(channel, (AddressFamily)family));
            return (Error)SUCCESS;
        }
        catch (JavaException failure)
        {
            return (Error)(SystemErrors.Classify(failure.Thrown) is not ENOTSUP and var error ? error : EAFNOSUPPORT);
        }
    }

    public static int Close(nint descriptor)
    {
        Error error = Call(descriptor, socket =>
        {
            socket.Close();
            return SUCCESS;
        });
        if (error != (Error)ENOTSOCK && Handles.Free(descriptor) is JavaSocket closed && closed.Channel.isRegistered())
        {
            SocketSelector.Forget(closed.Channel);
        }

        return error == (Error)SUCCESS ? 0 : SystemErrors.Fail((Interop.Error)error);
    }

    public static Error Bind(SafeHandle handle, ProtocolType protocol, ReadOnlySpan<byte> address)
    {
        JSocketAddress local = SocketAddresses.ToJava(address);
        return Do(handle, socket => socket.Bind(local));
    }

    public static Error Listen(SafeHandle handle, int backlog) => Call(handle, socket => socket.Listen(backlog));

    public static Error Accept(SafeHandle handle, byte* address, int* length, nint* descriptor)
    {
        JavaSocket? client = null;
        JSocketAddress? peer = null;
        Error error = Block(handle, socket => socket.ReceiveTimeout, socket =>
        {
            Interop.Error result = socket.Accept(out client);
            peer = client?.Peer;
            return result;
        });
        *descriptor = client == null ? -1 : Handles.Add(client);
        *length = client == null ? *length : SocketAddresses.FromJava(peer, client.Family, new(address, *length));
        return error;
    }

    public static Error Connect(SafeHandle handle, byte* address, int length)
    {
        JSocketAddress remote = SocketAddresses.ToJava(new(address, length));
        bool blocks = false;
        Error error = Call(handle, socket =>
        {
            blocks = socket.Blocks;
            return socket.Connect(remote);
        });
        return error == (Error)EINPROGRESS && blocks
            ? Block(handle, _ => Timeout.Infinite, socket => socket.CanWrite() ? Outcome(socket) : EAGAIN)
            : error;
    }

    /// <summary>There is no TCP Fast Open, so the caller sends the data afterwards.</summary>
    public static Error Connectx(
        SafeHandle handle, byte* address, int length, Span<byte> data, int dataLength, int fastOpen, int* sent)
    {
        *sent = 0;
        return Connect(handle, address, length);
    }

    public static Error GetSocketErrorOption(SafeHandle handle, Error* failure)
    {
        Interop.Error found = SUCCESS;
        Error error = Do(handle, socket => found = socket.TakeFailure());
        *failure = (Error)found;
        return error;
    }

    public static Error Shutdown(SafeHandle handle, SocketShutdown how) =>
        Call(handle, socket => Shutdown(socket, how));

    public static Error Shutdown(nint descriptor, SocketShutdown how) =>
        Call(descriptor, socket => Shutdown(socket, how));

    /// <summary>Resets the connection, once the socket is closed.</summary>
    public static Error Disconnect(nint descriptor) => Call(descriptor, socket =>
    {
        socket.Abort();
        return socket.Channel is JSocketChannel ? SocketOptionsPatch.SetLinger(socket, 0) : SUCCESS;
    });

    public static Error GetSockName(SafeHandle handle, byte* address, int* length) =>
        Name(handle, false, address, length);

    public static Error GetPeerName(SafeHandle handle, byte* address, int* length) =>
        Name(handle, true, address, length);

    public static Error GetBytesAvailable(SafeHandle handle, int* count)
    {
        int found = 0;
        Error error = Do(handle, socket => found = socket.Available);
        *count = found;
        return error;
    }

    public static Error Send(SafeHandle handle, byte* data, int count, SocketFlags flags, int* sent) =>
        Send(handle, new ReadOnlySpan<byte>(data, count), null, flags, out *sent);

    public static Error SendMessage(
        SafeHandle handle, Native.Sys.MessageHeader* message, SocketFlags flags, long* sent)
    {
        var data = new byte[Math.Min(TotalSize(message), MaxSend)];
        Span<byte> rest = data;
        for (int index = 0; !rest.IsEmpty; index++)
        {
            Span<byte> part = Part(message, index, rest.Length);
            part.CopyTo(rest);
            rest = rest[part.Length..];
        }

        JSocketAddress? target = message->SocketAddressLen == 0
            ? null
            : SocketAddresses.ToJava(new(message->SocketAddress, message->SocketAddressLen));
        Error error = Send(handle, data, target, flags, out int count);
        *sent = count;
        return error;
    }

    public static Error SendFile(SafeHandle handle, SafeHandle file, long offset, long count, out long sent)
    {
        var data = new byte[Math.Min(count, MaxSend)];
        int read = Interop.Sys.PRead(file, (byte*)Unsafe.AsPointer(ref MemoryMarshal.GetArrayDataReference(data)),
            data.Length, offset), written = 0;
        Error error =
            read < 0 ? (Error)Interop.Sys.GetLastError() : Send(handle, data.AsSpan(0, read), null, 0, out written);
        sent = written;
        return error;
    }

    public static Error Receive(SafeHandle handle, byte* buffer, int count, SocketFlags flags, int* received)
    {
        (object? memory, long start, int total) = (Jvm.BaseOf(in *buffer), Jvm.OffsetOf(in *buffer), 0);
        Error error = (flags & ~SocketFlags.Peek) != 0
            ? (Error)ENOTSUP
            : Block(handle, socket => socket.ReceiveTimeout, socket =>
            {
                Interop.Error result =
                    socket.Receive(count, flags == SocketFlags.Peek, out ReadOnlySpan<byte> data, out _, out _);
                data.CopyTo(new Span<byte>(ref Jvm.At<byte>(memory, start), count));
                total = data.Length;
                return result;
            });
        *received = total;
        return error;
    }

    public static Error ReceiveMessage(
        SafeHandle handle, Native.Sys.MessageHeader* message, SocketFlags flags, long* received)
    {
        int total = 0;
        Error error = (flags & ~SocketFlags.Peek) != 0
            ? (Error)ENOTSUP
            : Block(handle, socket => socket.ReceiveTimeout, socket =>
            {
                Interop.Error result = socket.Receive(TotalSize(message), flags == SocketFlags.Peek,
                    out ReadOnlySpan<byte> data, out JSocketAddress? source, out bool isTruncated);
                for (int index = 0; total < data.Length; index++)
                {
                    Span<byte> part = Part(message, index, data.Length - total);
                    data.Slice(total, part.Length).CopyTo(part);
                    total += part.Length;
                }

                if (result == SUCCESS)
                {
                    message->SocketAddressLen = source == null || message->SocketAddressLen == 0
                        ? 0
                        : SocketAddresses.FromJava(source, socket.Family, new(message->SocketAddress,
                            message->SocketAddressLen));
                    (message->ControlBufferLen, message->Flags) = (0, isTruncated ? SocketFlags.Truncated : 0);
                }

                return result;
            });
        *received = total;
        return error;
    }

    public static Error Poll(Native.PollEvent* events, uint count, int milliseconds, uint* triggered)
    {
        uint ready = 0;
        SocketSelector.Until(milliseconds, () =>
        {
            for (int index = 0; index < count; index++)
            {
                ready += (events[index].TriggeredEvents =
                    Readiness(events[index].FileDescriptor, events[index].Events)) == 0 ? 0u : 1u;
            }

            return ready > 0;
        });
        *triggered = ready;
        return (Error)SUCCESS;
    }

    // These serve only handles that are not sockets, and systems other than Linux.
    public static int Read(SafeHandle handle, byte* buffer, int count) => Interop.Sys.Read(handle, buffer, count);

    public static int Write(SafeHandle handle, byte* buffer, int count) => Interop.Sys.Write(handle, buffer, count);

    public static Error Select(Span<int> read, int readCount, Span<int> write, int writeCount, Span<int> failed,
        int failedCount, int timeout, int highest, out int triggered)
    {
        triggered = 0;
        return (Error)ENOTSUP;
    }

    internal static Error Do(SafeHandle handle, Action<JavaSocket> operation) => Call(handle, socket =>
    {
        operation(socket);
        return SUCCESS;
    });

    internal static Error Call(SafeHandle handle, Func<JavaSocket, Interop.Error> operation) =>
        Block(handle, null, operation);

    internal static Error Call(nint descriptor, Func<JavaSocket, Interop.Error> operation)
    {
        if (Handles.Find(descriptor) is not JavaSocket socket)
        {
            return (Error)ENOTSOCK;
        }

        try
        {
            lock (socket)
            {
                return (Error)operation(socket);
            }
        }
        catch (JavaException failure)
        {
            return (Error)SystemErrors.Classify(failure.Thrown);
        }
    }

    /// <summary>
    /// Keeps the handle open, and on a blocking socket repeats the operation for as long as it would block.
    /// </summary>
    static Error Block(SafeHandle handle, Func<JavaSocket, int>? timeout, Func<JavaSocket, Interop.Error> operation)
    {
        bool isHeld = false;
        handle.DangerousAddRef(ref isHeld);
        try
        {
            nint descriptor = handle.DangerousGetHandle();
            Error error = Call(descriptor, operation);
            if (error == (Error)EAGAIN && timeout != null
                && Handles.Find(descriptor) is JavaSocket { Blocks: true } socket)
            {
                SocketSelector.Until(timeout(socket), () => (error = Call(descriptor, operation)) != (Error)EAGAIN);
            }

            return error;
        }
        finally
        {
            handle.DangerousRelease();
        }
    }

    static Error Send(
        SafeHandle handle, ReadOnlySpan<byte> data, JSocketAddress? target, SocketFlags flags, out int sent)
    {
        int count = Math.Min(data.Length, MaxSend), written = 0;
        JByteBuffer buffer = Jvm.BaseOf(in data._reference) is JavaArray<sbyte> bytes
            ? JByteBuffer.wrap(bytes, (int)Jvm.OffsetOf(in data._reference), count)
            : JByteBuffer.wrap(StandardStream.Bytes(data[..count].ToArray()), 0, count);
        Error error = flags != 0
            ? (Error)ENOTSUP
            : Block(handle, socket => socket.SendTimeout, socket => socket.Send(buffer, target, out written));
        sent = written;
        return error;
    }

    static Interop.Error Outcome(JavaSocket socket) =>
        socket.HasFailed ? socket.TakeFailure() : socket.Peer == null ? ECONNABORTED : SUCCESS;

    static Interop.Error Shutdown(JavaSocket socket, SocketShutdown how) =>
        socket.Shutdown(how != SocketShutdown.Send, how != SocketShutdown.Receive);

    static Error Name(SafeHandle handle, bool ofPeer, byte* address, int* length) => Call(handle, socket =>
    {
        JSocketAddress? found = ofPeer ? socket.Peer : socket.Network.getLocalAddress();
        *length = SocketAddresses.FromJava(found, socket.Family, new(address, *length));
        return found == null && ofPeer ? ENOTCONN : SUCCESS;
    });

    static Native.PollEvents Readiness(nint descriptor, Native.PollEvents wanted)
    {
        Native.PollEvents found = Native.PollEvents.POLLNVAL;
        Call(descriptor, socket =>
        {
            // Asking about writing also finishes a connection, which may fail.
            found = socket.CanWrite() ? wanted & Native.PollEvents.POLLOUT : 0;
            found |= (wanted & Native.PollEvents.POLLIN) != 0 && socket.CanRead() ? Native.PollEvents.POLLIN : 0;
            found |= socket.HasFailed ? Native.PollEvents.POLLERR : 0;
            return SUCCESS;
        });
        return found;
    }

    static Span<byte> Part(Native.Sys.MessageHeader* message, int index, int limit) =>
        new(message->IOVectors[index].Base, Math.Min((int)message->IOVectors[index].Count, limit));

    static int TotalSize(Native.Sys.MessageHeader* message)
    {
        long total = 0;
        for (int index = 0; index < message->IOVectorCount; index++)
        {
            total += (long)message->IOVectors[index].Count;
        }

        return (int)Math.Min(total, int.MaxValue);
    }
}

[Patch("Interop+Sys+Fcntl, System.Net.Sockets")]
static class SocketModePatch
{
    public static int DangerousSetIsNonBlocking(nint descriptor, int isSet)
    {
        if (Handles.Find(descriptor) is not JavaSocket socket)
        {
            return SystemErrors.Fail(EBADF);
        }

        socket.Blocks = isSet == 0;
        return 0;
    }

    public static int SetIsNonBlocking(SafeHandle handle, int isSet) =>
        DangerousSetIsNonBlocking(handle.DangerousGetHandle(), isSet);

    public static int GetIsNonBlocking(SafeHandle handle, out bool isSet)
    {
        isSet = Handles.Find(handle.DangerousGetHandle()) is JavaSocket { Blocks: false };
        return 0;
    }

    /// <summary>Says that no child inherits the socket.</summary>
    public static int GetFD(nint descriptor) => 1;
}

/// <summary>The original runs threads on <c>epoll</c>; see <see cref="SocketSelector"/>.</summary>
[Patch("System.Net.Sockets.SocketAsyncEngine, System.Net.Sockets")]
static class SocketAsyncEnginePatch
{
    [Target(".cctor")]
    public static void Initialize() { }

    [Target(".ctor")]
    public static void Construct(SocketAsyncEngine self) { }

    public static bool TryRegisterSocket(
        nint descriptor, SocketAsyncContext context, out SocketAsyncEngine? engine, out Error error)
    {
        error = SocketFunctionsPatch.Call(descriptor, socket =>
        {
            socket.Listener = ready => Deliver(context, ready);
            return SUCCESS;
        });
        engine = error == (Error)SUCCESS ? new SocketAsyncEngine() : null;

        // A notice may have come before there was a listener. It is handled elsewhere, because the caller holds locks.
        ThreadPool.UnsafeQueueUserWorkItem(_ => Deliver(context, ~0), null);
        return engine != null;
    }

    public static void UnregisterSocket(SocketAsyncContext context) { }

    static void Deliver(SocketAsyncContext context, int ready)
    {
        Native.Sys.SocketEvents events = context.HandleSyncEventsSpeculatively(
            ((ready & (JSelectionKey.Read | JSelectionKey.Accept)) != 0 ? Native.Sys.SocketEvents.Read : 0)
            | ((ready & (JSelectionKey.Write | JSelectionKey.Connect)) != 0 ? Native.Sys.SocketEvents.Write : 0));
        if (events != 0)
        {
            ThreadPool.UnsafeQueueUserWorkItem(_ => context.HandleEvents(events), null);
        }
    }
}
