using Java.Icu;
using NameType = Interop.Globalization.TimeZoneDisplayNameType;
using TimeZone = Java.Icu.TimeZone;

namespace Cil2Jvm.Overlay;

/// <summary>The display names and Windows names of time zones. The originals call ICU's C library.</summary>
[Patch(typeof(Interop.Globalization))]
static unsafe class TimeZoneNamesPatch
{
    const string GenericName = "vvvv", LocationName = "VVVV", City = "VVV";

    [MethodImpl(NoInlining)]
    public static int WindowsIdToIanaId(string windowsId, nint region, char* ianaId, int capacity)
    {
        string? country = region == 0 ? null : new string((sbyte*)region);
        return IcuCalls.ReturnLength(TimeZone.getIDForWindowsID(windowsId, country), ianaId, capacity);
    }

    [MethodImpl(NoInlining)]
    public static int IanaIdToWindowsId(string ianaId, char* windowsId, int capacity) => IcuCalls.ReturnLength(TimeZone.getWindowsID(ianaId), windowsId, capacity);

    [MethodImpl(NoInlining)]
    public static Interop.Globalization.ResultCode GetTimeZoneDisplayName(string localeName, string timeZoneId, NameType type, char* result, int capacity)
    {
        (TimeZone zone, ULocale locale) = (TimeZone.getTimeZone(timeZoneId), new ULocale(localeName));
        string name = type switch
        {
            NameType.Generic => Generic(zone, locale),
            NameType.GenericLocation => Format(zone, locale, LocationName),
            NameType.ExemplarCity => Format(zone, locale, City),
            _ => zone.getDisplayName(type == NameType.DaylightSavings, TimeZone.Long, locale),
        };
        return IcuCalls.ReturnCode(name, result, capacity);
    }

    /// <summary>ICU gives a zone without daylight saving its standard name. .NET borrows the shorter name of a sibling that has it.</summary>
    static string Generic(TimeZone zone, ULocale locale)
    {
        string name = Format(zone, locale, GenericName);
        if (name != Standard(zone, locale))
        {
            return name;
        }

        JavaArray<string> siblings = TimeZone.getAvailableIDs(zone.getRawOffset());
        for (int index = 0; index < siblings.Length; index++)
        {
            TimeZone sibling = TimeZone.getTimeZone(siblings[index]);
            if (Standard(sibling, locale) == name && Format(sibling, locale, GenericName) is var shorter
                && shorter.Length < name.Length && shorter != Format(sibling, locale, LocationName))
            {
                return shorter;
            }
        }

        return name;
    }

    static string Standard(TimeZone zone, ULocale locale) => zone.getDisplayName(daylight: false, TimeZone.Long, locale);

    static string Format(TimeZone zone, ULocale locale, string pattern)
    {
        var format = new SimpleDateFormat(pattern, locale);
        format.setTimeZone(zone);
        return format.format(new JDate());
    }
}
