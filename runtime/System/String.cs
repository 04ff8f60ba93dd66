namespace Cil2Jvm.Overlay;

/// <summary>A string is Java's. These members go to the JDK, whose versions HotSpot compiles to vector code.</summary>
[Patch(typeof(string))]
static class StringPatch
{
    public static char get_Chars(string self, int index) => Java(self).charAt(index);

    public static bool Equals(string self, object? other) => Java(self).equals(other);

    public static bool Equals(string self, string? other) => Java(self).equals(other);

    [Target("Equals")]
    public static bool AreEqual(string? left, string? right) => (object?)left == right || left is not null && Java(left).equals(right);

    public static bool EqualsHelper(string left, string right) => Java(left).equals(right);

    /// <summary>Must agree with what a call through <see cref="object"/> gives, which is Java's hash.</summary>
    public static int GetHashCode(string self) => Java(self).hashCode();

    public static int GetHashCode(ReadOnlySpan<char> value)
    {
        int hash = 0;
        foreach (char character in value)
        {
            hash = 31 * hash + character;
        }

        return hash;
    }

    public static int GetNonRandomizedHashCode(string self) => Java(self).hashCode();

    public static int GetNonRandomizedHashCode(ReadOnlySpan<char> value) => GetHashCode(value);

    public static int CompareOrdinalHelper(string left, string right) => Java(left).compareTo(right);

    public static string InternalSubString(string self, int start, int length) => Java(self).substring(start, start + length);

    public static string Concat(string? first, string? second) =>
        string.IsNullOrEmpty(first) ? second ?? "" : second is null ? first : Java(first).concat(second);

    public static int IndexOf(string self, char value) => Java(self).indexOf(value, 0);

    public static int LastIndexOf(string self, char value) => Java(self).lastIndexOf(value);

    public static bool Contains(string self, char value) => IndexOf(self, value) >= 0;

    public static bool Contains(string self, string value) => Java(self).indexOf(value ?? throw new ArgumentNullException(nameof(value)), 0) >= 0;

    public static string Replace(string self, char oldChar, char newChar) => Java(self).replace(oldChar, newChar);

    public static string Replace(string self, string oldValue, string? newValue)
    {
        ArgumentException.ThrowIfNullOrEmpty(oldValue);
        return Java(self).replace(Jvm.As<JCharSequence>(oldValue), Jvm.As<JCharSequence>(newValue ?? ""));
    }

    public static string Ctor(ReadOnlySpan<char> value)
    {
        if (value.IsEmpty)
        {
            return "";
        }

        long offset = Jvm.OffsetOf(in value._reference);
        int start = (int)(offset >> 1);
        switch ((offset & 1) == 0 ? Jvm.BaseOf(in value._reference) : null)
        {
            case JavaArray<char> characters:
                return Jvm.As<string>(new JString(characters, start, value.Length));
            case string text when value.Length < text.Length:
                return Java(text).substring(start, start + value.Length);
            default:
                var copy = new JavaArray<char>(value.Length);
                Memory.Move(copy, 0, Jvm.BaseOf(in value._reference), offset, 2L * value.Length);
                return Jvm.As<string>(new JString(copy));
        }
    }

    public static string Intern(string str) => Java(str ?? throw new ArgumentNullException(nameof(str))).intern();

    /// <summary>The JVM tells whether a string is interned only by interning it, so a copy is offered.</summary>
    public static string? IsInterned(string str)
    {
        string copy = Jvm.As<string>(new JString(str ?? throw new ArgumentNullException(nameof(str)))), pooled = Java(copy).intern();
        return (object)pooled == copy ? null : pooled;
    }

    static JString Java(string text) => Jvm.As<JString>(text);
}
