using System.Diagnostics;
using System.Diagnostics.Tracing;

namespace Cil2Jvm.Overlay;

/// <summary>Without a debugger, the original sends trace output to the system log, which the JDK cannot reach.</summary>
[Patch(typeof(DebugProvider))]
static class DebugProviderPatch
{
    public static void WriteToDebugger(string message) { }

    public static void WriteToStderr(string message) => JSystem.err.print(message);
}

/// <summary>The original turns on the CLR's own events. A listener here hears none, as when events are switched off.</summary>
[Patch(typeof(EventPipeEventDispatcher))]
static class EventPipeEventDispatcherPatch
{
    public static void CommitDispatchConfiguration(EventPipeEventDispatcher self) { }
}

[Patch(typeof(EventPipeInternal))]
static class EventPipePatch
{
    public static nint GetProvider(string providerName) => 0;
}
