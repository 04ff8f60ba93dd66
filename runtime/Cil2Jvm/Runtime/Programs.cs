namespace Cil2Jvm.Runtime;

/// <summary>The start and the end of a program.</summary>
static class Programs
{
    /// <summary>The status with which .NET aborts on Linux: 128 and SIGABRT.</summary>
    public const int Aborted = 134;

    public static int ExitCode;

    static JavaArray<string>? arguments;

    public static void Start(JavaArray<string> given) => arguments = given;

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
        if ((hasStatus ? status : ExitCode) is not 0 and int failure)
        {
            JSystem.exit(failure);
        }
    }

    public static void Crash(JThrowable thrown)
    {
        JSystem.err.println("Unhandled exception. " + Exceptions.Catch(thrown));
        JSystem.exit(Aborted);
    }
}
