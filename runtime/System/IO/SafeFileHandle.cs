using System.IO;
using System.Runtime.InteropServices;
using Microsoft.Win32.SafeHandles;
using static Interop.Error;
using static Interop.Sys;
using FileStatus = Interop.Sys.FileStatus;

namespace Cil2Jvm.Overlay;

/// <summary>The system calls that take a file descriptor; see <see cref="OpenFile"/>.</summary>
[Patch(typeof(Interop.Sys))]
static unsafe class DescriptorFunctionsPatch
{
    /// <summary>
    /// Java copies what it writes through native memory of the same size, and keeps that for the thread.
    /// </summary>
    const int MaxTransfer = 8 << 20;

    public static SafeFileHandle Open(string path, OpenFlags flags, int mode)
    {
        var handle = new SafeFileHandle();
        handle.SetHandle(OpenFile.Open(path, flags, mode));
        return handle;
    }

    public static int Close(nint descriptor)
    {
        try
        {
            (Handles.Find(descriptor) is OpenFile
                ? Jvm.As<OpenFile?>(Handles.Free(descriptor))
                : null)?.Channel.close();
            return 0;
        }
        catch (JavaException failure)
        {
            return SystemErrors.Fail(failure);
        }
    }

    public static int Read(SafeHandle handle, byte* buffer, int count) => Transfer(handle, false, buffer, count, -1);

    public static int Write(SafeHandle handle, byte* buffer, int count) => Transfer(handle, true, buffer, count, -1);

    public static int PRead(SafeHandle handle, byte* buffer, int count, long offset) =>
        Transfer(handle, false, buffer, count, offset);

    public static int PWrite(SafeHandle handle, byte* buffer, int count, long offset) =>
        Transfer(handle, true, buffer, count, offset);

    public static long PReadV(SafeHandle handle, IOVector* vectors, int count, long offset) =>
        TransferEach(handle, false, vectors, count, offset);

    public static long PWriteV(SafeHandle handle, IOVector* vectors, int count, long offset) =>
        TransferEach(handle, true, vectors, count, offset);

    public static long LSeek(SafeFileHandle handle, long offset, SeekWhence origin) => Call(handle, file =>
    {
        long position = offset + (int)origin switch { 0 => 0, 1 => file.Channel.position(), _ => file.Channel.size() };
        file.Channel.position(position);
        return position;
    });

    public static int FStat(SafeHandle handle, out FileStatus status)
    {
        FileStatus found = default;
        int result = Do(handle, file => found = file.Status);
        status = found;
        return result;
    }

    public static int FTruncate(SafeFileHandle handle, long length) => Do(handle, file =>
    {
        if (length > file.Channel.size())
        {
            file.Transfer(true, new JavaArray<sbyte>(1), 0, 1, length - 1);
        }
        else if (length < file.Channel.size())
        {
            file.Channel.truncate(length);
        }
    });

    public static int FSync(SafeFileHandle handle) => Do(handle, file => file.Channel.force(true));

    public static int FChMod(SafeFileHandle handle, int mode) =>
        ByPath(handle, path => FileMetadata.SetMode(path, mode));

    public static int FUTimens(SafeHandle handle, TimeSpec* times)
    {
        (TimeSpec accessed, TimeSpec modified) = (times[0], times[1]);
        return ByPath(handle, path => FileMetadata.SetTimes(path.toRealPath(new(0)), accessed, modified));
    }

    public static int FLock(SafeFileHandle handle, LockOperations operation) =>
        (int)Call(handle, file => OpenFile.Lock(file, operation));

    public static int FLock(nint descriptor, LockOperations operation) =>
        Handles.Find(descriptor) is OpenFile file ? OpenFile.Lock(file, operation) : SystemErrors.Fail(EBADF);

    public static int LockFileRegion(SafeHandle handle, long offset, long length, LockType type) =>
        (int)Call(handle, file =>
        {
            long size = length == 0 ? long.MaxValue - offset : length;
            for (int index = 0; index < file.Regions.size(); index++)
            {
                if (Jvm.As<JFileLock>(file.Regions.get(index)) is var held && held.position() == offset
                    && held.size() == size)
                {
                    held.release();
                    file.Regions.remove(held);
                }
            }

            return type == LockType.F_UNLCK
                || file.Channel.tryLock(offset, size, type == LockType.F_RDLCK) is { } taken && file.Regions.add(taken)
                ? 0
                : SystemErrors.Fail(EAGAIN);
        });

