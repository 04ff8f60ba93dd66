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

    /// <summary>Empty if the assembly names none.</summary>
    public string NeutralLanguage(out UltimateResourceFallbackLocation location) => ReadNeutralLanguage(Constants.Translations(Record), out location);

    static string ReadNeutralLanguage(RecordReader reader, out UltimateResourceFallbackLocation location)
    {
        (string culture, location) = reader.HasMore ? (reader.Text(), (UltimateResourceFallbackLocation)reader.Number()) : ("", default);
        return culture;
    }
}
