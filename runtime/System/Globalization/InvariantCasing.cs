using System.Globalization;

namespace Cil2Jvm.Overlay;

/// <summary>The originals go through three tables even for ASCII, and here each table is first looked up.</summary>
[Patch(typeof(InvariantModeCasing))]
static class InvariantCasingPatch
{
    public static char ToLower(char c) => c < 0x80 ? TextInfo.ToLowerAsciiInvariant(c) : CharUnicodeInfo.ToLower(c);

    public static char ToUpper(char c) => c < 0x80 ? TextInfo.ToUpperAsciiInvariant(c) : CharUnicodeInfo.ToUpper(c);
}
