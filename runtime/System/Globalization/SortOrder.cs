using System.Globalization;
using Java.Icu;

namespace Cil2Jvm.Overlay;

/// <summary>What a sort handle stands for: a locale's collators, one for each set of options, each made when it is first used.</summary>
sealed class SortOrder(string locale)
{
    const int OptionMask = 0x3f;

    /// <summary>Replaced whole when it grows, so that readers take no lock.</summary>
    static volatile JavaArray<object?>? registered;

    readonly string name = locale;
    readonly JavaArray<object?> collators = new(OptionMask + 1);

    public readonly bool IsRoot = locale is "" or "en" or "en-US" or "en-GB";

    public static SortOrder Of(nint handle) => Jvm.As<SortOrder>(registered![(int)handle]);

    [MethodImpl(Synchronized)]
    public static nint Register(string name)
    {
        int count = registered?.Length ?? 0;
        var grown = new JavaArray<object?>(count + 1);
        for (int handle = 0; handle < count; handle++)
        {
            if (Of(handle).name == name)
            {
                return handle;
            }

            grown[handle] = Of(handle);
        }

        grown[count] = new SortOrder(name);
        registered = grown;
        return count;
    }

    /// <summary>It is frozen, and so safe for any thread.</summary>
    public RuleBasedCollator Collator(CompareOptions options)
    {
        int index = (int)options & OptionMask;
        if (collators[index] == null)
        {
            object created = Collators.Create(name, options);
            JVarHandle.releaseFence();
            collators[index] = created;
        }

        return Jvm.As<RuleBasedCollator>(collators[index]);
    }
}

/// <summary>Expresses .NET's comparison options as ICU's strengths and tailoring rules.</summary>
static class Collators
{
    const int KatakanaOffset = 0x60;

    [MethodImpl(NoInlining)]
    public static object Create(string locale, CompareOptions options)
    {
        var collator = (RuleBasedCollator)Collator.getInstance(new ULocale(locale));
        bool ignoresCase = options.HasFlag(CompareOptions.IgnoreCase);
        int strength = options.HasFlag(CompareOptions.IgnoreNonSpace) ? Collator.Primary : ignoresCase ? Collator.Secondary : collator.getStrength();
        if ((options & ~CompareOptions.StringSort) == CompareOptions.None)
        {
            return collator.freeze();
        }

        // Case, kana type and width all differ at ICU's third level, so rules are needed to treat them apart.
        bool isThirdLevelIgnored = strength < Collator.Tertiary;
        var rules = new JStringBuilder();
        if (options.HasFlag(CompareOptions.IgnoreKanaType) != isThirdLevelIgnored)
        {
            AddKanaRules(rules, options.HasFlag(CompareOptions.IgnoreKanaType));
        }

        if (options.HasFlag(CompareOptions.IgnoreWidth) != isThirdLevelIgnored)
        {
            AddWidthRules(rules, options);
        }

        if (rules.toString().Length > 0)
        {
            collator = new RuleBasedCollator(collator.getRules() + rules.toString() + "&a=a");
        }

        if (options.HasFlag(CompareOptions.IgnoreSymbols))
        {
            collator.setAlternateHandlingShifted(true);
            collator.setMaxVariable(Collator.CurrencyGroup);
        }

        collator.setStrength(strength);
        collator.setCaseLevel(isThirdLevelIgnored && !ignoresCase);
        collator.setNumericCollation(options.HasFlag(CompareOptions.NumericOrdering));
        return collator.freeze();
    }

    static void AddKanaRules(JStringBuilder rules, bool areEqual)
    {
        for (char hiragana = '\u3041'; hiragana <= '\u309e'; hiragana++)
        {
            bool isVoiced = Normalizer2.getNFCInstance().getRawDecomposition(hiragana) != null;
            if (hiragana is <= '\u3096' or >= '\u309d' && (areEqual || !isVoiced))
            {
                AddRule(rules, hiragana, areEqual, (char)(hiragana + KatakanaOffset));
            }
        }
    }

    static void AddWidthRules(JStringBuilder rules, CompareOptions options)
    {
        bool areEqual = options.HasFlag(CompareOptions.IgnoreWidth), skipsSymbols = !areEqual && options.HasFlag(CompareOptions.IgnoreSymbols);
        for (char variant = '\uff01'; variant <= '\uffe6'; variant++)
        {
            // .NET leaves out the backslash and the sound marks.
            if (variant is not ('\uff3c' or '\uff70' or '\uff9e' or '\uff9f' or '\uff5f' or '\uff60')
                && Normalizer2.getNFKCInstance().getRawDecomposition(variant) is [char usual]
                && !(skipsSymbols && (IsAsciiSymbol(usual) || variant is >= '\uff61' and <= '\uff65' or >= '\uffe0')))
            {
                AddRule(rules, usual, areEqual, variant);
            }
        }

        for (char capital = '\uff21'; capital <= '\uff3a' && !areEqual && options.HasFlag(CompareOptions.IgnoreCase); capital++)
        {
            AddRule(rules, (char)(capital + 0x20), areEqual: true, capital);
        }
    }

    static void AddRule(JStringBuilder rules, char anchor, bool areEqual, char placed) =>
        rules.append(IsAsciiSymbol(anchor) ? "&\\" : "&").append(anchor).append(areEqual ? '=' : '<').append(placed);

    static bool IsAsciiSymbol(char character) => char.IsAscii(character) && !char.IsAsciiLetterOrDigit(character);
}
