using System.Globalization;
using Java.Icu;
using static System.Globalization.CultureData;
using Calendar = Java.Icu.Calendar;

namespace Cil2Jvm.Overlay;

/// <summary>The facts about a locale that .NET keeps as numbers. The originals call ICU's C library.</summary>
[Patch(typeof(Interop.Globalization))]
static class NumberPatternsPatch
{
    // In the order that NumberFormatInfo's documentation numbers them.
    const string NegativeNumbers = "(n)|-n|- n|n-|n -";
    const string PositiveAmounts = "¤n|n¤|¤ n|n ¤";
    const string NegativeAmounts = "(¤n)|-¤n|¤-n|¤n-|(n¤)|-n¤|n-¤|n¤-|-n ¤|-¤ n|n ¤-|¤ n-|¤ -n|n- ¤|(¤ n)|(n ¤)|¤- n";
    const string PositivePercentages = "n %|n%|%n|% n";
    const string NegativePercentages = "-n %|-n%|-%n|%-n|%n-|n-%|n%-|-% n|n %-|% n-|% -n|n- %";

    [MethodImpl(NoInlining)]
    public static bool GetLocaleInfoInt(string localeName, uint localeNumberData, ref int value)
    {
        int found = Describe(new ULocale(localeName), (LocaleNumberData)localeNumberData);
        value = Math.Max(found, 0);
        return found >= 0;
    }

    [MethodImpl(NoInlining)]
    public static bool GetLocaleInfoGroupingSizes(string localeName, uint localeGroupingData, ref int primaryGroupSize, ref int secondaryGroupSize)
    {
        bool isMonetary = (LocaleGroupingData)localeGroupingData == LocaleGroupingData.Monetary;
        DecimalFormat format = Format(new ULocale(localeName), isMonetary ? NumberFormat.CurrencyStyle : NumberFormat.NumberStyle);
        (primaryGroupSize, secondaryGroupSize) = (format.getGroupingSize(), format.getSecondaryGroupingSize());
        return true;
    }

    static int Describe(ULocale locale, LocaleNumberData wanted) => wanted switch
    {
        LocaleNumberData.MeasurementSystem => LocaleData.getMeasurementSystem(locale) == MeasurementSystem.US ? 1 : 0,
        LocaleNumberData.FractionalDigitsCount => Format(locale, NumberFormat.NumberStyle).getMaximumFractionDigits(),
        LocaleNumberData.MonetaryFractionalDigitsCount => Format(locale, NumberFormat.CurrencyStyle).getMaximumFractionDigits(),
        LocaleNumberData.NegativeNumberFormat => Find(Negative(Format(locale, NumberFormat.NumberStyle)), NegativeNumbers, 1),
        LocaleNumberData.PositiveMonetaryNumberFormat => Find(Positive(Format(locale, NumberFormat.CurrencyStyle)), PositiveAmounts, 0),
        LocaleNumberData.NegativeMonetaryNumberFormat => Find(Negative(Format(locale, NumberFormat.CurrencyStyle)), NegativeAmounts, 0),
        LocaleNumberData.PositivePercentFormat => Find(Positive(Format(locale, NumberFormat.PercentStyle)), PositivePercentages, 0),
        LocaleNumberData.NegativePercentFormat => Find(Negative(Format(locale, NumberFormat.PercentStyle)), NegativePercentages, 0),
        LocaleNumberData.ReadingLayout => locale.isRightToLeft() ? 1 : 0,
        LocaleNumberData.FirstDayOfWeek => Calendar.getInstance(locale).getFirstDayOfWeek() - 1,
        LocaleNumberData.FirstWeekOfYear => (int)(Calendar.getInstance(locale).getMinimalDaysInFirstWeek() switch
        {
            7 => CalendarWeekRule.FirstFullWeek,
            >= 4 => CalendarWeekRule.FirstFourDayWeek,
            _ => CalendarWeekRule.FirstDay,
        }),
        _ => -1,
    };

    /// <summary>A numbering system that spells numbers out has no pattern, so Latin digits stand in for it.</summary>
    static DecimalFormat Format(ULocale locale, int style) =>
        NumberFormat.getInstance(locale, style) as DecimalFormat ?? (DecimalFormat)NumberFormat.getInstance(locale.setKeywordValue("numbers", "latn"), style);

    static string Positive(DecimalFormat format)
    {
        string pattern = format.toPattern();
        return Outline(pattern.IndexOf(';') is >= 0 and int end ? pattern[..end] : pattern);
    }

    static string Negative(DecimalFormat format)
    {
        string pattern = format.toPattern(), outline = Outline(pattern[(pattern.IndexOf(';') + 1)..]);
        return outline.IndexOf('-') >= 0 || outline.IndexOf('(') >= 0 ? outline : "-" + outline;
    }

    /// <summary>The order in which the number, its signs and a space first appear.</summary>
    static string Outline(string pattern)
    {
        string outline = "";
        foreach (char character in pattern)
        {
            char part = character switch { '#' or '0' => 'n', '\u00a0' => ' ', _ => character };
            if (character != 'n' && "n ¤%-()".IndexOf(part) >= 0 && outline.IndexOf(part) < 0)
            {
                outline += part;
            }
        }

        return outline;
    }

    static int Find(string outline, string choices, int otherwise)
    {
        for (int index = 0, start = 0; start < choices.Length; index++)
        {
            int end = choices.IndexOf('|', start) is >= 0 and int bar ? bar : choices.Length;
            if (choices[start..end] == outline)
            {
                return index;
            }

            start = end + 1;
        }

        return otherwise;
    }
}
