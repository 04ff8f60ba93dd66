using Java.Icu;
using static System.Globalization.CultureData;
using Currency = Java.Icu.Currency;

namespace Cil2Jvm.Overlay;

/// <summary>A locale's names and symbols. The originals call ICU's C library.</summary>
[Patch(typeof(Interop.Globalization))]
static unsafe class LocalesPatch
{
    const int LongestLanguage = 11;

    public static int GetICUVersion() => IcuCalls.Pack(VersionInfo.ICU_VERSION);

    [MethodImpl(NoInlining)]
    public static bool GetLocaleName(string localeName, char* value, int valueLength) =>
        new ULocale(localeName).getLanguage().Length <= LongestLanguage && IcuCalls.Return(Dashed(ULocale.canonicalize(localeName)), value, valueLength);

    [MethodImpl(NoInlining)]
    public static bool IsPredefinedLocale(string localeName)
    {
        var locale = new ULocale(localeName);
        return UResourceBundle.getBundleInstance(locale).getULocale().getName() == locale.getBaseName();
    }

    /// <summary>Each name follows its length.</summary>
    [MethodImpl(NoInlining)]
    public static int GetLocales(char[]? value, int valueLength)
    {
        JavaArray<ULocale> locales = ULocale.getAvailableLocales();
        var names = new JStringBuilder();
        for (int index = 0; index < locales.Length; index++)
        {
            string name = Dashed(locales[index].getName());
            names.append((char)name.Length).append(name);
        }

        string all = names.toString();
        return value == null || all.TryCopyTo(value.AsSpan(0, valueLength)) ? all.Length : -1;
    }

    [MethodImpl(NoInlining)]
    public static bool GetLocaleInfoString(string localeName, uint localeStringData, char* value, int valueLength, string? uiLocaleName) =>
        IcuCalls.Return(Describe(new ULocale(localeName), (LocaleStringData)localeStringData, uiLocaleName), value, valueLength);

    static string? Describe(ULocale locale, LocaleStringData wanted, string? reader) => wanted switch
    {
        LocaleStringData.LocalizedDisplayName => locale.getDisplayName(Readable(new ULocale(reader!))),
        LocaleStringData.EnglishDisplayName => locale.getDisplayName(ULocale.ENGLISH),
        LocaleStringData.NativeDisplayName => locale.getDisplayName(Readable(locale)),
        LocaleStringData.LocalizedLanguageName => locale.getDisplayLanguage(Readable(new ULocale(reader!))),
        LocaleStringData.EnglishLanguageName => locale.getDisplayLanguage(ULocale.ENGLISH),
        LocaleStringData.NativeLanguageName => locale.getDisplayLanguage(Readable(locale)),
        LocaleStringData.EnglishCountryName => locale.getDisplayCountry(ULocale.ENGLISH),
        LocaleStringData.NativeCountryName => locale.getDisplayCountry(Readable(locale)),
        LocaleStringData.CurrencyEnglishName => Currency.getInstance(locale)?.getName(ULocale.US, Currency.LongName, null),
        LocaleStringData.CurrencyNativeName => Currency.getInstance(locale)?.getName(locale, Currency.LongName, null),
        LocaleStringData.Iso4217MonetarySymbol => Currency.getInstance(locale)?.getCurrencyCode() ?? "¤¤",
        LocaleStringData.AMDesignator => new DateFormatSymbols(locale).getAmPmStrings()[0],
        LocaleStringData.PMDesignator => new DateFormatSymbols(locale).getAmPmStrings()[1],
        LocaleStringData.Iso639LanguageTwoLetterName => locale.getLanguage(),
        LocaleStringData.Iso639LanguageThreeLetterName => locale.getLanguage() is { Length: 3 } code ? code : locale.getISO3Language(),
        LocaleStringData.Iso3166CountryName => locale.getCountry(),
        LocaleStringData.Iso3166CountryName2 => locale.getISO3Country(),
        LocaleStringData.ParentName => Dashed(ULocale.getFallback(locale.getBaseName())),
        _ => Symbol(DecimalFormatSymbols.getInstance(locale), wanted),
    };

    static string? Symbol(DecimalFormatSymbols symbols, LocaleStringData wanted) => wanted switch
    {
        LocaleStringData.ThousandSeparator => symbols.getGroupingSeparatorString(),
        LocaleStringData.DecimalSeparator => symbols.getDecimalSeparatorString(),
        LocaleStringData.Digits => Digits(symbols.getDigitStrings()),
        LocaleStringData.MonetarySymbol => symbols.getCurrencySymbol(),
        LocaleStringData.MonetaryDecimalSeparator => symbols.getMonetaryDecimalSeparatorString(),
        LocaleStringData.MonetaryThousandSeparator => symbols.getMonetaryGroupingSeparatorString(),
        LocaleStringData.PositiveSign => symbols.getPlusSignString(),
        LocaleStringData.NegativeSign => symbols.getMinusSignString(),
        LocaleStringData.NaNSymbol => symbols.getNaN(),
        LocaleStringData.PositiveInfinitySymbol => symbols.getInfinity(),
        LocaleStringData.PercentSymbol => symbols.getPercentString(),
        LocaleStringData.PerMilleSymbol => symbols.getPerMillString(),
        _ => null,
    };

    /// <summary>A digit may be a surrogate pair, so each is terminated.</summary>
    static string Digits(JavaArray<string> digits)
    {
        var all = new JStringBuilder();
        for (int index = 0; index < digits.Length; index++)
        {
            all.append(digits[index]).append('\uffff');
        }

        return all.toString();
    }

    /// <summary>English stands in for a language that ICU has no names in.</summary>
    static ULocale Readable(ULocale language) => language.getDisplayLanguage(language) == language.getLanguage() ? ULocale.ENGLISH : language;

    static string Dashed(string name) => name.Replace('_', '-');
}
