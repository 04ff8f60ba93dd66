namespace Java.Icu;

// ICU4J. The driver supplies it to any output that names one of these classes.

[JavaClass("com/ibm/icu/util/ULocale")]
sealed class ULocale
{
    public extern ULocale(string name);
    public static extern ULocale ENGLISH { get; }
    public static extern ULocale US { get; }
    public static extern string canonicalize(string name);
    public static extern JavaArray<ULocale> getAvailableLocales();
    public static extern string getFallback(string name);
    public extern string getBaseName();
    public extern string getCountry();
    public extern string getDisplayCountry(ULocale language);
    public extern string getDisplayLanguage(ULocale language);
    public extern string getDisplayName(ULocale language);
    public extern string getISO3Country();
    public extern string getISO3Language();
    public extern string getLanguage();
    public extern string getName();
    public extern bool isRightToLeft();
    public extern ULocale setKeywordValue(string keyword, string value);
}

[JavaClass("com/ibm/icu/util/UResourceBundle")]
sealed class UResourceBundle
{
    public static extern UResourceBundle getBundleInstance(ULocale locale);
    public extern ULocale getULocale();
}

[JavaClass("com/ibm/icu/text/LocaleDisplayNames")]
sealed class LocaleDisplayNames
{
    public static extern LocaleDisplayNames getInstance(ULocale locale);
    public extern string keyValueDisplayName(string key, string value);
}

[JavaClass("com/ibm/icu/util/LocaleData")]
static class LocaleData
{
    public static extern MeasurementSystem getMeasurementSystem(ULocale locale);
}

[JavaClass("com/ibm/icu/util/LocaleData$MeasurementSystem")]
sealed class MeasurementSystem
{
    public static extern MeasurementSystem US { get; }
}

[JavaClass("com/ibm/icu/util/Currency")]
sealed class Currency
{
    public const int LongName = 1;

    public static extern Currency? getInstance(ULocale locale);
    public extern string getCurrencyCode();
    public extern string getName(ULocale language, int style, JavaArray<bool>? isChoiceFormat);
}

[JavaClass("com/ibm/icu/text/NumberFormat")]
class NumberFormat
{
    public const int NumberStyle = 0, CurrencyStyle = 1, PercentStyle = 2;

    public static extern NumberFormat getInstance(ULocale locale, int style);
}

[JavaClass("com/ibm/icu/text/DecimalFormat")]
sealed class DecimalFormat : NumberFormat
{
    public extern int getGroupingSize();
    public extern int getMaximumFractionDigits();
    public extern int getSecondaryGroupingSize();
    public extern string toPattern();
}

[JavaClass("com/ibm/icu/text/DecimalFormatSymbols")]
sealed class DecimalFormatSymbols
{
    public static extern DecimalFormatSymbols getInstance(ULocale locale);
    public extern string getCurrencySymbol();
    public extern string getDecimalSeparatorString();
    public extern JavaArray<string> getDigitStrings();
    public extern string getGroupingSeparatorString();
    public extern string getInfinity();
    public extern string getMinusSignString();
    public extern string getMonetaryDecimalSeparatorString();
    public extern string getMonetaryGroupingSeparatorString();
    public extern string getNaN();
    public extern string getPerMillString();
    public extern string getPercentString();
    public extern string getPlusSignString();
}

[JavaClass("com/ibm/icu/util/Calendar")]
class Calendar
{
    public const int Era = 0, Year = 1, Month = 2, Day = 5, ExtendedYear = 19;

    public static extern Calendar getInstance(ULocale locale);
    public static extern JavaArray<string> getKeywordValuesForLocale(string key, ULocale locale, bool commonlyUsed);
    public extern void add(int field, int amount);
    public extern void clear();
    public extern int get(int field);
    public extern int getFirstDayOfWeek();
    public extern int getMinimalDaysInFirstWeek();
    public extern void set(int field, int value);
}

[JavaClass("com/ibm/icu/text/DateFormat")]
class DateFormat
{
    public const int Full = 0, Long = 1, Medium = 2, Short = 3;

    public static extern DateFormat getDateInstance(int style, ULocale locale);
    public static extern DateFormat getTimeInstance(int style, ULocale locale);
    public extern string format(JDate date);
    public extern void setTimeZone(TimeZone zone);
}

[JavaClass("com/ibm/icu/text/SimpleDateFormat")]
sealed class SimpleDateFormat : DateFormat
{
    public extern SimpleDateFormat(string pattern, ULocale locale);
    public extern string toPattern();
}

[JavaClass("com/ibm/icu/text/DateFormatSymbols")]
sealed class DateFormatSymbols
{
    public const int Format = 0, Standalone = 1;
    public const int Abbreviated = 0, Wide = 1, Narrow = 2, Short = 3;

