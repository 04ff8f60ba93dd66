namespace Java;

[JavaClass("java/time/ZoneId")]
class JZoneId
{
    public static extern JSet getAvailableZoneIds();
    public static extern JZoneId of(string id);
    public static extern JZoneId systemDefault();
    public extern string getId();
    public extern JZoneRules getRules();
}

[JavaClass("java/time/ZoneOffset")]
sealed partial class JZoneOffset : JZoneId
{
    public extern int getTotalSeconds();
}

[JavaClass("java/time/zone/ZoneRules")]
sealed class JZoneRules
{
    public extern JZoneOffset getOffset(JInstant instant);
    public extern JList getTransitionRules();
    public extern bool isDaylightSavings(JInstant instant);
    public extern JZoneOffsetTransition? nextTransition(JInstant instant);
}

[JavaClass("java/time/zone/ZoneOffsetTransition")]
sealed class JZoneOffsetTransition
{
    public extern JInstant getInstant();
    public extern long toEpochSecond();
}

[JavaClass("java/time/zone/ZoneOffsetTransitionRule")]
sealed class JZoneOffsetTransitionRule
{
    public extern JZoneOffsetTransition createTransition(int year);
    public extern JZoneOffset getOffsetAfter();
    public extern JZoneOffset getOffsetBefore();
}

[JavaClass("java/util/Date")]
sealed class JDate
{
    public extern JDate();
    public extern JDate(long milliseconds);
}

[JavaClass("java/util/TimeZone")]
sealed class JTimeZone
{
    public const int Short = 0;

    public static extern JTimeZone getTimeZone(string id);
    public extern string getDisplayName(bool daylight, int style, JLocale locale);
}

[JavaClass("java/util/List")]
partial interface JList
{
    object get(int index);
    int size();
}
