namespace Cil2Jvm.Overlay;

/// <summary>The original calls System.Native, which also counts nanoseconds.</summary>
[Patch(typeof(System.Diagnostics.Stopwatch))]
static class StopwatchPatch
{
    public static long GetTimestamp() => JSystem.nanoTime();
}
