using System.Globalization;

namespace Cil2Jvm.Overlay;

/// <summary>The original loads ICU.</summary>
[Patch(typeof(GlobalizationMode))]
static class GlobalizationModePatch
{
    public static bool get_Invariant() => true;

    public static bool get_InvariantNoLoad() => true;

    public static bool get_PredefinedCulturesOnly() => true;
}
