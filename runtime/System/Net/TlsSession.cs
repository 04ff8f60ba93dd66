extern alias NetworkSecurity;

using System.IO;
using System.Threading;
using System.Threading.Tasks;
using NetworkSecurity::System.Net;
using NetworkSecurity::System.Net.Security;

namespace Cil2Jvm.Overlay;

/// <summary>
/// Runs Java's TLS engine over a stream. One read and one write may be in progress at once. Failures are Java's
/// exceptions.
/// </summary>
sealed class TlsSession(Stream transport)
{
    /// <summary>More than Java asks for any record, even from a peer that exceeds the protocol's limit.</summary>
    const int RecordSize = 36 << 10;

    /// <summary>A server has none until it has seen what the client asks for.</summary>
    public JSslEngine Engine = null!;

    readonly byte[] received = new byte[RecordSize], decrypted = new byte[RecordSize], encrypted =
        new byte[RecordSize];
    readonly SemaphoreSlim writing = new(1);
    int receivedCount;
    Memory<byte> unread;

    /// <summary>The first record, which stays to be read by the engine.</summary>
    public async Task<byte[]> PeekRecordAsync<TAdapter>(CancellationToken cancellation)
        where TAdapter : IReadWriteAdapter
    {
        const byte Handshake = 22, HeaderSize = 5;
        while (receivedCount < HeaderSize || received[0] == Handshake
            && receivedCount < Math.Min(HeaderSize + (received[3] << 8 | received[4]), RecordSize))
        {
            int count = await TAdapter.ReadAsync(transport, received.AsMemory(receivedCount), cancellation)
                .ConfigureAwait(false);
            receivedCount += count > 0 ? count : throw new IOException(NetworkSecurity::System.SR.net_io_eof);
        }

        return received[..receivedCount];
    }

    /// <summary>Tells the peer that the handshake has failed, if it still listens.</summary>
    public async Task AbandonAsync<TAdapter>(CancellationToken cancellation) where TAdapter : IReadWriteAdapter
    {
        try
        {
            if (Engine != null)
            {
                Engine.closeOutbound();
                await RespondAsync<TAdapter>(cancellation).ConfigureAwait(false);
            }
        }
        catch (Exception failure) when (failure is IOException or JavaException or ObjectDisposedException)
        {
            // The caller reports the first failure.
        }
    }

    public async Task HandshakeAsync<TAdapter>(CancellationToken cancellation) where TAdapter : IReadWriteAdapter
    {
        Engine.beginHandshake();
        while (await RespondAsync<TAdapter>(cancellation).ConfigureAwait(false) == JHandshakeStatus.NEED_UNWRAP)
        {
            if (!await UnwrapAsync<TAdapter>(cancellation).ConfigureAwait(false))
            {
                throw new IOException(NetworkSecurity::System.SR.net_io_eof);
            }
        }
    }

    public async ValueTask<int> ReadAsync<TAdapter>(Memory<byte> buffer, CancellationToken cancellation)
        where TAdapter : IReadWriteAdapter
    {
        while (unread.IsEmpty && await UnwrapAsync<TAdapter>(cancellation).ConfigureAwait(false))
        {
            await RespondAsync<TAdapter>(cancellation).ConfigureAwait(false);
        }

        int count = Math.Min(buffer.Length, unread.Length);
        unread[..count].CopyTo(buffer);
        unread = unread[count..];
        return count;
    }

    /// <summary>With no data, this sends what the protocol itself has to say.</summary>
    public async ValueTask WriteAsync<TAdapter>(ReadOnlyMemory<byte> data, CancellationToken cancellation)
        where TAdapter : IReadWriteAdapter
    {
        await writing.WaitAsync(cancellation).ConfigureAwait(false);
        try
        {
            do
            {
                byte[] part = data[..Math.Min(data.Length, RecordSize)].ToArray();
                JSslResult result = Engine.wrap(Wrap(part, part.Length), Wrap(encrypted, RecordSize));
                data = result.bytesProduced() > 0 || data.IsEmpty
                    ? data[result.bytesConsumed()..]
                    : throw new IOException(NetworkSecurity::System.SR.net_io_write);
                await TAdapter.WriteAsync(transport, encrypted.AsMemory(0, result.bytesProduced()), cancellation)
                    .ConfigureAwait(false);
            }
            while (!data.IsEmpty);
        }
        finally
        {
            writing.Release();
        }
    }

    /// <summary>Does all that the engine can without hearing from the peer.</summary>
    async ValueTask<JHandshakeStatus> RespondAsync<TAdapter>(CancellationToken cancellation)
        where TAdapter : IReadWriteAdapter
    {
        while (true)
        {
            while (Engine.getDelegatedTask() is { } task)
            {
                task.run();
            }

            if (Engine.getHandshakeStatus() is var status && status != JHandshakeStatus.NEED_WRAP)
            {
                return status;
            }

            await WriteAsync<TAdapter>(default, cancellation).ConfigureAwait(false);
            await TAdapter.FlushAsync(transport, cancellation).ConfigureAwait(false);
        }
    }

    /// <summary>Takes one record, and returns false if there are no more.</summary>
    async ValueTask<bool> UnwrapAsync<TAdapter>(CancellationToken cancellation) where TAdapter : IReadWriteAdapter
    {
        while (!Engine.isInboundDone())
        {
            JSslResult result = Engine.unwrap(Wrap(received, receivedCount), Wrap(decrypted, RecordSize));
            if (result.bytesConsumed() > 0)
            {
                receivedCount -= result.bytesConsumed();
                Array.Copy(received, result.bytesConsumed(), received, 0, receivedCount);
                unread = decrypted.AsMemory(0, result.bytesProduced());
                return true;
            }

            int count = await TAdapter.ReadAsync(transport, received.AsMemory(receivedCount), cancellation)
                .ConfigureAwait(false);
            if (count == 0)
            {
                return receivedCount == 0 ? false : throw new IOException(NetworkSecurity::System.SR.net_io_eof);
            }

            receivedCount += count;
        }

        return false;
    }

    static JByteBuffer Wrap(byte[] array, int count) => JByteBuffer.wrap(StandardStream.Bytes(array), 0, count);
}