    public extern DateFormatSymbols(ULocale locale);
    public extern JavaArray<string> getAmPmStrings();
    public extern JavaArray<string> getEras();
    public extern JavaArray<string> getMonths(int context, int width);
    public extern JavaArray<string> getNarrowEras();
    public extern JavaArray<string> getWeekdays(int context, int width);
}

[JavaClass("com/ibm/icu/text/DateTimePatternGenerator")]
sealed class DateTimePatternGenerator
{
    public static extern DateTimePatternGenerator getInstance(ULocale locale);
    public extern string getBestPattern(string skeleton);
}

[JavaClass("com/ibm/icu/util/TimeZone")]
sealed class TimeZone
{
    public const int Long = 1;

    public static extern JavaArray<string> getAvailableIDs(int rawOffset);
    public static extern string? getIDForWindowsID(string windowsId, string? region);
    public static extern TimeZone getTimeZone(string id);
    public static extern string? getWindowsID(string id);
    public extern string getDisplayName(bool daylight, int style, ULocale locale);
    public extern int getRawOffset();
}

[JavaClass("com/ibm/icu/text/Collator")]
class Collator
{
    public const int Primary = 0, Secondary = 1, Tertiary = 2;
    public const int CurrencyGroup = 0x1003;

    public static extern Collator getInstance(ULocale locale);
}

/// <summary>It declares what it inherits, because the verifier would load both classes to check a call on its base.</summary>
[JavaClass("com/ibm/icu/text/RuleBasedCollator")]
sealed class RuleBasedCollator : Collator
{
    public extern RuleBasedCollator(string rules);
    public extern int compare(string left, string right);
    public extern Collator freeze();
    public extern CollationKey getCollationKey(string text);
    public extern int getStrength();
    public extern VersionInfo getVersion();
    public extern Collator setMaxVariable(int group);
    public extern void setStrength(int strength);
    public extern CollationElementIterator getCollationElementIterator(string text);
    public extern string getRules();
    public extern bool isCaseLevel();
    public extern void setAlternateHandlingShifted(bool isShifted);
    public extern void setCaseLevel(bool isOn);
    public extern void setNumericCollation(bool isOn);
}

[JavaClass("com/ibm/icu/text/CollationKey")]
sealed class CollationKey
{
    public extern int compareTo(CollationKey other);
    public extern JavaArray<sbyte> toByteArray();
}

[JavaClass("com/ibm/icu/text/CollationElementIterator")]
sealed class CollationElementIterator
{
    public const int End = -1, Ignorable = 0;

    public extern int getOffset();
    public extern int next();
    public extern int previous();
}

[JavaClass("com/ibm/icu/text/BreakIterator")]
class BreakIterator
{
    public extern object clone();
}

[JavaClass("com/ibm/icu/text/RuleBasedBreakIterator")]
sealed class RuleBasedBreakIterator : BreakIterator
{
    public extern RuleBasedBreakIterator(string rules);
}

[JavaClass("com/ibm/icu/text/StringSearch")]
sealed class StringSearch
{
    public extern StringSearch(string pattern, JCharacterIterator text, RuleBasedCollator collator, BreakIterator boundaries);
    public extern int first();
    public extern int getMatchLength();
    public extern int last();
}

[JavaClass("com/ibm/icu/util/VersionInfo")]
sealed class VersionInfo
{
    public static extern VersionInfo ICU_VERSION { get; }
    public extern int getMajor();
    public extern int getMicro();
    public extern int getMilli();
    public extern int getMinor();
}

[JavaClass("com/ibm/icu/lang/UCharacter")]
static class UCharacter
{
    public static extern int toLowerCase(int character);
    public static extern int toUpperCase(int character);
}

[JavaClass("com/ibm/icu/text/Normalizer2")]
sealed class Normalizer2
{
    public static extern Normalizer2 getNFCInstance();
    public static extern Normalizer2 getNFDInstance();
    public static extern Normalizer2 getNFKCInstance();
    public static extern Normalizer2 getNFKDInstance();
    public extern string? getRawDecomposition(int character);
    public extern bool isNormalized(JCharSequence text);
    public extern string normalize(JCharSequence text);
}

[JavaClass("com/ibm/icu/text/IDNA")]
sealed class Idna
{
    public const int UseStd3Rules = 2, CheckContextJ = 8, NontransitionalToAscii = 0x10, NontransitionalToUnicode = 0x20;

    public static extern Idna getUTS46Instance(int options);
    public extern JStringBuilder nameToASCII(JCharSequence name, JStringBuilder result, IdnaInfo info);
    public extern JStringBuilder nameToUnicode(JCharSequence name, JStringBuilder result, IdnaInfo info);
}

[JavaClass("com/ibm/icu/text/IDNA$Info")]
sealed class IdnaInfo
{
    public extern IdnaInfo();
    public extern JSet getErrors();
}

[JavaClass("com/ibm/icu/text/IDNA$Error")]
sealed class IdnaError
{
    public static extern IdnaError HYPHEN_3_4 { get; }
}
