namespace Java;

[JavaClass("java/io/InputStream")]
class JInputStream
{
    public virtual extern int available();
    public virtual extern void close();
    public virtual extern int read(JavaArray<sbyte> buffer, int start, int count);
    public virtual extern int read();
}

[JavaClass("java/io/OutputStream")]
class JOutputStream
{
    public virtual extern void close();
    public virtual extern void flush();
    public virtual extern void write(JavaArray<sbyte> buffer, int start, int count);
    public virtual extern void write(int value);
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
    public extern void print(string text);
    public extern void println(string text);
    public extern void flush();
}
