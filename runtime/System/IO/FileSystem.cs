using System.IO;
using System.Runtime.InteropServices;
using System.Text;
using static Interop.Error;
using static Interop.Sys;
using FileStatus = Interop.Sys.FileStatus;

namespace Cil2Jvm.Overlay;

/// <summary>
/// The system calls that take paths, on <c>java.nio.file</c>. All of .NET's own logic above them stays.
/// </summary>
[Patch(typeof(Interop.Sys))]
static unsafe class PathFunctionsPatch
{
    const int PrivateFile = 0b110_000_000;
    const int PrivateDirectory = 0b111_000_000;

    public static int Stat(string path, out FileStatus status) => Status(path, true, out status);

    public static int Stat(ReadOnlySpan<char> path, out FileStatus status) =>
        Status(path.ToString(), true, out status);

    public static int LStat(string path, out FileStatus status) => Status(path, false, out status);

    public static int LStat(ReadOnlySpan<char> path, out FileStatus status) =>
        Status(path.ToString(), false, out status);

    public static int Access(string path, AccessMode mode) => Call(path, file =>
    {
        FileMetadata.Read(file, true);
        bool isAllowed =
            (((int)mode & 4) == 0 || JFiles.isReadable(file)) && (((int)mode & 2) == 0 || JFiles.isWritable(file))
            && (((int)mode & 1) == 0 || JFiles.isExecutable(file));
        return isAllowed ? SUCCESS : EACCES;
    });

    public static int ChDir(string path) => Call(path, file =>
    {
        if (!FileMetadata.IsDirectory(file, true))
        {
            return ENOTDIR;
        }

        HostPaths.CurrentDirectory = HostPaths.FromJava(file.toRealPath(FileMetadata.Options(true)));
        return SUCCESS;
    });

    public static string GetCwd() => HostPaths.CurrentDirectory;

    public static int ChMod(string path, int mode) => Do(path, file => FileMetadata.SetMode(file, mode));

    public static int UTimensat(string path, TimeSpec* times)
    {
        (TimeSpec accessed, TimeSpec modified) = (times[0], times[1]);
        return Do(path, file => FileMetadata.SetTimes(file, accessed, modified));
    }

    public static int MkDir(ReadOnlySpan<char> path, int mode) =>
        Do(path.ToString(), file => JFiles.createDirectory(file, FileMetadata.ForCreation(mode)));

    public static int RmDir(string path) => Delete(path, isDirectory: true);

    public static int Unlink(string path) => Delete(path, isDirectory: false);

    public static int Rename(string source, string target) =>
        Do(source,
            file => JFiles.move(file, HostPaths.Resolve(target), new(1) { [0] = JStandardCopyOption.ATOMIC_MOVE }));

    public static int Rename(ReadOnlySpan<char> source, ReadOnlySpan<char> target) =>
        Rename(source.ToString(), target.ToString());

    public static int Link(string existing, string link) =>
        Do(link, file => JFiles.createLink(file, HostPaths.Resolve(existing)));

    public static int SymLink(string target, string link) =>
        Do(link, file => JFiles.createSymbolicLink(file, HostPaths.ToJava(target), new(0)));

    public static string? ReadLink(ReadOnlySpan<char> path)
    {
        string? target = null;
        Do(path.ToString(), file => target = HostPaths.FromJava(JFiles.readSymbolicLink(file)));
        return target;
    }

    public static byte* MkdTemp(byte* template) =>
        CreateUnique(template, 0, path => MkDir(path, PrivateDirectory)) < 0 ? null : template;

    public static nint MksTemps(byte* template, int suffixLength) =>
        CreateUnique(template, suffixLength,
            path => OpenFile.Open(path, OpenFlags.O_RDWR | OpenFlags.O_CREAT | OpenFlags.O_EXCL, PrivateFile));

    public static nint OpenDir(string path)
    {
        nint handle = 0;
        Do(path, file => handle = Handles.Add(new OpenDirectory(JFiles.newDirectoryStream(file))));
        return handle;
    }

    /// <summary>Returns -1 at the end, and otherwise an error number.</summary>
    public static int ReadDir(nint handle, DirectoryEntry* entry)
    {
        OpenDirectory directory = Jvm.As<OpenDirectory>(Handles.Find(handle));
        try
        {
            if (!directory.Entries.hasNext())
            {
                return -1;
            }

            int length = Encoding.UTF8.GetBytes(
                HostPaths.FromJava(Jvm.As<JPath>(directory.Entries.next()).getFileName()!), directory.Name);
            directory.Name[length] = 0;
            *entry = new DirectoryEntry { Name = (byte*)Unsafe.AsPointer(ref directory.Name[0]), NameLength = length };
            return 0;
        }
        catch (JavaException failure)
        {
            return SystemErrors.NumberOf(SystemErrors.Classify(failure.Thrown.getCause() ?? failure.Thrown));
        }
    }

    public static int CloseDir(nint handle) =>
        Do("/", _ => Jvm.As<OpenDirectory>(Handles.Free(handle)).Stream.close());

    public static int LChflagsCanSetHiddenFlag() => 0;

    public static int CanGetHiddenFlag() => 0;

    public static int LChflags(string path, uint flags) => SystemErrors.Fail(ENOTSUP);

    public static int FChflags(SafeHandle handle, uint flags) => SystemErrors.Fail(ENOTSUP);

    static int Status(string path, bool follows, out FileStatus status)
    {
        status = default;
        try
        {
            // Java drops a final separator, which asks for a directory.
            status = FileMetadata.Read(HostPaths.Resolve(path.EndsWith('/') ? path + "." : path), follows);
            return 0;
        }
        catch (JavaException failure)
        {
            return SystemErrors.Fail(failure);
        }
    }

    static int Delete(string path, bool isDirectory) => Call(path, file =>
    {
        if (FileMetadata.IsDirectory(file, false) != isDirectory)
        {
            return isDirectory ? ENOTDIR : EISDIR;
        }

        JFiles.delete(file);
        return SUCCESS;
    });

    /// <summary>Fills the six places before the suffix with random letters until the name is free.</summary>
    static nint CreateUnique(byte* template, int suffixLength, Func<string, nint> create)
    {
        var name = new Span<byte>(template, MemoryMarshal.CreateReadOnlySpanFromNullTerminated(template).Length);
        while (true)
        {
            Span<byte> random = name[^(6 + suffixLength)..^suffixLength];
            Interop.GetCryptographicallySecureRandomBytes((byte*)Unsafe.AsPointer(ref random[0]), random.Length);
            foreach (ref byte place in random)
            {
                place = (byte)((place < 128 ? 'A' : 'a') + place % 26);
            }

            if (create(Encoding.UTF8.GetString(name)) is var result && (result >= 0 || GetLastError() != EEXIST))
            {
                return result;
            }
        }
    }

    static int Do(string path, Action<JPath> operation) => Call(path, file =>
    {
        operation(file);
        return SUCCESS;
    });

    static int Call(string path, Func<JPath, Interop.Error> operation)
    {
        try
        {
            return operation(HostPaths.Resolve(path)) is not SUCCESS and var error ? SystemErrors.Fail(error) : 0;
        }
        catch (JavaException failure)
        {
            return SystemErrors.Fail(failure);
        }
    }

    sealed class OpenDirectory(JDirectoryStream stream)
    {
        public readonly JDirectoryStream Stream = stream;
        public readonly JIterator Entries = stream.iterator();

        /// <summary>Room for the longest name, in UTF-8.</summary>
        public readonly byte[] Name = new byte[1024];
    }
}
