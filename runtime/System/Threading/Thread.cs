using System.Threading;

namespace Cil2Jvm.Overlay;

/// <summary>A thread runs on one of Java's, which is its companion once it has started. The originals call the CLR.</summary>
[Patch(typeof(Thread))]
static class ThreadPatch
{
    /// <summary>Twice what .NET has on Linux, since the JVM's interpreter has larger frames. It is only address space.</summary>
    const long DefaultStackSize = 16 << 20;

    static int lastId;

    public static Thread InitializeCurrentThread()
    {
        Thread thread = Jvm.New<Thread>(Jvm.TypeOf<Thread>());
        JThread current = JThread.currentThread();
        Initialize(thread);
        Locks.Of(thread).Companion = current;
        thread._DONT_USE_InternalThread = (nint)(current.isDaemon() ? ThreadFlags.Background : 0);
        return Thread.t_currentThread = thread;
    }

    public static void Initialize(Thread self) => (self._managedThreadId, self._priority) = (NextId(), (int)ThreadPriority.Normal);

    [Target("Finalize")]
    public static void Finalizer(Thread self) { }

    public static void StartCore(Thread self)
    {
        long stackSize = self._startHelper?._maxStackSize is > 0 and int wanted ? Math.Max(2L * wanted, 1 << 20) : DefaultStackSize;
        var started = new JThread(null, new ThreadBody(self), self._name ?? ".NET thread", stackSize);
        started.setDaemon(true);
        started.setPriority(JavaPriority(self._priority));
        if (!ForegroundThreads.Begin(self, started))
        {
            throw new ThreadStateException("Thread is running or terminated; it cannot restart.");
        }

        try
        {
            started.start();
        }
        catch (JOutOfMemoryError)
        {
            ForegroundThreads.End(self);
            throw new OutOfMemoryException();
        }

        if (ForegroundThreads.Has(self, ThreadFlags.Interrupted))
        {
            started.interrupt();
        }
    }

    public static int get_ManagedThreadId(Thread self) => self._managedThreadId;

    public static ulong GetCurrentOSThreadId() => (ulong)Environment.CurrentManagedThreadId;

    public static void ThreadNameChanged(Thread self, string? name) => JavaThread(self)?.setName(name ?? ".NET thread");

    public static bool get_IsBackground(Thread self) =>
        HasEnded(self) ? throw new ThreadStateException(SR.ThreadState_Dead_State) : ForegroundThreads.Has(self, ThreadFlags.Background);

    public static void set_IsBackground(Thread self, bool value)
    {
        if (get_IsBackground(self) != value)
        {
            ForegroundThreads.Change(self, ThreadFlags.Background, value);
            self._mayNeedResetForThreadPool |= !value;
        }
    }

    public static void set_Priority(Thread self, ThreadPriority value)
    {
        if (value is < ThreadPriority.Lowest or > ThreadPriority.Highest)
        {
            throw new ArgumentOutOfRangeException(null, SR.Argument_InvalidFlag);
        }

        self._priority = HasEnded(self) ? throw new ThreadStateException(SR.ThreadState_Dead_Priority) : (int)value;
        self._mayNeedResetForThreadPool = true;
        JavaThread(self)?.setPriority(JavaPriority(self._priority));
    }

    public static ThreadState get_ThreadState(Thread self)
    {
        ThreadState background = ForegroundThreads.Has(self, ThreadFlags.Background) ? ThreadState.Background : 0;
        return JavaThread(self) switch
        {
            null => ThreadState.Unstarted | background,
            var running when running.getState() == JThreadState.RUNNABLE => background,
            _ => HasEnded(self) ? ThreadState.Stopped : ThreadState.WaitSleepJoin | background,
        };
    }

    public static void Interrupt(Thread self)
    {
        ForegroundThreads.Change(self, ThreadFlags.Interrupted, true);
        JavaThread(self)?.interrupt();
    }

