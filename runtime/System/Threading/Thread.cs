using System.Threading;

namespace Cil2Jvm.Overlay;

/// <summary>The current thread is Java's. The originals call the CLR.</summary>
[Patch(typeof(Thread))]
static class ThreadPatch
{
    static int lastId;

    public static Thread InitializeCurrentThread()
    {
        Thread thread = Jvm.New<Thread>(Jvm.TypeOf<Thread>());
        (thread._managedThreadId, thread._priority) = (NextId(), (int)ThreadPriority.Normal);
        return Thread.t_currentThread = thread;
    }

    public static int get_ManagedThreadId(Thread self) => self._managedThreadId;

    public static int GetCurrentProcessorId() => Environment.CurrentManagedThreadId;

    public static int get_OptimalMaxSpinWaitsPerSpinIteration() => 8;

    public static void SpinWait(int iterations)
    {
        while (iterations-- > 0)
        {
            JThread.onSpinWait();
        }
    }

    public static bool Yield()
    {
        JThread.yield();
        return true;
    }

    public static void SleepInternal(int milliseconds)
    {
        try
        {
            JThread.sleep(milliseconds == Timeout.Infinite ? long.MaxValue : milliseconds);
        }
        catch (JInterruptedException)
        {
            throw new ThreadInterruptedException();
        }
    }

    [MethodImpl(Synchronized)]
    static int NextId() => ++lastId;
}
