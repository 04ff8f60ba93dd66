using System.Globalization;

namespace Cil2Jvm.Overlay;

/// <summary>The original asks ICU for the process's locale. Here it is the JVM's, which needs no ICU to find.</summary>
[Patch(typeof(CultureInfo))]
static class CultureInfoPatch
{
    public static CultureInfo GetUserDefaultCulture() =>
        GlobalizationMode.Invariant ? CultureInfo.InvariantCulture : Default(JLocaleCategory.FORMAT, "LC_CTYPE");

    public static CultureInfo GetUserDefaultUICulture() =>
        GlobalizationMode.Invariant ? CultureInfo.InvariantCulture : Default(JLocaleCategory.DISPLAY, "LC_MESSAGES");

    static CultureInfo Default(JLocaleCategory category, string variable)
    {
        string name = JLocale.getDefault(category).stripExtensions().toLanguageTag();
        return name == "und" || name == StandInForPosix(variable) ? CultureInfo.InvariantCulture : CultureInfo.GetCultureByName(name);
    }

    /// <summary>.NET takes the C locale for the invariant culture, but the JVM calls it English. Null outside that locale.</summary>
    static string? StandInForPosix(string variable)
    {
        if (JSystem.getProperty("os.name") is "Mac OS X" or ['W', 'i', 'n', ..])
        {
            return null;
        }

        return (Setting("LC_ALL") ?? Setting(variable) ?? Setting("LANG")) switch
        {
            null or "C" or "POSIX" => "en-US",
            ['C', '.', ..] => "en",
            _ => null,
        };
    }

    static string? Setting(string variable) => JSystem.getenv(variable) is { Length: > 0 } value ? value : null;
}
