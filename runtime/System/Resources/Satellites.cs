using System.Globalization;
using System.IO;
using System.Reflection;
using System.Resources;

namespace Cil2Jvm.Runtime;

// An assembly's translations, which the compiler has put in its record.
sealed partial class AssemblyObject
{
    public override Assembly GetSatelliteAssembly(CultureInfo culture) => GetSatelliteAssembly(culture, null);

    public override Assembly GetSatelliteAssembly(CultureInfo culture, Version? version)
    {
        ArgumentNullException.ThrowIfNull(culture);
        return FindSatellite(culture) ?? throw new FileNotFoundException(SR.Format(SR.IO_FileNotFound_FileName, GetSimpleName() + ".resources"));
    }

    public AssemblyObject? FindSatellite(CultureInfo culture)
    {
        RecordReader reader = Constants.Translations(Record);
        for (ReadNeutralLanguage(reader, out _); reader.HasMore; reader.Number())
        {
            if (reader.Text() == TextInfo.ToLowerAsciiInvariant(culture.Name))
            {
                return Get(reader.Number());
            }
        }

        return null;
    }

    /// <summary>
    /// Empty unless it can change a lookup, because making its culture loads ICU4J. It can if the neutral resources are in a
    /// satellite, or if it hides a satellite of its own language.
    /// </summary>
    public string NeutralLanguage(out UltimateResourceFallbackLocation location)
    {
        RecordReader reader = Constants.Translations(Record);
        string neutral = ReadNeutralLanguage(reader, out location);
        bool matters = location == UltimateResourceFallbackLocation.Satellite;
        for (; reader.HasMore; reader.Number())
        {
            matters |= Language(reader.Text()) == Language(neutral);
        }

        return matters ? neutral : "";
    }

    static string Language(string culture) => TextInfo.ToLowerAsciiInvariant(culture.IndexOf('-') is >= 0 and int end ? culture[..end] : culture);

    static string ReadNeutralLanguage(RecordReader reader, out UltimateResourceFallbackLocation location)
    {
        (string culture, location) = reader.HasMore ? (reader.Text(), (UltimateResourceFallbackLocation)reader.Number()) : ("", default);
        return culture;
    }
}
