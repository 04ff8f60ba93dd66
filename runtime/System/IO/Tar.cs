extern alias TarLibrary;

using Native = TarLibrary::Interop;

namespace Cil2Jvm.Overlay;

/// <summary>The originals ask the C library about the files that go into an archive.</summary>
[Patch("Interop+Sys, System.Formats.Tar")]
static class TarFunctionsPatch
{
    /// <summary>The JDK names a file's owner but not a number's, and the number asked about is always the last file's.</summary>
    [ThreadStatic]
    static JMap? owners;

    public static int LStat(string path, out Native.Sys.FileStatus status)
    {
        try
        {
            Interop.Sys.FileStatus found = FileMetadata.Read(HostPaths.Resolve(path), follows: false);
            owners = JFiles.readAttributes(HostPaths.Resolve(path), "posix:owner,group", FileMetadata.Options(follows: false));
            status = new() { Mode = found.Mode, Uid = found.Uid, Gid = found.Gid, Size = found.Size, MTime = found.MTime };
            return 0;
        }
        catch (JavaException failure)
        {
            throw FailureOf(failure, path);
        }
    }

    public static string GetUserNameFromPasswd(uint uid) => owners!.get("owner")!.ToString()!;

    public static bool TryGetGroupName(uint gid, out string? name)
    {
        name = owners!.get("group")!.ToString();
        return name != gid.ToString();
    }

    public static int Link(string source, string link)
    {
        try
        {
            JFiles.createLink(HostPaths.Resolve(link), HostPaths.Resolve(source));
            return 0;
        }
        catch (JavaException failure)
        {
            throw FailureOf(failure, link);
        }
    }

    static Exception FailureOf(JavaException failure, string path) =>
        Interop.GetExceptionForIoErrno(new Interop.ErrorInfo(SystemErrors.Classify(failure.Thrown)), path);
}

/// <summary>The functions above throw for themselves.</summary>
[Patch("Interop, System.Formats.Tar")]
static class TarErrorsPatch
{
    public static int CheckIo(int result, string? path, bool isDirError) => result;
}
