namespace Cil2Jvm.Overlay;

/// <summary>The originals copy digits from a table of bytes, several at a time, which on the JVM costs more than dividing.</summary>
[Patch(typeof(Number))]
static unsafe class NumberPatch
{
    [MethodImpl(AggressiveInlining)]
    public static void WriteTwoDigits<TChar>(uint value, TChar* target) where TChar : unmanaged, IUtfChar<TChar>
    {
        int tens = (int)value / 10;
        target[0] = TChar.CastFrom('0' + tens);
        target[1] = TChar.CastFrom('0' + (int)value - 10 * tens);
    }

    public static void WriteFourDigits<TChar>(uint value, TChar* target) where TChar : unmanaged, IUtfChar<TChar>
    {
        WriteTwoDigits(value / 100, target);
        WriteTwoDigits(value % 100, target + 2);
    }
}

/// <summary>The original reads on to a zero after the symbol, which a string has and an array of UTF-8 bytes lacks.</summary>
[Patch(typeof(Number))]
static class NumberSymbolPatch
{
    public static unsafe TChar* MatchChars<TChar>(TChar* text, TChar* end, ReadOnlySpan<TChar> symbol)
        where TChar : unmanaged, IUtfChar<TChar>
    {
        foreach (TChar unit in symbol)
        {
            uint wanted = TChar.CastToUInt32(unit), found = text < end ? TChar.CastToUInt32(*text) : 0;
            if (found != wanted && !(found == ' ' && Number.IsSpaceReplacingChar(wanted)))
            {
                return null;
            }

            text++;
        }

        return symbol.IsEmpty ? null : text;
    }
}
