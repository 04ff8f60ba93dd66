using static Interop.Error;
using static Interop.Sys;

namespace Cil2Jvm.Overlay;

/// <summary>What a file descriptor stands for.</summary>
sealed class OpenFile
{
    /// <summary>
    /// For each locked file, its number of readers, or -1. Java has no <c>flock</c>, so only this JVM sees them.
    /// </summary>
    static readonly JConcurrentHashMap Sharing = new();

    public readonly JFileChannel Channel;
    public readonly JPath Path;
    public readonly JArrayList Regions = new();

    readonly FileStatus whenOpened;
    bool isLocked;

    OpenFile(JFileChannel channel, JPath path, FileStatus status) =>
        (Channel, Path, whenOpened) = (channel, path, status);

    /// <summary>
    /// Java can ask about a file only by its path, which may since have been deleted or given to another.
    /// </summary>
    public FileStatus Status
    {
        get
        {
            FileStatus status = CurrentStatus() ?? whenOpened;
            status.Size = (status.Mode & FileMetadata.TypeMask) == FileMetadata.Regular ? Channel.size() : status.Size;
            return status;
        }
    }

    public static nint Open(string path, OpenFlags flags, int mode)
    {
        JFileChannel? channel = null;
        try
        {
            JPath file = HostPaths.Resolve(path.EndsWith('/') ? path + "." : path);
            bool writes = (flags & (OpenFlags.O_WRONLY | OpenFlags.O_RDWR)) != 0;

            // Java creates a file only when it opens it for writing.
            if (!writes && flags.HasFlag(OpenFlags.O_CREAT)
                && (flags.HasFlag(OpenFlags.O_EXCL) || !JFiles.exists(file, new(0))))
            {
                JFiles.createFile(file, FileMetadata.ForCreation(mode));
            }

            channel = JFileChannel.open(file, Options(flags, writes), FileMetadata.ForCreation(mode));
            return Handles.Add(new OpenFile(channel, file, FileMetadata.Read(file, true)));
        }
        catch (JavaException failure)
        {
            channel?.close();
            return SystemErrors.Fail(failure);
        }
    }

    public FileStatus? CurrentStatus()
    {
        try
        {
            return FileMetadata.Read(Path, true) is var status && status.Ino == whenOpened.Ino
                && status.Dev == whenOpened.Dev ? status : null;
        }
        catch (JavaException)
        {
            return null;
        }
    }

    [MethodImpl(Synchronized)]
    public static int Lock(OpenFile file, LockOperations operation)
    {
        string key =
            new JStringBuilder().append(file.whenOpened.Dev).append(':').append(file.whenOpened.Ino).toString();
        int holders = (int?)Sharing.get(key) ?? 0;
        holders = file.isLocked ? Math.Max(holders - 1, 0) : holders;
        bool isExclusive = operation.HasFlag(LockOperations.LOCK_EX), locks =
            isExclusive || operation.HasFlag(LockOperations.LOCK_SH);
        if (locks && (holders < 0 || isExclusive && holders > 0))
        {
            return SystemErrors.Fail(EAGAIN);
        }

        (file.isLocked, holders) = (locks, isExclusive ? -1 : locks ? holders + 1 : holders);
        _ = holders == 0 ? Sharing.remove(key) : Sharing.put(key, holders);
        return 0;
    }

    /// <summary>Reads or writes at an offset, or at the file's own position if that is negative.</summary>
    public int Transfer(bool writes, object? memory, long start, int count, long offset)
    {
        JavaArray<sbyte> bytes = memory as JavaArray<sbyte> ?? new JavaArray<sbyte>(count);
        if (writes && bytes != memory && count > 0)
        {
            Memory.Move(bytes, 0, memory, start, count);
        }

        JByteBuffer buffer = JByteBuffer.wrap(bytes, bytes == memory ? (int)start : 0, count);
        if (writes)
        {
            return offset < 0 ? Channel.write(buffer) : Channel.write(buffer, offset);
        }

        int read = Math.Max(offset < 0 ? Channel.read(buffer) : Channel.read(buffer, offset), 0);
        if (bytes != memory && read > 0)
        {
            Memory.Move(memory, start, bytes, 0, read);
        }

        return read;
    }

    static JSet Options(OpenFlags flags, bool writes)
    {
        var options = new JHashSet();
        Add(!flags.HasFlag(OpenFlags.O_WRONLY), JStandardOpenOption.READ);
        Add(writes, JStandardOpenOption.WRITE);
        Add(flags.HasFlag(OpenFlags.O_CREAT), flags.HasFlag(OpenFlags.O_EXCL)
            ? JStandardOpenOption.CREATE_NEW
            : JStandardOpenOption.CREATE);
        Add(flags.HasFlag(OpenFlags.O_TRUNC), JStandardOpenOption.TRUNCATE_EXISTING);
        Add(flags.HasFlag(OpenFlags.O_SYNC), JStandardOpenOption.SYNC);
        Add(flags.HasFlag(OpenFlags.O_NOFOLLOW), JLinkOption.NOFOLLOW_LINKS);
        return Jvm.As<JSet>(options);

        void Add(bool isWanted, object option) => _ = isWanted && options.add(option);
    }
}
