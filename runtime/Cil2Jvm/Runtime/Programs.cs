namespace Cil2Jvm.Runtime;

/// <summary>The start and the end of a program.</summary>
/// <remarks>The listeners are set when a program subscribes to an event, so that others do not carry its code.</remarks>
static class Programs
{
    /// <summary>The status with which .NET aborts on Linux: 128 and SIGABRT.</summary>
    public const int Aborted = 134;

    public static int ExitCode;
    public static JRunnable? ExitListener;
    public static CrashListener? CrashListener;

    static JavaArray<string>? arguments;

    /// <summary>The foreground threads, with the one that runs <c>Main</c>.</summary>
    static int holds;

    /// <summary>Whether the JVM belongs to a Java program that calls this code as a library.</summary>
    public static bool IsHosted => arguments == null;

    public static void Start(JavaArray<string> given)
    {
        arguments = given;
        Hold();
    }

    public static string[] Arguments()
    {
        var copy = new string[arguments?.Length ?? 0];
        for (int index = 0; index < copy.Length; index++)
        {
            copy[index] = arguments![index];
        }

        return copy;
    }

    public static void Finish(int status, bool hasStatus)
    {
        ExitCode = hasStatus ? status : ExitCode;
        Release();
    }

    public static void Hold() => Count(1);

    /// <summary>The last foreground thread ends the program.</summary>
    public static void Release()
    {
        if (Count(-1) == 0 && !IsHosted)
        {
            TakeExitListener()?.run();
            if (ExitCode != 0)
            {
                JSystem.exit(ExitCode);
            }
        }
    }

    [MethodImpl(Synchronized)]
    public static JRunnable? TakeExitListener()
    {
        (JRunnable? taken, ExitListener) = (ExitListener, null);
        return taken;
    }

    /// <summary>An exception that no thread handles ends a program. A host's JVM is not ours to end, so it gets the exception.</summary>
    public static void Crash(JThrowable thrown)
    {
        Exception exception = Exceptions.Catch(thrown);
        CrashListener?.Notify(exception);
        if (IsHosted)
        {
            throw exception;
        }

        ExitListener = null;
        JSystem.err.println("Unhandled exception. " + exception);
        JSystem.exit(Aborted);
    }

    [MethodImpl(Synchronized)]
    static int Count(int change) => holds += change;

    /// <summary>The compiler gives this a large frame, so it overflows a stack that is nearly full.</summary>
    [MethodImpl(NoInlining)]
    public static void ProbeStack() => Touch();

    /// <summary>HotSpot checks for the whole frame only in a method that makes a call.</summary>
    [MethodImpl(NoInlining)]
    static void Touch() { }
}

[Untyped]
abstract class CrashListener
{
    public abstract void Notify(Exception exception);
}
