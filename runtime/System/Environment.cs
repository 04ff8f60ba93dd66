using System.Collections;
using System.IO;
using System.Runtime.InteropServices;

namespace Cil2Jvm.Overlay;

// The originals call the CLR or System.Native.

[Patch(typeof(Environment))]
static class EnvironmentPatch
{
    /// <summary>A copy of the variables, from the first change on. Java cannot change its own.</summary>
    static JConcurrentHashMap? changedVariables;

    public static int get_CurrentManagedThreadId() => System.Threading.Thread.CurrentThread._managedThreadId;

    public static int GetProcessorCount() => JRuntime.getRuntime().availableProcessors();

    public static long get_TickCount64() => JSystem.nanoTime() / 1_000_000;

    public static int get_ExitCode() => Programs.ExitCode;

    public static void set_ExitCode(int value) => Programs.ExitCode = value;

    public static void _Exit(int status)
    {
        Programs.ExitCode = status;
        Programs.TakeExitListener()?.run();
        JSystem.exit(Programs.ExitCode);
    }

    public static void FailFast(ref System.Threading.StackCrawlMark mark, string? message, Exception? exception, string? source)
    {
        JSystem.err.println("Process terminated.\n" + message + (exception == null ? "" : "\n" + exception));
        JRuntime.getRuntime().halt(Programs.Aborted);
    }

    public static string? GetEnvironmentVariableCore(string name) =>
        changedVariables == null ? JSystem.getenv(name) : Jvm.As<string?>(changedVariables.get(name));

    public static string? GetEnvironmentVariableCore_NoArrayPool(string name) => GetEnvironmentVariableCore(name);

    public static void SetEnvironmentVariableCore(string name, string? value)
    {
        (name, value) = (name.Split('\0')[0], value?.Split('\0')[0]);
        _ = value == null ? ChangedVariables().remove(name) : ChangedVariables().put(name, value);
    }

    public static IDictionary GetEnvironmentVariables()
    {
        var copy = new Hashtable();
        var variables = new JConcurrentHashMap(changedVariables == null ? JSystem.getenv() : Jvm.As<JMap>(changedVariables));
        for (JEnumeration names = variables.keys(); names.hasMoreElements();)
        {
            object name = names.nextElement();
            copy[name] = variables.get(name);
        }

        return copy;
    }

    public static string[] GetCommandLineArgsNative() => [ProgramLocation.File, .. Programs.Arguments()];

    public static string get_CurrentDirectoryCore() => HostPaths.CurrentDirectory;

    public static string get_UserName() => JSystem.getProperty("user.name")!;

    public static int GetSystemPageSize() => 4096;

    public static int GetProcessId() => (int)JProcessHandle.current().pid();

    public static string? GetProcessPath() => Jvm.As<string?>(JProcessHandle.current().info().command().orElse(null));

    public static long get_WorkingSet() => JRuntime.getRuntime().totalMemory();

    public static Environment.ProcessCpuUsage get_CpuUsage() => new()
    {
        UserTime = TimeSpan.FromTicks((Jvm.As<JDuration?>(JProcessHandle.current().info().totalCpuDuration().orElse(null))?.toNanos() ?? 0) / 100),
    };

    [MethodImpl(Synchronized)]
    static JConcurrentHashMap ChangedVariables() => changedVariables ??= new JConcurrentHashMap(JSystem.getenv());
}

[Patch(typeof(Interop.Sys))]
static class SystemFunctionsPatch
{
    public static string GetUnixRelease() => JSystem.getProperty("os.version")!;

    public static string GetUnixVersion() => JSystem.getProperty("os.name") + " " + GetUnixRelease();

    public static int GetOSArchitecture() => (int)(JSystem.getProperty("os.arch") == "aarch64" ? Architecture.Arm64 : Architecture.X64);

    /// <summary>Java's own answer comes last, because it waits for the name service.</summary>
    public static string GetHostName() => File.Exists("/proc/sys/kernel/hostname")
        ? File.ReadAllText("/proc/sys/kernel/hostname").TrimEnd()
        : JSystem.getenv("COMPUTERNAME") ?? JInetAddress.getLocalHost().getHostName();

    public static uint GetEUid() => Self.Status.Uid;

    public static bool IsMemberOfGroup(uint group) => group == Self.Status.Gid;

    /// <summary>The JDK has no numbers for the user, so they are those of something that the user owns.</summary>
    static class Self
    {
        public static readonly Interop.Sys.FileStatus Status = Find();

        static Interop.Sys.FileStatus Find() =>
            Interop.Sys.Stat("/proc/self", out var status) == 0 || Interop.Sys.Stat(PersistedFiles.GetHomeDirectory(), out status) == 0 ? status : default;
    }
}

[Patch(typeof(PersistedFiles))]
static class PersistedFilesPatch
{
    public static string GetHomeDirectory() =>
        Environment.GetEnvironmentVariable("HOME") is { Length: > 0 } home ? home : HostPaths.FromProperty("user.home");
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
