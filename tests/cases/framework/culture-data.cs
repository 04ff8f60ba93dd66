// globalization: icu
// Names, number formats, date formats, calendars and regions of cultures from many scripts; with an argument, of all.
using System;
using System.Globalization;
using System.Linq;

static class Program
{
    static void Main(string[] arguments)
    {
        string[] names =
        {
            "en", "en-US", "en-GB", "en-IN", "de-DE", "de-CH", "fr-FR", "fr-CA", "es-MX", "pt-BR", "nl-NL", "sv-SE", "ru-RU", "pl-PL", "tr-TR",
            "ja-JP", "zh-CN", "zh-Hant-TW", "ko-KR", "th-TH", "hi-IN", "ar-SA", "he-IL", "fa-IR", "sr-Latn-RS",
        };
        Console.WriteLine($"current: [{CultureInfo.CurrentCulture}] [{CultureInfo.CurrentUICulture}] {-1.5:C}");
        foreach (string name in arguments.Length > 0 ? CultureInfo.GetCultures(CultureTypes.AllCultures).Select(it => it.Name) : names)
        {
            Describe(new CultureInfo(name));
        }

        Console.WriteLine("listed: " + CultureInfo.GetCultures(CultureTypes.SpecificCultures).Count(it => it.Name.StartsWith("de-", StringComparison.Ordinal)));
        Console.WriteLine("by number: " + new CultureInfo(1031).Name + " " + CultureInfo.CreateSpecificCulture("fr").Name);
        foreach (string name in new[] { "de-AT", "xx-YY", "not a culture", "abcdefghijklmno" })
        {
            try
            {
                Console.WriteLine($"predefined: {CultureInfo.GetCultureInfo(name, predefinedOnly: true)}");
            }
            catch (CultureNotFoundException error)
            {
                Console.WriteLine("unknown: " + error.InvalidCultureName);
            }
        }

        var japanese = new CultureInfo("ja-JP") { DateTimeFormat = { Calendar = new JapaneseCalendar() } };
        Console.WriteLine("eras: " + new DateTime(2019, 4, 30).ToString("D", japanese) + " " + new DateTime(2019, 5, 1).ToString("gg y", japanese));
        Console.WriteLine("parsed: " + DateTime.Parse("14 mars 2027 17:05", new CultureInfo("fr-FR")).ToString("s"));
        CultureInfo.CurrentCulture = CultureInfo.CurrentUICulture = new CultureInfo("de-DE");
        Console.WriteLine($"switched: {1234.5:N1} {new CultureInfo("fr-CH").DisplayName}");
    }

    static void Describe(CultureInfo culture)
    {
        void Show(string label, params object[] values) => Console.WriteLine($"{culture} {label}: {string.Join("|", values)}");
        (NumberFormatInfo numbers, DateTimeFormatInfo dates) = (culture.NumberFormat, culture.DateTimeFormat);
        Show("names", culture.EnglishName, culture.NativeName, culture.DisplayName);
        Show("codes", culture.Parent, culture.LCID, culture.ThreeLetterISOLanguageName, culture.IsNeutralCulture, culture.TextInfo.IsRightToLeft, culture.TextInfo.ListSeparator);
        Show("numbers", new[] { "N", "P1", "E2" }.SelectMany(format => new[] { 1234567.891, -0.5 }.Select(it => it.ToString(format, culture))).ToArray());
        Show("money", 1234567.891.ToString("C", culture), (-0.5).ToString("C", culture));
        Show("symbols", numbers.NaNSymbol, numbers.NegativeInfinitySymbol, numbers.PerMilleSymbol, string.Concat(numbers.NativeDigits));
        Show("patterns", "dDtTMY".SelectMany(dates.GetAllDateTimePatterns).ToArray());
        Show("date", new DateTime(2027, 3, 14, 17, 5, 9).ToString("F", culture), dates.AMDesignator, dates.FirstDayOfWeek, dates.CalendarWeekRule);
        Show("months", dates.MonthNames[2], dates.AbbreviatedMonthNames[2], dates.MonthGenitiveNames[2], dates.AbbreviatedMonthGenitiveNames[2]);
        Show("days", dates.DayNames[1], dates.AbbreviatedDayNames[1], dates.ShortestDayNames[1]);
        Show("eras", dates.GetEraName(1), dates.GetEra(dates.GetEraName(1)));
        Show("calendars", [dates.NativeCalendarName, .. culture.OptionalCalendars.Select(it => it.GetType().Name)]);
        if (!culture.IsNeutralCulture && culture.Name != "")
        {
            var region = new RegionInfo(culture.Name);
            Show("region", region.EnglishName, region.NativeName, region.ThreeLetterISORegionName, region.IsMetric);
            Show("currency", region.ISOCurrencySymbol, region.CurrencyEnglishName, region.CurrencyNativeName);
        }
    }
}
