namespace Java;

[JavaClass("java/lang/CharSequence")]
interface JCharSequence;

[JavaClass("java/nio/charset/Charset")]
sealed class JCharset;

[JavaClass("java/nio/charset/StandardCharsets")]
static class JStandardCharsets
{
    public static extern JCharset UTF_8 { get; }
}
