namespace Cil2Jvm.Runtime;

/// <summary>The core library fills a new string in place. Until it is used as a string, it is a <c>char[]</c> here.</summary>
static class Strings
{
    public static string? Freeze(object? text) => Jvm.As<string?>(text is JavaArray<char> characters ? new JString(characters) : text);

    public static int LengthOf(object text) => text is JavaArray<char> characters ? characters.Length : Jvm.As<JString>(text).length();

    public static void CopyInto(object target, int position, string source) =>
        Jvm.As<JString>(source).getChars(0, source.Length, Jvm.As<JavaArray<char>>(target), position);
}
