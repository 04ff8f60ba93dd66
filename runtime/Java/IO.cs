namespace Java;

[JavaClass("java/io/InputStream")]
class JInputStream
{
    public extern int available();
    public extern void close();
    public extern int read(JavaArray<sbyte> buffer, int start, int count);
}

[JavaClass("java/io/OutputStream")]
class JOutputStream
{
    public extern void close();
    public extern void flush();
    public extern void write(JavaArray<sbyte> buffer, int start, int count);
}

[JavaClass("java/io/Console")]
sealed class JConsole;

[JavaClass("java/io/File")]
sealed class JFile
{
    public extern JFile(string path);
    public extern JPath toPath();
}

[JavaClass("java/io/PrintStream")]
sealed class JPrintStream
{
    public extern void write(JavaArray<sbyte> buffer, int start, int count);
    public extern void println(string text);
    public extern void flush();
}
