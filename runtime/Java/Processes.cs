namespace Java;

[JavaClass("java/util/Optional")]
sealed class JOptional
{
    public extern object? orElse(object? other);
}

[JavaClass("java/time/Duration")]
sealed partial class JDuration
{
    public extern long toNanos();
}

[JavaClass("java/lang/ProcessHandle")]
interface JProcessHandle
{
    static extern JProcessHandle current();
    static extern JOptional of(long pid);
    JStream descendants();
    bool destroyForcibly();
    JProcessInfo info();
    bool isAlive();
    long pid();
}

[JavaClass("java/lang/ProcessHandle$Info")]
interface JProcessInfo
{
    JOptional command();
    JOptional startInstant();
    JOptional totalCpuDuration();
}

[JavaClass("java/lang/ProcessBuilder")]
sealed class JProcessBuilder
{
    public extern JProcessBuilder(JavaArray<string> command);
    public extern JProcessBuilder directory(JFile directory);
    public extern JMap environment();
    public extern JProcessBuilder redirectError(JRedirect destination);
    public extern JProcessBuilder redirectInput(JRedirect source);
    public extern JProcessBuilder redirectOutput(JRedirect destination);
    public extern JProcess start();
}

[JavaClass("java/lang/ProcessBuilder$Redirect")]
sealed class JRedirect
{
    public static extern JRedirect INHERIT { get; }
    public static extern JRedirect PIPE { get; }
}

[JavaClass("java/lang/Process")]
sealed class JProcess
{
    public extern JInputStream getErrorStream();
    public extern JInputStream getInputStream();
    public extern JOutputStream getOutputStream();
    public extern long pid();
    public extern int waitFor();
}

/// <summary>Exported by the module <c>jdk.unsupported</c>, which the JDK keeps for what has no other API.</summary>
[JavaClass("sun/misc/Signal")]
sealed class JSignal
{
    public extern JSignal(string name);
    public static extern JSignalHandler handle(JSignal signal, JSignalHandler handler);
}

[JavaClass("sun/misc/SignalHandler")]
interface JSignalHandler
{
    void handle(JSignal signal);
}

[JavaClass("java/util/stream/Stream")]
interface JStream
{
    JavaArray<object> toArray();
}
