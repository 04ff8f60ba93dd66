using System.Collections.Generic;
using System.Globalization;
using System.Runtime.InteropServices;
using static System.TimeZoneInfo;

namespace Cil2Jvm.Overlay;

/// <summary>
/// The original reads the system's zoneinfo files. Here a zone's "file" holds only its name, and parsing it asks
/// <c>java.time</c> for the transitions, from which .NET's own code makes the adjustment rules.
/// </summary>
[Patch(typeof(TimeZoneInfo))]
static class TimeZoneInfoPatch
{
    /// <summary>Zoneinfo files list transitions through this year, and give a yearly rule for the rest.</summary>
    const int LastListedYear = 2037;

    public static TimeZoneInfo GetLocalTimeZoneCore()
    {
        string id = JZoneId.systemDefault().getId();
        return Load(id, id);
    }

    public static TimeZoneInfoResult TryGetTimeZoneFromLocalMachineCore(string id, out TimeZoneInfo? value, out Exception? e)
    {
        // The JDK leaves out the three-letter zones that have fixed offsets.
        string known = id switch { "EST" => "Etc/GMT+5", "MST" => "Etc/GMT+7", "HST" => "Etc/GMT+10", _ => id };
        (value, e) = (JZoneId.getAvailableZoneIds().contains(known) ? Load(id, known) : null, null);
        return value == null ? TimeZoneInfoResult.TimeZoneNotFoundException : TimeZoneInfoResult.Success;
    }

    public static IEnumerable<string> GetTimeZoneIds()
    {
        JavaArray<object> all = JZoneId.getAvailableZoneIds().toArray();
        var places = new List<string>();
        for (int index = 0; index < all.Length; index++)
        {
            var id = (string)all[index];
            if (id[..Math.Max(id.IndexOf('/'), 0)] is "Africa" or "America" or "Antarctica" or "Arctic" or "Asia" or "Atlantic" or "Australia" or "Europe" or "Indian" or "Pacific")
            {
                places.Add(id);
            }
        }

        return places;
    }

    public static void TZif_ParseRaw(byte[] data, out DateTime[] dts, out byte[] typeOfLocalTime, out TZifType[] transitionType, out string zoneAbbreviations, out string? futureTransitionsPosixFormat)
    {
        string id = new(MemoryMarshal.Cast<byte, char>(data));
        JZoneRules rules = JZoneId.of(id).getRules();
        var (times, indices, types) = (new List<DateTime>(), new List<byte>(), new List<TZifType>());
        JInstant instant = JInstant.ofEpochSecond(DateTimeOffset.MinValue.ToUnixTimeSeconds());
        IndexOfType(types, rules, instant);
        while (rules.nextTransition(instant) is { } transition && TimeOf(transition).Year <= LastListedYear)
        {
            instant = transition.getInstant();
            times.Add(TimeOf(transition));
            indices.Add(IndexOfType(types, rules, instant));
        }

        (dts, typeOfLocalTime, transitionType, zoneAbbreviations) = (times.ToArray(), indices.ToArray(), types.ToArray(), "");
        futureTransitionsPosixFormat = rules.getTransitionRules().size() == 2 ? id : null;
    }

    public static AdjustmentRule? TZif_CreateAdjustmentRuleForPosixFormat(string id, DateTime startTransitionDate, TimeSpan timeZoneBaseUtcOffset)
    {
        JList rules = JZoneId.of(id).getRules().getTransitionRules();
        var (first, second) = ((JZoneOffsetTransitionRule)rules.get(0), (JZoneOffsetTransitionRule)rules.get(1));
        var (start, end) = Duration(first.getOffsetAfter()) > Duration(first.getOffsetBefore()) ? (first, second) : (second, first);
        TimeSpan standard = Duration(start.getOffsetBefore()), saving = Duration(start.getOffsetAfter()) - standard;
        return AdjustmentRule.CreateAdjustmentRule(
            startTransitionDate, DateTime.MaxValue, saving, Yearly(start), Yearly(end), standard - timeZoneBaseUtcOffset, noDaylightTransitions: false);
    }

