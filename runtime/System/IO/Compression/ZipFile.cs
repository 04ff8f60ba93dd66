extern alias ZipFileLibrary;

using System.Runtime.InteropServices;
using Copy = ZipFileLibrary::Interop;

namespace Cil2Jvm.Overlay;

// This assembly has its own copies of the core library's system calls, and reads only a file's mode from them.

[Patch(typeof(Copy.Sys))]
static class ZipFileStatusPatch
{
    public static int Stat(string path, out Copy.Sys.FileStatus output) =>
        ModeOf(Interop.Sys.Stat(path, out var status), status, out output);

    public static int FStat(SafeHandle handle, out Copy.Sys.FileStatus output) =>
        ModeOf(Interop.Sys.FStat(handle, out var status), status, out output);

    static int ModeOf(int result, Interop.Sys.FileStatus status, out Copy.Sys.FileStatus output)
    {
        output = new Copy.Sys.FileStatus { Mode = status.Mode };
        return result;
    }
}

[Patch(typeof(Copy))]
static class ZipFileErrorsPatch
{
    public static int CheckIo(int result, string? path, bool isDirError) => Interop.CheckIo(result, path, isDirError);
}