    public static int CopyFile(SafeFileHandle source, SafeFileHandle target, long length) =>
        (int)Call(source, from => Do(target, to =>
        {
            var buffer = new JavaArray<sbyte>(1 << 16);
            for (int read; (read = from.Transfer(false, buffer, 0, buffer.Length, -1)) > 0;)
            {
                for (int written = 0; written < read;)
                {
                    written += to.Transfer(true, buffer, written, read - written, -1);
                }
            }

            CopyMetadata(from.Status, to.Path);
        }));

    // Both are hints.
    public static int FAllocate(SafeFileHandle handle, long offset, long length) => 0;

    public static int PosixFAdvise(SafeFileHandle handle, long offset, long length, FileAdvice advice) => 0;

    /// <summary>
    /// Keeps the handle open, and holds back a pending interrupt, on which Java would close the file.
    /// </summary>
    internal static long Call(SafeHandle handle, Func<OpenFile, long> operation)
    {
        bool isHeld = false;
        handle.DangerousAddRef(ref isHeld);
        bool isInterrupted = JThread.interrupted();
        try
        {
            return Handles.Find(handle.DangerousGetHandle()) is OpenFile file
                ? operation(file)
                : SystemErrors.Fail(EBADF);
        }
        catch (JavaException failure)
        {
            return SystemErrors.Fail(failure);
        }
        finally
        {
            handle.DangerousRelease();
            if (isInterrupted)
            {
                JThread.currentThread().interrupt();
            }
        }
    }

    static int Do(SafeHandle handle, Action<OpenFile> operation) => (int)Call(handle, file =>
    {
        operation(file);
        return 0;
    });

    static int ByPath(SafeHandle handle, Action<JPath> operation) =>
        (int)Call(handle, file => file.CurrentStatus() == null
            ? SystemErrors.Fail(ENOENT)
            : Do(handle, _ => operation(file.Path)));

    static int Transfer(SafeHandle handle, bool writes, byte* buffer, int count, long offset)
    {
        (object? memory, long start) = (Jvm.BaseOf(in *buffer), Jvm.OffsetOf(in *buffer));
        return (int)Call(handle,
            file => file.Transfer(writes, memory, start, writes ? Math.Min(count, MaxTransfer) : count, offset));
    }

    static long TransferEach(SafeHandle handle, bool writes, IOVector* vectors, int count, long offset)
    {
        long total = 0;
        for (int index = 0, moved; index < count; index++)
        {
            if ((moved = Transfer(handle, writes, vectors[index].Base, (int)vectors[index].Count,
                offset + total)) != (int)vectors[index].Count)
            {
                return moved < 0 && total == 0 ? -1 : total + Math.Max(moved, 0);
            }

            total += moved;
        }

        return total;
    }

    /// <summary>As on .NET, a target that belongs to someone else keeps its own.</summary>
    static void CopyMetadata(FileStatus status, JPath target)
    {
        try
        {
            FileMetadata.SetTimes(target, new() { TvSec = status.ATime, TvNsec = status.ATimeNsec },
                new() { TvSec = status.MTime, TvNsec = status.MTimeNsec });
            FileMetadata.SetMode(target, status.Mode & 0b111_111_111);
        }
        catch (JavaException failure)
        {
            if (SystemErrors.Classify(failure.Thrown) is not (EPERM or EACCES))
            {
                throw;
            }
        }
    }
}

[Patch(typeof(SafeFileHandle))]
static class SafeFileHandlePatch
{
    /// <summary>The original makes an exception for network file systems, whose locks it does not trust.</summary>
    public static bool CanLockTheFile(SafeFileHandle self, LockOperations operation, FileAccess access) =>
        !SafeFileHandle.DisableFileLocking;

    /// <summary>The original reads all the metadata, which is slow here.</summary>
    public static long GetFileLength(SafeFileHandle self) =>
        Interop.CheckIo(DescriptorFunctionsPatch.Call(self, file => file.Channel.size()), self.Path, false);
}
