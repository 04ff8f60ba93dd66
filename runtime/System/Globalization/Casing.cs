using Java.Icu;

namespace Cil2Jvm.Overlay;

/// <summary>Case mappings of single characters. The originals call ICU's C library.</summary>
[Patch(typeof(Interop.Globalization))]
static unsafe class CasingPatch
{
    const int DottedCapitalI = 0x130, DotlessI = 0x131, LongS = 0x17f;

    enum Rules { Unicode, Invariant, Ordinal, Turkish }

    public static void ChangeCase(char* source, int sourceLength, char* target, int targetLength, bool toUpper) =>
        Change(source, sourceLength, target, toUpper, Rules.Unicode);

    public static void ChangeCaseInvariant(char* source, int sourceLength, char* target, int targetLength, bool toUpper) =>
        Change(source, sourceLength, target, toUpper, Rules.Invariant);

    public static void ChangeCaseTurkish(char* source, int sourceLength, char* target, int targetLength, bool toUpper) =>
        Change(source, sourceLength, target, toUpper, Rules.Turkish);

    public static void InitOrdinalCasingPage(int pageNumber, char* target)
    {
        for (int index = 0; index < 256; index++)
        {
            target[index] = (char)Map(pageNumber << 8 | index, toUpper: true, Rules.Ordinal);
        }
    }

    static void Change(char* source, int length, char* target, bool toUpper, Rules rules)
    {
        for (int index = 0; index < length; index++)
        {
            if (index + 1 < length && char.IsSurrogatePair(source[index], source[index + 1]))
            {
                // Both cases of a letter share their high surrogate.
                target[index] = source[index];
                int character = 0x10000 + ((source[index] & 0x3ff) << 10 | source[++index] & 0x3ff);
                target[index] = (char)(0xdc00 | Map(character, toUpper, rules) & 0x3ff);
            }
            else
            {
                target[index] = (char)Map(source[index], toUpper, rules);
            }
        }
    }

    static int Map(int character, bool toUpper, Rules rules) => (rules, toUpper, character) switch
    {
        (Rules.Invariant, _, DottedCapitalI or DotlessI) or (Rules.Ordinal, _, DotlessI or LongS) => character,
        (Rules.Turkish, true, 'i') => DottedCapitalI,
        (Rules.Turkish, false, 'I') => DotlessI,
        _ => Map(character, toUpper),
    };

    /// <summary>Unicode never parts a pair, so ICU4J is needed only where one may have formed since the JDK's version.</summary>
    static int Map(int character, bool toUpper)
    {
        int mapped = toUpper ? JCharacter.toUpperCase(character) : JCharacter.toLowerCase(character);
        if (mapped != character || character <= LongS)
        {
            return mapped;
        }

        int category = JCharacter.getType(character);
        bool mayBePaired = category == JCharacter.Unassigned || category == (toUpper ? JCharacter.LowercaseLetter : JCharacter.UppercaseLetter);
        return mayBePaired ? MapWithIcu(character, toUpper) : character;
    }

    [MethodImpl(NoInlining)]
    static int MapWithIcu(int character, bool toUpper) => toUpper ? UCharacter.toUpperCase(character) : UCharacter.toLowerCase(character);
}
