namespace Cil2Jvm.Overlay;

// The originals call the CLR or System.Native.

[Patch(typeof(Environment))]
static class EnvironmentPatch
{
    public static int get_CurrentManagedThreadId() => System.Threading.Thread.CurrentThread._managedThreadId;

    public static int GetProcessorCount() => JRuntime.getRuntime().availableProcessors();

    public static long get_TickCount64() => JSystem.nanoTime() / 1_000_000;

    public static int get_ExitCode() => Programs.ExitCode;

    public static void set_ExitCode(int value) => Programs.ExitCode = value;

    public static void _Exit(int status) => JSystem.exit(status);

    public static void FailFast(ref System.Threading.StackCrawlMark mark, string? message, Exception? exception, string? source)
    {
        JSystem.err.println("Process terminated.\n" + message + (exception == null ? "" : "\n" + exception));
        JRuntime.getRuntime().halt(Programs.Aborted);
    }

    public static string? GetEnvironmentVariableCore(string name) => JSystem.getenv(name);

    public static string? GetEnvironmentVariableCore_NoArrayPool(string name) => JSystem.getenv(name);
}

[Patch(typeof(DateTime))]
static class DateTimePatch
{
    public static DateTime get_UtcNow()
    {
        JInstant now = JInstant.now();
        return new DateTime(DateTime.UnixEpoch.Ticks + now.getEpochSecond() * TimeSpan.TicksPerSecond + now.getNano() / 100, DateTimeKind.Utc);
    }
}

[Patch(typeof(Interop))]
static unsafe class RandomBytesPatch
{
    public static void GetRandomBytes(byte* buffer, int length)
    {
        for (int index = 0; index < length; index++)
        {
            buffer[index] = (byte)JThreadLocalRandom.current().nextInt();
        }
    }

    public static void GetCryptographicallySecureRandomBytes(byte* buffer, int length)
    {
        var bytes = new JavaArray<sbyte>(length);
        Secure.Source.nextBytes(bytes);
        Memory.Move(Jvm.BaseOf(in *buffer), Jvm.OffsetOf(in *buffer), bytes, 0, length);
    }

    static class Secure
    {
        public static readonly JSecureRandom Source = new();
    }
}