    public static bool Join(Thread self, int millisecondsTimeout)
    {
        if (millisecondsTimeout < Timeout.Infinite)
        {
            throw new ArgumentOutOfRangeException(nameof(millisecondsTimeout), SR.ArgumentOutOfRange_NeedNonNegOrNegative1);
        }

        JThread running = JavaThread(self) ?? throw new ThreadStateException("Thread has not been started.");
        try
        {
            // To Java, zero means no limit.
            if (millisecondsTimeout != 0)
            {
                running.join(Math.Max(millisecondsTimeout, 0));
            }

            return !running.isAlive();
        }
        catch (JInterruptedException)
        {
            throw new ThreadInterruptedException();
        }
    }

    public static int GetCurrentProcessorId() => Environment.CurrentManagedThreadId;

    public static int GetCurrentProcessorNumber() => Environment.CurrentManagedThreadId;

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

    public static void FastPollGC() { }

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

    static JThread? JavaThread(Thread thread) => Jvm.As<JThread?>(Locks.Of(thread).Companion);

    static bool HasEnded(Thread thread) => JavaThread(thread) is { } running && !running.isAlive();

    static int JavaPriority(int priority) => 1 + 2 * priority;

    [MethodImpl(Synchronized)]
    static int NextId() => ++lastId;
}

/// <summary>Kept in the field where the CLR has its own pointer.</summary>
[Flags]
enum ThreadFlags
{
    Background = 1,
    Running = 2,
    Interrupted = 4,
}

[Untyped]
sealed class ThreadBody(Thread thread) : JRunnable
{
    public void run()
    {
        Thread.t_currentThread = thread;
        try
        {
            thread.StartCallback();
        }
        catch (Exception unhandled)
        {
            Programs.Crash(Exceptions.Rethrow(unhandled));
        }
        finally
        {
            OwnedMutexes.OfThread?.Abandon();
            ForegroundThreads.End(thread);
            thread._isDead = true;
        }
    }
}

/// <summary>
/// A running thread can change sides on .NET but not in Java. So every thread is a daemon, and one that is not keeps
/// the JVM alive while any of them is in the foreground.
/// </summary>
static class ForegroundThreads
{
    static int count;
    static Keeper? keeper;

    public static bool Has(Thread thread, ThreadFlags flag) => ((ThreadFlags)Volatile.Read(ref thread._DONT_USE_InternalThread) & flag) != 0;

    [MethodImpl(Synchronized)]
    public static bool Begin(Thread thread, JThread running)
    {
        if ((Locks.Of(thread).Companion ??= running) != running)
        {
            return false;
        }

        Change(thread, ThreadFlags.Running, true);
        return true;
    }

    public static void End(Thread thread) => Change(thread, ThreadFlags.Running, false);

    public static void Change(Thread thread, ThreadFlags flag, bool isSet)
    {
        if (Update(thread, flag, isSet))
        {
            try
            {
                Programs.Release();
            }
            finally
            {
                Leave();
            }
        }
    }

    /// <summary>Returns whether the thread has left the foreground.</summary>
    [MethodImpl(Synchronized)]
    static bool Update(Thread thread, ThreadFlags flag, bool isSet)
    {
        bool was = IsForeground(thread);
        thread._DONT_USE_InternalThread = isSet ? thread._DONT_USE_InternalThread | (nint)flag : thread._DONT_USE_InternalThread & ~(nint)flag;
        if (!was && IsForeground(thread))
        {
            Programs.Hold();
            keeper = count++ == 0 ? Keeper.Start() : keeper;
        }

        return was && !IsForeground(thread);
    }

    [MethodImpl(Synchronized)]
    static void Leave()
    {
        if (--count == 0)
        {
            keeper!.Done.release();
        }
    }

    static bool IsForeground(Thread thread) => Has(thread, ThreadFlags.Running) && !Has(thread, ThreadFlags.Background);

    [Untyped]
    sealed class Keeper : JRunnable
    {
        public readonly JSemaphore Done = new(0);

        public static Keeper Start()
        {
            var keeper = new Keeper();
            var thread = new JThread(null, keeper, ".NET foreground threads", 0);
            thread.setDaemon(false);
            thread.start();
            return keeper;
        }

        public void run() => Done.acquireUninterruptibly();
    }
}
