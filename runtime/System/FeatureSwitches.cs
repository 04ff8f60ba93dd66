namespace Cil2Jvm.Overlay;

// Switches that the originals read when the program starts. As constants, they keep what they guard from being reached.

[Patch(typeof(RuntimeFeature))]
static class RuntimeFeaturePatch
{
    public static bool get_IsDynamicCodeSupported() => false;

    public static bool get_IsDynamicCodeCompiled() => false;
}

[Patch(typeof(System.Diagnostics.Tracing.EventSource))]
static class EventSourcePatch
{
    public static bool get_IsSupported() => false;

    public static bool get_IsMeterSupported() => false;
}

[Patch("System.Diagnostics.Metrics.Meter, System.Diagnostics.DiagnosticSource")]
static class MeterPatch
{
    public static bool get_IsSupported() => false;
}

[Patch(typeof(System.Diagnostics.Debugger))]
static class DebuggerPatch
{
    public static bool get_IsSupported() => false;

    public static bool get_IsAttached() => false;

    public static bool IsLogging() => false;

    public static void Log(int level, string? category, string? message) { }

    public static void Break() { }

    public static void NotifyOfCrossThreadDependency() { }
}

[Patch(typeof(System.Runtime.InteropServices.Marshal))]
static class ComSwitchPatch
{
    public static bool IsComObject(object o) => o is null ? throw new ArgumentNullException(nameof(o)) : false;
}

[Patch(typeof(System.Resources.ResourceReader))]
static class ResourceReaderPatch
{
    public static bool get_AllowCustomResourceTypes() => false;
}
