using System.Threading;

namespace Cil2Jvm.Overlay;

// The pool and the timers are .NET's own. These are the native parts under them.

[Replace(typeof(LowLevelMonitor))]
struct JavaLowLevelMonitor
{
    JReentrantLock gate;
    JCondition signals;

    public void Initialize() => signals = (gate = new JReentrantLock()).newCondition();

    public readonly void Dispose() { }

    public readonly void Acquire() => gate.@lock();

    public readonly void Release() => gate.unlock();

    public readonly void Wait() => signals.awaitUninterruptibly();

    public readonly void Signal_Release()
    {
        signals.signal();
        gate.unlock();
    }
}

[Patch(typeof(LowLevelLock))]
static class LowLevelLockPatch
{
    [Target("Finalize")]
    public static void Finalizer(LowLevelLock self) { }
}

[Patch(typeof(LowLevelLifoSemaphore))]
static class LowLevelLifoSemaphorePatch
{
    /// <summary>An interrupt that a work item leaves behind must not end the idle worker.</summary>
    public static bool WaitCore(LowLevelLifoSemaphore self, int milliseconds)
    {
        while (true)
        {
            try
            {
                return WaitHandlePatch.WaitOneCore(self._semaphore!.SafeWaitHandle.DangerousGetHandle(), milliseconds, true) == Waitable.Succeeded;
            }
            catch (ThreadInterruptedException)
            {
            }
        }
    }
}

[Patch(typeof(Interop.Sys))]
static class SchedulingFunctionsPatch
{
    public static uint TryGetUInt32OSThreadId() => (uint)Environment.CurrentManagedThreadId;

    /// <summary>The pool asks so as to add threads more slowly on a busy machine. Java's base module cannot tell.</summary>
    public static double GetCpuUtilization(ref Interop.Sys.ProcessCpuInformation previous) => 0;

    public static long GetLowResolutionTimestamp() => Environment.TickCount64;
}

/// <summary>The original runs a callback after each full collection, which the JVM does not announce.</summary>
[Patch(typeof(Gen2GcCallback))]
static class Gen2GcCallbackPatch
{
    public static void Register(Func<bool> callback) { }

    public static void Register(Func<object, bool> callback, object target) { }
}
