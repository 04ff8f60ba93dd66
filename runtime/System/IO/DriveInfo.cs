extern alias Drives;

using System.Collections.Generic;
using Native = Drives::Interop;

namespace Cil2Jvm.Overlay;

/// <summary>The originals call <c>statfs</c> and read the mount table.</summary>
[Patch("Interop+Sys, System.IO.FileSystem.DriveInfo")]
static class DriveFunctionsPatch
{
    public static Native.Error ConvertErrorPlatformToPal(int number) => (Native.Error)SystemErrors.ErrorOf(number);

    public static int ConvertErrorPalToPlatform(Native.Error error) => SystemErrors.NumberOf((Interop.Error)error);

    public static string StrError(int number) => SystemErrors.TextOf(number);

    /// <summary>Java gives a store's mount point only in its text, which is "point (name)".</summary>
    public static string[] GetAllMountPoints()
    {
        List<string> points = [];
        for (JIterator stores = JFileSystems.getDefault().getFileStores().iterator(); stores.hasNext();)
        {
            var store = (JFileStore)stores.next();
            string text = store.ToString()!;
            points.Add(HostPaths.IsWindows ? $"/{text[^3..^1]}/" : text[..^(store.name().Length + " ()".Length)]);
        }

        return [.. points];
    }

    public static int GetSpaceInfoForMountPoint(string name, out Native.Sys.MountPointInformation space)
    {
        space = default;
        try
        {
            JFileStore store = StoreOf(name);
            space.AvailableFreeSpace = (ulong)store.getUsableSpace();
            (space.TotalFreeSpace, space.TotalSize) =
                ((ulong)store.getUnallocatedSpace(), (ulong)store.getTotalSpace());
            return 0;
        }
        catch (JavaException failure)
        {
            return SystemErrors.Fail(failure);
        }
    }

    public static Native.Error GetFileSystemTypeNameForMountPoint(string name, out string type)
    {
        type = "";
        try
        {
            type = StoreOf(name).type();
            return Native.Error.SUCCESS;
        }
        catch (JavaException failure)
        {
            return (Native.Error)SystemErrors.Classify(failure.Thrown);
        }
    }

    static JFileStore StoreOf(string name) => JFiles.getFileStore(HostPaths.Resolve(name).toRealPath(new(0)));
}