    // Names are slow to load, from ICU4J or from the JDK, so they are looked up only when they are wanted.

    public static TimeZoneInfo CreateUtcTimeZone() => new("UTC", TimeSpan.Zero, null!, null!, null!, null!, disableDaylightSavingTime: false, hasIanaId: true);

    public static string? PopulateStandardDisplayName(TimeZoneInfo self) => Name(self, daylight: false);

    public static string? PopulateDaylightDisplayName(TimeZoneInfo self) => Name(self, daylight: true);

    static string? Name(TimeZoneInfo zone, bool daylight)
    {
        if (IsUtcAlias(zone.Id))
        {
            return GetUtcStandardDisplayName();
        }

        string? name = null;
        if (!GlobalizationMode.Invariant && daylight)
        {
            GetDaylightDisplayName(zone.NameLookupId ?? zone.Id, ref name!);
        }
        else if (!GlobalizationMode.Invariant)
        {
            GetStandardDisplayName(zone.NameLookupId ?? zone.Id, ref name!);
        }

        return name ?? JTimeZone.getTimeZone(zone.Id).getDisplayName(daylight && zone.SupportsDaylightSavingTime, JTimeZone.Short, JLocale.US);
    }

    static TimeZoneInfo Load(string id, string javaId) => new(MemoryMarshal.AsBytes(javaId.AsSpan()).ToArray(), id, dstDisabled: false);

    static DateTime TimeOf(JZoneOffsetTransition transition) => TZif_UnixTimeToDateTime(transition.toEpochSecond());

    static byte IndexOfType(List<TZifType> types, JZoneRules rules, JInstant instant)
    {
        (int offset, bool isDaylight) = (rules.getOffset(instant).getTotalSeconds(), rules.isDaylightSavings(instant));
        for (int index = 0; index < types.Count; index++)
        {
            if (types[index].UtcOffset.Ticks == offset * TimeSpan.TicksPerSecond && types[index].IsDst == isDaylight)
            {
                return (byte)index;
            }
        }

        // RFC 9636, 3.2: a local time type record.
        types.Add(new TZifType([(byte)(offset >> 24), (byte)(offset >> 16), (byte)(offset >> 8), (byte)offset, (byte)(isDaylight ? 1 : 0), 0], 0));
        return (byte)(types.Count - 1);
    }

    /// <summary>A rule names a weekday within some seven days, whose first is its earliest date over enough years.</summary>
    static TransitionTime Yearly(JZoneOffsetTransitionRule rule)
    {
        DateTime earliest = DateTime.MaxValue;
        for (int year = LastListedYear; year < LastListedYear + 12; year++)
        {
            DateTime local = TimeOf(rule.createTransition(year)) + Duration(rule.getOffsetBefore());
            earliest = local.Month * 32 + local.Day < earliest.Month * 32 + earliest.Day ? local : earliest;
        }

        // .NET has only whole weeks, and moves a rule that starts within one back to its beginning.
        bool isLastWeek = earliest.Day + 6 == DateTime.DaysInMonth(earliest.Year, earliest.Month);
        int week = isLastWeek ? 5 : (earliest.Day + 6) / 7, daysLater = isLastWeek ? 0 : (earliest.Day - 1) % 7;
        var weekday = (DayOfWeek)(((int)earliest.DayOfWeek + 7 - daysLater) % 7);
        return TransitionTime.CreateFloatingDateRule(new DateTime(earliest.TimeOfDay.Ticks), earliest.Month, week, weekday);
    }

    static TimeSpan Duration(JZoneOffset offset) => new(offset.getTotalSeconds() * TimeSpan.TicksPerSecond);
}

/// <summary>The original makes a copy with all its names, for which reading the clock would load ICU4J.</summary>
[Patch(typeof(CachedData))]
static class LocalTimeZonePatch
{
    public static TimeZoneInfo CreateLocal(CachedData self)
    {
        lock (self)
        {
            return self._localTimeZone ??= GetLocalTimeZoneCore();
        }
    }
}
