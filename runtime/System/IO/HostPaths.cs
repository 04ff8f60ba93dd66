using System.IO;
using System.Text;

namespace Cil2Jvm.Overlay;

/// <summary>
/// Converts between the class library's paths, which follow Linux's rules, and Java's. A Windows drive is <c>/C:</c>.
/// </summary>
static class HostPaths
{
    /// <summary>The JVM cannot change its own.</summary>
    static string? currentDirectory;

    public static bool IsWindows => JSystem.getProperty("file.separator") == "\\";

    public static string CurrentDirectory { get => currentDirectory ??= FromProperty("user.dir"); set =>
        currentDirectory = value; }

    public static string FromProperty(string name) => FromJava(new JFile(JSystem.getProperty(name)!).toPath());

    public static JPath Resolve(string path) => ToJava(path.StartsWith('/') ? path : CurrentDirectory + "/" + path);

    /// <summary>
    /// Java encodes a name by the locale, and refuses what that cannot hold. A URI gives it .NET's UTF-8 as it is.
    /// </summary>
    public static JPath ToJava(string path)
    {
        if (IsWindows)
        {
            return new JFile(path is ['/', _, ':', ..] ? path[1..] + "/" : path).toPath();
        }

        if (Ascii.IsValid(path))
        {
            return new JFile(path).toPath();
        }

        JStringBuilder location = new JStringBuilder().append("file://");
        foreach (string name in path.Split('/', StringSplitOptions.RemoveEmptyEntries))
        {
            location.append('/');
            foreach (byte unit in Encoding.UTF8.GetBytes(name))
            {
                location.append('%').append(HexConverter.ToCharUpper(unit >> 4))
                    .append(HexConverter.ToCharUpper(unit));
            }
        }

        JPath rooted = JPaths.get(JUri.create(location.toString()));
        return path[0] == '/' ? rooted : rooted.subpath(0, rooted.getNameCount());
    }

    public static string FromJava(JPath path)
    {
        string text = path.ToString()!;
        if (IsWindows)
        {
            return (path.isAbsolute() ? "/" : "") + text.Replace('\\', '/');
        }

        return Ascii.IsValid(text)
            ? text
            : ToJava("/").resolve(path).toUri().getPath().TrimEnd('/')[(path.isAbsolute() ? 0 : 1)..];
    }
}

/// <summary>The original falls back on <c>/tmp</c>, which not every host has.</summary>
[Patch(typeof(Path))]
static class PathPatch
{
    public static string GetTempPath() =>
        (Environment.GetEnvironmentVariable("TMPDIR") is { Length: > 0 } given
            ? given
            : HostPaths.FromProperty("java.io.tmpdir")).TrimEnd('/') + "/";
}
