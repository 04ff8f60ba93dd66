using System.Globalization;

namespace Cil2Jvm.Overlay;

/// <summary>CLDR's root order for ASCII text, so that sorting it in the invariant culture or in English does not load ICU4J.</summary>
static class AsciiOrder
{
    /// <summary>These precede the digits, which precede the letters. The other control characters have no weight.</summary>
    const string Symbols = "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$";

    const int End = 0;

    public static bool TryCompare(ReadOnlySpan<char> left, ReadOnlySpan<char> right, CompareOptions options, out int result)
    {
        result = 0;
        if (options is not (CompareOptions.None or CompareOptions.IgnoreCase))
        {
            return false;
        }

        int byCase = 0;
        for (int index = 0; index < Math.Max(left.Length, right.Length); index++)
        {
            int leftWeight = WeightAt(left, index), rightWeight = WeightAt(right, index);
            if (leftWeight < 0 || rightWeight < 0)
            {
                return false;
            }

            if (leftWeight != rightWeight)
            {
                result = leftWeight < rightWeight ? -1 : 1;
                // The next character could form a contraction with this one.
                return WeightAt(left, index + 1) >= 0 && WeightAt(right, index + 1) >= 0;
            }

            if (byCase == 0 && options == CompareOptions.None && left[index] != right[index])
            {
                byCase = left[index] > right[index] ? -1 : 1;
            }
        }

        result = byCase;
        return true;
    }

    /// <summary>The primary weight, or a negative number for a character that is left to ICU4J.</summary>
    static int WeightAt(ReadOnlySpan<char> text, int index) => index >= text.Length ? End : text[index] switch
    {
        >= 'a' and <= 'z' and var letter => letter,
        >= 'A' and <= 'Z' and var letter => letter | 0x20,
        >= '0' and <= '9' and var digit => digit,
        var other => Symbols.IndexOf(other) is >= 0 and int place ? place + 1 : -1,
    };
}
