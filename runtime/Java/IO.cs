namespace Java;

[JavaClass("java/io/InputStream")]
class JInputStream
{
    public extern int read(JavaArray<sbyte> buffer, int start, int count);
}

[JavaClass("java/io/PrintStream")]
sealed class JPrintStream
{
    public extern void write(JavaArray<sbyte> buffer, int start, int count);
    public extern void println(string text);
    public extern void flush();
}
