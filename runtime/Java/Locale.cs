namespace Java;

[JavaClass("java/lang/Character")]
sealed partial class JCharacter
{
    public const int Unassigned = 0, UppercaseLetter = 1, LowercaseLetter = 2;

    public static extern int getType(int character);
    public static extern int toLowerCase(int character);
    public static extern int toUpperCase(int character);
}

[JavaClass("java/text/CharacterIterator")]
interface JCharacterIterator;

[JavaClass("java/text/StringCharacterIterator")]
sealed class JStringCharacterIterator : JCharacterIterator
{
    public extern JStringCharacterIterator(string text);
}

[JavaClass("java/util/Locale")]
sealed class JLocale
{
    public static extern JLocale US { get; }
    public static extern JLocale getDefault(JLocaleCategory category);
    public extern JLocale stripExtensions();
    public extern string toLanguageTag();
}

[JavaClass("java/util/Locale$Category")]
sealed class JLocaleCategory
{
    public static extern JLocaleCategory DISPLAY { get; }
    public static extern JLocaleCategory FORMAT { get; }
}

[JavaClass("java/util/Set")]
interface JSet
{
    bool contains(object? item);
    void clear();
    int size();
    JavaArray<object> toArray();
}
