using System.Collections;
using System.Globalization;

namespace Cil2Jvm.Overlay;

/// <summary>The original reads a switch and loads ICU. As a constant, the switch keeps the unused mode from being reached.</summary>
[Patch(typeof(GlobalizationMode))]
static class GlobalizationModePatch
{
    public static bool get_Invariant() => Jvm.IsGlobalizationInvariant();

    public static bool get_InvariantNoLoad() => Jvm.IsGlobalizationInvariant();

    /// <summary>Through an interface, so that only a program that sets switches keeps the code to read them.</summary>
    public static bool get_PredefinedCulturesOnly() =>
        ((IDictionary?)AppContext.s_switches)?["System.Globalization.PredefinedCulturesOnly"] is bool isOn ? isOn : Jvm.IsGlobalizationInvariant();
}
