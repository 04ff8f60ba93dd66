extern alias VersionInfoLibrary;

using Native = VersionInfoLibrary::Interop;

namespace Cil2Jvm.Overlay;

/// <summary>The original calls <c>stat</c>, only to learn whether the path is a file's.</summary>
[Patch("Interop+Sys, System.Diagnostics.FileVersionInfo")]
static class VersionInfoFunctionsPatch
{
    public static int Stat(string path, out Native.Sys.FileStatus status)
    {
        status = new() { Mode = FileMetadata.Regular };
        return System.IO.File.Exists(path) ? 0 : -1;
    }
}
