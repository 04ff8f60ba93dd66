extern alias MappedFiles;

using System.IO;
using System.Runtime.InteropServices;
using Microsoft.Win32.SafeHandles;
using Native = MappedFiles::Interop;

namespace Cil2Jvm.Overlay;

/// <summary>The originals call <c>mmap</c> and its relatives.</summary>
[Patch("Interop+Sys, System.IO.MemoryMappedFiles")]
static class MappingFunctionsPatch
{
    const int PageSize = 4096, Writable = 0x2, Private = 0x2;

    public static Native.Error ConvertErrorPlatformToPal(int number) => (Native.Error)SystemErrors.ErrorOf(number);

    public static int ConvertErrorPalToPlatform(Native.Error error) => SystemErrors.NumberOf((Interop.Error)error);

    public static string StrError(int number) => SystemErrors.TextOf(number);

    public static long SysConf(Native.Sys.SysConfName name) => PageSize;

    public static int FTruncate(SafeFileHandle handle, long length) => Interop.Sys.FTruncate(handle, length);

    public static int FStat(SafeHandle handle, out Native.Sys.FileStatus status)
    {
        int result = Interop.Sys.FStat(handle, out Interop.Sys.FileStatus found);
        status = new Native.Sys.FileStatus { Mode = found.Mode, Size = found.Size };
        return result;
    }

    public static nint MMap(
        nint hint, ulong length, Native.Sys.MemoryMappedProtections protections, Native.Sys.MemoryMappedFlags flags,
        SafeFileHandle file, long offset)
    {
        JMapMode mode = ((int)protections & Writable) == 0 ? JMapMode.READ_ONLY
            : ((int)flags & Private) != 0 ? JMapMode.PRIVATE
            : JMapMode.READ_WRITE;

        // An empty view is a page of no file.
        MappedRegion? region = file.IsInvalid ? new MappedRegion(null, mode, 0, (long)length) : null;
        if (region == null)
        {
            DescriptorFunctionsPatch.Call(file, open => (region = new(open.Channel, mode, offset, (long)length)).Size);
        }

        if (region != null)
        {
            Pointers.Hold(region, true);
        }

        return (nint)Pointers.Address(region, 0);
    }

    public static int MUnmap(nint address, ulong length)
    {
        if (Pointers.BaseAt(address) is MappedRegion region)
        {
            Pointers.Hold(region, false);
            region.Close();
        }

        return 0;
    }

    public static int MSync(nint address, ulong length, Native.Sys.MemoryMappedSyncFlags flags)
    {
        try
        {
            (Pointers.BaseAt(address) as MappedRegion)?.Force();
            return 0;
        }
        catch (JavaException failure)
        {
            return SystemErrors.Fail(failure);
        }
    }

    /// <summary>It keeps a mapping from child processes, which never inherit one here.</summary>
    public static int MAdvise(nint address, ulong length, Native.Sys.MemoryAdvice advice) => 0;
}

/// <summary>The original prefers shared memory objects to the deleted file that it falls back on.</summary>
[Patch("System.IO.MemoryMappedFiles.MemoryMappedFile, System.IO.MemoryMappedFiles")]
static class MemoryMappedFilePatch
{
    public static SafeFileHandle CreateSharedBackingObject(
        Native.Sys.MemoryMappedProtections protections, long capacity, HandleInheritability inheritability)
    {
        string path = Path.GetTempFileName();
        try
        {
            SafeFileHandle file = File.OpenHandle(path, FileMode.Open, FileAccess.ReadWrite);
            RandomAccess.SetLength(file, capacity);
            return file;
        }
        finally
        {
            File.Delete(path);
        }
    }
}

/// <summary>
/// What pointers into a mapped file have as their base. A Java buffer holds under 2 GB, so there may be several. What
/// lies in the last page beyond the file reads as zero, and keeps nothing.
/// </summary>
[Untyped]
sealed class MappedRegion : Managed
{
    const int PartBits = 30;

    /// <summary>Words are numbered by an <c>int</c>.</summary>
    const long Largest = 8L * int.MaxValue;

    public readonly long Size;

    readonly long inFile;
    readonly bool isWritable;
    JavaArray<JMappedBuffer>? parts;

    public MappedRegion(JFileChannel? channel, JMapMode mode, long start, long size)
    {
        Size =
            size <= Largest ? size : throw new IOException("On the JVM, a view of a mapped file must be under 16 GB.");

        // Java would make the file longer.
        inFile = Math.Clamp((channel?.size() ?? 0) - start, 0, size);
        isWritable = mode != JMapMode.READ_ONLY;
        parts = new((int)(inFile + (1L << PartBits) - 1 >> PartBits));
        for (int index = 0; index < parts.Length; index++)
        {
            long from = (long)index << PartBits;
            parts[index] = channel!.map(mode, start + from, Math.Min(inFile - from, 1L << PartBits));
            parts[index].order(JByteOrder.LITTLE_ENDIAN);
        }
    }

    /// <summary>Java unmaps the file when it collects the buffers.</summary>
    public void Close() => parts = null;

    public void Force()
    {
        for (int index = 0; isWritable && index < parts?.Length; index++)
        {
            parts[index].force();
        }
    }

    public override long ReadWord(int word)
    {
        int count = Locate(word, out JMappedBuffer part, out int at);
        long bits = count == 8 ? part.getLong(at) : 0;
        for (int index = 0; count < 8 && index < count; index++)
        {
            bits |= (long)(byte)part.get(at + index) << 8 * index;
        }

        return bits;
    }

    public override void WriteWord(int word, long bits, long mask)
    {
        int count = isWritable
            ? Locate(word, out JMappedBuffer part, out int at)
            : throw new AccessViolationException("The file is mapped for reading only.");
        if (count == 8 && mask == -1)
        {
            part.putLong(at, bits);
        }
        else if (count == 8 && mask is 0xFFFFFFFF or ~0xFFFFFFFFL)
        {
            part.putInt(mask < 0 ? at + 4 : at, (int)(mask < 0 ? bits >> 32 : bits));
        }
        else
        {
            for (int index = 0; index < count; index++)
            {
                _ = (byte)(mask >> 8 * index) == 0 ? part : part.put(at + index, (sbyte)(bits >> 8 * index));
            }
        }
    }

    /// <summary>Returns how many of the word's bytes are in the file.</summary>
    int Locate(int word, out JMappedBuffer part, out int at)
    {
        long offset = 8L * word;
        JavaArray<JMappedBuffer> open = (offset >= 0 && offset < Size ? parts : null) ?? throw Memory.Outside();
        (part, at) = (offset < inFile ? open[(int)(offset >> PartBits)] : null!, (int)offset & (1 << PartBits) - 1);
        return (int)Math.Clamp(inFile - offset, 0, 8);
    }
}
