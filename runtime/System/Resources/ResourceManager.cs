using System.Globalization;
using System.Reflection;
using System.Resources;

namespace Cil2Jvm.Overlay;

/// <summary>Satellite assemblies are not converted, so every culture falls back to the main assembly's resources.</summary>
[Patch(typeof(ManifestBasedResourceGroveler))]
static class ResourceGrovelerPatch
{
    public static CultureInfo GetNeutralResourcesLanguage(Assembly assembly, out UltimateResourceFallbackLocation location)
    {
        location = UltimateResourceFallbackLocation.MainAssembly;
        return CultureInfo.InvariantCulture;
    }

    public static Assembly? GetSatelliteAssembly(ManifestBasedResourceGroveler self, CultureInfo culture) => null;
}
