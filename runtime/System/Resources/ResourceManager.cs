using System.Globalization;
using System.IO;
using System.Reflection;
using System.Resources;

namespace Cil2Jvm.Overlay;

/// <summary>The original reads attributes by reflection, and has the CLR load satellite assemblies.</summary>
[Patch(typeof(ManifestBasedResourceGroveler))]
static class ResourceGrovelerPatch
{
    public static CultureInfo GetNeutralResourcesLanguage(Assembly assembly, out UltimateResourceFallbackLocation location)
    {
        location = UltimateResourceFallbackLocation.MainAssembly;
        bool hasCultures = !GlobalizationMode.Invariant || !GlobalizationMode.PredefinedCulturesOnly;
        return hasCultures && assembly is AssemblyObject converted && converted.NeutralLanguage(out location) is { Length: > 0 } name
            ? CultureInfo.GetCultureInfo(name)
            : CultureInfo.InvariantCulture;
    }

    /// <summary>The original can create any reader that the resource names, which would bring in all of reflection.</summary>
    public static ResourceSet CreateResourceSet(ManifestBasedResourceGroveler self, Stream store, Assembly assembly) =>
        self._mediator.UserResourceSet == null
            ? new RuntimeResourceSet(store, permitDeserialization: false)
            : throw Exceptions.Unsupported("it gives a ResourceManager its own kind of ResourceSet");

    public static Assembly? GetSatelliteAssembly(ManifestBasedResourceGroveler self, CultureInfo culture) =>
        (self._mediator.MainAssembly as AssemblyObject)?.FindSatellite(culture);
}
