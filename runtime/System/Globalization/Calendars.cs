using System.Globalization;
using Java.Icu;
using Calendar = Java.Icu.Calendar;

namespace Cil2Jvm.Overlay;

/// <summary>A locale's calendars and time formats. The originals call ICU's C library.</summary>
[Patch(typeof(Interop.Globalization))]
static unsafe class CalendarsPatch
{
    [MethodImpl(NoInlining)]
    public static bool GetLocaleTimeFormat(string localeName, bool shortFormat, char* value, int valueLength)
    {
        DateFormat format = DateFormat.getTimeInstance(shortFormat ? DateFormat.Short : DateFormat.Medium, new ULocale(localeName));
        return IcuCalls.Return(((SimpleDateFormat)format).toPattern(), value, valueLength);
    }

    [MethodImpl(NoInlining)]
    public static int GetCalendars(string localeName, CalendarId[] calendars, int calendarsCapacity)
    {
        JavaArray<string> names = Calendar.getKeywordValuesForLocale("calendar", new ULocale(localeName), commonlyUsed: true);
        int count = 0;
        for (int index = 0; index < names.Length && count < calendarsCapacity; index++)
        {
            CalendarId calendar = CalendarId.GREGORIAN;
            while (calendar <= CalendarId.LAST_CALENDAR && NameOf(calendar) != names[index])
            {
                calendar++;
            }

            if (calendar <= CalendarId.LAST_CALENDAR)
            {
                calendars[count++] = calendar;
            }
        }

        return count;
    }

    [MethodImpl(NoInlining)]
    public static Interop.Globalization.ResultCode GetCalendarInfo(string localeName, CalendarId calendarId, CalendarDataType dataType, char* result, int capacity)
    {
        var locale = new ULocale(localeName);
        string text = dataType == CalendarDataType.NativeName
            ? LocaleDisplayNames.getInstance(locale).keyValueDisplayName("calendar", NameOf(calendarId))
            : DateTimePatternGenerator.getInstance(locale).getBestPattern("MMMMd");
        return IcuCalls.ReturnCode(text, result, capacity);
    }

    [MethodImpl(NoInlining)]
    public static int GetLatestJapaneseEra()
    {
        Calendar calendar = Japanese();
        calendar.set(Calendar.ExtendedYear, 9999);
        return calendar.get(Calendar.Era);
    }

    [MethodImpl(NoInlining)]
    public static bool GetJapaneseEraStartDate(int era, out int startYear, out int startMonth, out int startDay)
    {
        Calendar calendar = Japanese();
        calendar.set(Calendar.Era, era);
        calendar.set(Calendar.Year, 1);
        calendar.set(Calendar.Month, 0);
        calendar.set(Calendar.Day, 1);
        startYear = calendar.get(Calendar.ExtendedYear);
        while (calendar.get(Calendar.Era) < era && calendar.get(Calendar.ExtendedYear) == startYear)
        {
            calendar.add(Calendar.Day, 1);
        }

        (startMonth, startDay) = (calendar.get(Calendar.Month) + 1, calendar.get(Calendar.Day));
        return calendar.get(Calendar.Era) == era;
    }

    internal static string NameOf(CalendarId calendar) => calendar switch
    {
        CalendarId.JAPAN => "japanese",
        CalendarId.TAIWAN => "roc",
        CalendarId.KOREA => "dangi",
        CalendarId.HIJRI => "islamic",
        CalendarId.THAI => "buddhist",
        CalendarId.HEBREW => "hebrew",
        CalendarId.PERSIAN => "persian",
        CalendarId.UMALQURA => "islamic-umalqura",
        _ => "gregorian",
    };

    static Calendar Japanese()
    {
        Calendar calendar = Calendar.getInstance(new ULocale("ja_JP@calendar=japanese"));
        calendar.clear();
        return calendar;
    }
}

/// <summary>The original has ICU's C library call back with each string.</summary>
[Patch(typeof(CalendarData))]
static unsafe class CalendarDataPatch
{
    [MethodImpl(NoInlining)]
    public static bool EnumCalendarInfo(string localeName, CalendarId calendarId, CalendarDataType dataType, CalendarData.IcuEnumCalendarsData* data)
    {
        var locale = new ULocale(localeName);
        switch (dataType)
        {
            case CalendarDataType.ShortDates:
                Add(data, DatePattern(locale, DateFormat.Short));
                Add(data, DatePattern(locale, DateFormat.Medium));
                Add(data, DateTimePatternGenerator.getInstance(locale).getBestPattern("yMd"));
                break;
            case CalendarDataType.LongDates:
                Add(data, DatePattern(locale, DateFormat.Full));
                Add(data, DatePattern(locale, DateFormat.Long));
                break;
            case CalendarDataType.YearMonths:
                Add(data, DateTimePatternGenerator.getInstance(locale).getBestPattern("yMMMM"));
                break;
            default:
                JavaArray<string> names = Names(new DateFormatSymbols(locale.setKeywordValue("calendar", CalendarsPatch.NameOf(calendarId))), dataType);
                bool countsFromOne = dataType is CalendarDataType.DayNames or CalendarDataType.AbbrevDayNames or CalendarDataType.SuperShortDayNames;
                for (int index = countsFromOne ? 1 : 0; index < names.Length; index++)
                {
                    Add(data, names[index] ?? "");
                }

                break;
        }

        return true;
    }

    static string DatePattern(ULocale locale, int style) => ((SimpleDateFormat)DateFormat.getDateInstance(style, locale)).toPattern();

    static JavaArray<string> Names(DateFormatSymbols symbols, CalendarDataType wanted) => wanted switch
    {
        CalendarDataType.DayNames => symbols.getWeekdays(DateFormatSymbols.Standalone, DateFormatSymbols.Wide),
        CalendarDataType.AbbrevDayNames => symbols.getWeekdays(DateFormatSymbols.Standalone, DateFormatSymbols.Abbreviated),
        CalendarDataType.SuperShortDayNames => symbols.getWeekdays(DateFormatSymbols.Standalone, DateFormatSymbols.Short),
        CalendarDataType.MonthNames => symbols.getMonths(DateFormatSymbols.Standalone, DateFormatSymbols.Wide),
        CalendarDataType.AbbrevMonthNames => symbols.getMonths(DateFormatSymbols.Standalone, DateFormatSymbols.Abbreviated),
        CalendarDataType.MonthGenitiveNames => symbols.getMonths(DateFormatSymbols.Format, DateFormatSymbols.Wide),
        CalendarDataType.AbbrevMonthGenitiveNames => symbols.getMonths(DateFormatSymbols.Format, DateFormatSymbols.Abbreviated),
        CalendarDataType.AbbrevEraNames => symbols.getNarrowEras(),
        _ => symbols.getEras(),
    };

    static void Add(CalendarData.IcuEnumCalendarsData* data, string text)
    {
        foreach (string earlier in data->Results)
        {
            if (data->DisallowDuplicates && earlier == text)
            {
                return;
            }
        }

        data->Results.Add(text);
    }
}
