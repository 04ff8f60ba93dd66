using System.IO;

namespace Cil2Jvm.Overlay;

/// <summary>The CLR raises these events, and its host says where the program is.</summary>
[Patch(typeof(AppContext))]
static class AppContextPatch
{
    public static string GetBaseDirectoryCore() => ProgramLocation.Directory.TrimEnd('/') + "/";
}

[Patch(typeof(AppDomain))]
static class AppDomainPatch
{
    static bool hasExitHook;

    public static void add_UnhandledException(AppDomain self, UnhandledExceptionEventHandler handler)
    {
        AppContext.UnhandledException += handler;
        Programs.CrashListener = new UnhandledEvent();
    }

    public static void add_ProcessExit(AppDomain self, EventHandler handler) => ChangeExitHandlers(handler, adds: true);

    public static void remove_ProcessExit(AppDomain self, EventHandler handler) => ChangeExitHandlers(handler, adds: false);

    [MethodImpl(Synchronized)]
    static void ChangeExitHandlers(EventHandler handler, bool adds)
    {
        ExitEvent.Handlers = adds ? ExitEvent.Handlers + handler : ExitEvent.Handlers - handler;
        if (!hasExitHook)
        {
            (hasExitHook, Programs.ExitListener) = (true, new ExitEvent());
            if (Programs.IsHosted)
            {
                JRuntime.getRuntime().addShutdownHook(new JThread(null, new ShutdownHook(), ".NET ProcessExit", 0));
            }
        }
    }

    [Untyped]
    sealed class UnhandledEvent : CrashListener
    {
        public override void Notify(Exception exception) => AppContext.OnUnhandledException(exception);
    }

    [Untyped]
    sealed class ExitEvent : JRunnable
    {
        public static EventHandler? Handlers;

        public void run()
        {
            try
            {
                Handlers?.Invoke(AppDomain.CurrentDomain, EventArgs.Empty);
            }
            catch (Exception unhandled)
            {
                Programs.Crash(Exceptions.Rethrow(unhandled));
            }
        }
    }

    [Untyped]
    sealed class ShutdownHook : JRunnable
    {
        public void run() => Programs.TakeExitListener()?.run();
    }
}

/// <summary>The assembly that <c>cil2jvm run</c> was given, or else the jar or folder that holds the converted classes.</summary>
static class ProgramLocation
{
    const string Property = "cil2jvm.program";

    public static string File => JSystem.getProperty(Property) == null ? Classes : Path.GetFullPath(HostPaths.FromProperty(Property), HostPaths.FromProperty("user.dir"));

    public static string Directory => System.IO.Directory.Exists(File) ? File : Path.GetDirectoryName(File)!;

    static string Classes => Jvm.As<JObject>(new object()).getClass().getProtectionDomain().getCodeSource()?.getLocation() is { } location && location.getProtocol() == "file"
        ? location.toURI().getPath()
        : HostPaths.FromProperty("user.dir");
}
