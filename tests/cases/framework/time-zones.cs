// globalization: icu
// Offsets, transitions, names and Windows names of time zones, and the local clock.
using System;
using System.Linq;

static class Program
{
    static void Main()
    {
        string[] ids =
        {
            "UTC", "Etc/UTC", "Europe/Berlin", "Europe/London", "America/New_York", "America/Phoenix", "America/Sao_Paulo", "America/St_Johns", "Asia/Kolkata",
            "Asia/Tokyo", "Asia/Jerusalem", "Australia/Sydney", "Australia/Lord_Howe", "Pacific/Apia", "Etc/GMT+5", "Pacific Standard Time",
        };
        foreach (TimeZoneInfo zone in ids.Select(TimeZoneInfo.FindSystemTimeZoneById))
        {
            Console.WriteLine($"{zone.Id}: {zone.DisplayName}|{zone.StandardName}|{zone.BaseUtcOffset} {zone.SupportsDaylightSavingTime} {zone.HasIanaId}");
            foreach (int year in new[] { 1975, 1999, 2011, 2024, 2037, 2060 })
            {
                var hours = Enumerable.Range(0, 365 * 24).Select(hour => new DateTime(year, 1, 1, 0, 0, 0, DateTimeKind.Utc).AddHours(hour));
                var changes = hours.Where(hour => zone.GetUtcOffset(hour) != zone.GetUtcOffset(hour.AddHours(-1)));
                Console.WriteLine($"  {year}: " + string.Join(", ", changes.Select(hour => $"{hour:s} {zone.GetUtcOffset(hour)} {zone.IsDaylightSavingTime(hour)}")));
            }
        }

        TimeZoneInfo berlin = TimeZoneInfo.FindSystemTimeZoneById("Europe/Berlin");
        Console.WriteLine($"{berlin.DaylightName}: " + string.Join(" ", berlin.GetAmbiguousTimeOffsets(new DateTime(2024, 10, 27, 2, 30, 0))));
        Console.WriteLine($"to Windows: {TimeZoneInfo.TryConvertIanaIdToWindowsId("Europe/Paris", out string windows)} {windows}");
        Console.WriteLine($"to IANA: {TimeZoneInfo.TryConvertWindowsIdToIanaId(windows, "BE", out string iana)} {iana}");
        Console.WriteLine($"listed: {TimeZoneInfo.GetSystemTimeZones(skipSorting: true).Any(zone => zone.Id == "Asia/Tokyo")}");
        Console.WriteLine($"local: {(DateTime.Now.ToUniversalTime() - DateTime.UtcNow).Duration().TotalMinutes < 1} {DateTimeOffset.Now.Offset} {DateTime.Now.Kind}");
        try
        {
            TimeZoneInfo.FindSystemTimeZoneById("Mars/Olympus");
        }
        catch (TimeZoneNotFoundException error)
        {
            Console.WriteLine(error.Message);
        }
    }
}
