using System.IO;
using static Interop.Sys;
using FileStatus = Interop.Sys.FileStatus;

namespace Cil2Jvm.Overlay;

/// <summary>A file's metadata in the form of <c>stat</c>. These throw Java's exceptions.</summary>
static class FileMetadata
{
    public const int TypeMask = 0xF000;
    public const int Directory = 0x4000;
    public const int Regular = 0x8000;
    public const int Link = 0xA000;
    public const int PermissionMask = 0xFFF;

    const int Everyone = 0b111_111_111;
    const int Readable = 0b101_101_101;

    public static FileStatus Read(JPath path, bool follows)
    {
        JMap found = JFiles.readAttributes(
            path, HostPaths.IsWindows
                ? "dos:*"
                : "unix:mode,uid,gid,size,dev,ino,ctime,lastAccessTime,lastModifiedTime", Options(follows));
        var status = new FileStatus { Size = Number(found, "size") };
        (status.ATime, status.ATimeNsec) = Time(found, "lastAccessTime");
        (status.MTime, status.MTimeNsec) = Time(found, "lastModifiedTime");
        (status.CTime, status.CTimeNsec) = Time(found, HostPaths.IsWindows ? "creationTime" : "ctime");
        if (HostPaths.IsWindows)
        {
            int type = IsSet(found, "isSymbolicLink") ? Link : IsSet(found, "isDirectory") ? Directory : Regular;
            (status.Mode, status.Ino) = (type | (IsSet(found, "readonly") ? Readable : Everyone),
                (long)path.GetHashCode() << 32 ^ status.CTimeNsec);
            return status;
        }

        (status.Mode, status.Uid, status.Gid) =
            ((int)Number(found, "mode"), (uint)Number(found, "uid"), (uint)Number(found, "gid"));
        (status.Dev, status.Ino) = (Number(found, "dev"), Number(found, "ino"));
        return status;
    }

    public static bool IsDirectory(JPath path, bool follows) => (Read(path, follows).Mode & TypeMask) == Directory;

    public static void SetMode(JPath path, int mode) => _ = HostPaths.IsWindows
        ? JFiles.setAttribute(
            path, "dos:readonly", JBoolean.valueOf((mode & (int)UnixFileMode.UserWrite) == 0), Options(true))
        : JFiles.setAttribute(path, "unix:mode", JInteger.valueOf(mode & PermissionMask), Options(true));

    public static void SetTimes(JPath path, TimeSpec accessed, TimeSpec modified)
    {
        JavaArray<JLinkOption> options = Options(follows: (Read(path, false).Mode & TypeMask) != Link);
        JFiles.setAttribute(
            path, "lastAccessTime", JFileTime.from(JInstant.ofEpochSecond(accessed.TvSec, accessed.TvNsec)), options);
        JFiles.setAttribute(path, "lastModifiedTime",
            JFileTime.from(JInstant.ofEpochSecond(modified.TvSec, modified.TvNsec)), options);
    }

    /// <summary>The permissions with which to create something.</summary>
    public static JavaArray<JFileAttribute> ForCreation(int mode)
    {
        JStringBuilder text = new();
        for (int bit = 0; bit < 9; bit++)
        {
            text.append((mode << bit & (int)UnixFileMode.UserRead) == 0 ? '-' : "rwx"[bit % 3]);
        }

        return HostPaths.IsWindows
            ? new(0)
            : new(
                1) { [0] = JPosixFilePermissions.asFileAttribute(JPosixFilePermissions.fromString(text.toString())) };
    }

    public static JavaArray<JLinkOption> Options(bool follows) =>
        follows ? new(0) : new(1) { [0] = JLinkOption.NOFOLLOW_LINKS };

    static long Number(JMap attributes, string name) => Jvm.As<JNumber>(attributes.get(name)).longValue();

    static bool IsSet(JMap attributes, string name) => Jvm.As<JBoolean>(attributes.get(name)).booleanValue();

    static (long Seconds, long Nanoseconds) Time(JMap attributes, string name)
    {
        JInstant instant = Jvm.As<JFileTime>(attributes.get(name)).toInstant();
        return (instant.getEpochSecond(), instant.getNano());
    }
}
