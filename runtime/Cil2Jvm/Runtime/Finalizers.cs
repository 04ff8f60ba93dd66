using System.Runtime.ConstrainedExecution;
using System.Runtime.ExceptionServices;

namespace Cil2Jvm.Runtime;

/// <summary>Runs <c>Finalize</c> methods, on one thread of its own.</summary>
/// <remarks>
/// Java finalizes an object only once and cannot be told not to. So an object whose type has a finalizer gets a
/// guardian, which only it refers to; Java finalizes the guardian, and that hands the object to the queue here.
/// </remarks>
static class Finalizers
{
    /// <summary>A JVM that was started without finalization never delivers a guardian.</summary>
    const long PatienceMilliseconds = 5000;

    static readonly JReentrantLock Gate = new();
    static readonly JCondition Changed = Gate.newCondition();
    static readonly JArrayDeque Ordinary = new();
    static readonly JArrayDeque Critical = new();

    /// <summary>A weak reference to each guardian that has yet to arrive. Once it is cleared, the guardian is on its way.</summary>
    static readonly JConcurrentHashMap Expected = new();

    static JThread? runner;
    static bool isRunning;

    /// <param name="finalizer">The thunk of the type's <c>Finalize</c>.</param>
    public static void Register(object target, int finalizer)
    {
        if (target is Managed managed)
        {
            (managed.Lock ??= new ObjectLock()).Companion = new Guardian(target, finalizer);
        }
    }

    public static void WaitUntilIdle()
    {
        Gate.@lock();
        try
        {
            while (JThread.currentThread() != runner && AwaitArrivals() && (isRunning || !Ordinary.isEmpty() || !Critical.isEmpty()))
            {
                Changed.awaitUninterruptibly();
            }
        }
        finally
        {
            Gate.unlock();
        }
    }

    /// <summary>Returns whether all that the collector has found has arrived.</summary>
    static bool AwaitArrivals()
    {
        try
        {
            for (JEnumeration tickets = Expected.keys(); tickets.hasMoreElements();)
            {
                for (var ticket = Jvm.As<JWeakReference>(tickets.nextElement()); ticket.refersTo(null) && Expected.get(ticket) != null;)
                {
                    if (!Changed.await(PatienceMilliseconds, JTimeUnit.MILLISECONDS) && !isRunning)
                    {
                        return false;
                    }
                }
            }

            return true;
        }
        catch (JInterruptedException)
        {
            JThread.currentThread().interrupt();
            return false;
        }
    }

    static void Arrive(Guardian guardian)
    {
        Gate.@lock();
        try
        {
            (guardian.Target is CriticalFinalizerObject ? Critical : Ordinary).addLast(guardian);
            Expected.remove(guardian.Ticket);
            Changed.signalAll();
            if (runner == null)
            {
                runner = new JThread(null, new Runner(), ".NET Finalizer", 0);
                runner.setDaemon(true);
                runner.start();
            }
        }
        finally
        {
            Gate.unlock();
        }
    }

    /// <summary>Critical finalizers run after the others that the same collection found.</summary>
    static void TakeBatch(JArrayDeque batch)
    {
        Gate.@lock();
        isRunning = false;
        Changed.signalAll();
        while (Ordinary.isEmpty() && Critical.isEmpty())
        {
            Changed.awaitUninterruptibly();
        }

        if (!Critical.isEmpty())
        {
            AwaitArrivals();
        }

        while ((Ordinary.pollFirst() ?? Critical.pollFirst()) is { } next)
        {
            batch.addLast(next);
        }

        isRunning = true;
        Gate.unlock();
    }

    [Untyped]
    public sealed class Guardian : JFinalizable
    {
        public readonly JWeakReference Ticket;
        public readonly int Finalizer;

        /// <summary>Null once the finalizer has been suppressed or has started.</summary>
        public object? Target;

        public Guardian(object target, int finalizer)
        {
            (Target, Finalizer, Ticket) = (target, finalizer, new JWeakReference(this));
            Expected.put(Ticket, Ticket);
        }

        public override void finalize() => Arrive(this);
    }

    [Untyped]
    sealed class Runner : JRunnable
    {
        public void run()
        {
            for (var batch = new JArrayDeque(); ; TakeBatch(batch))
            {
                while (!batch.isEmpty())
                {
                    Run(batch);
                }
            }
        }

        [MethodImpl(NoInlining)]
        static void Run(JArrayDeque batch)
        {
            Guardian guardian = Jvm.As<Guardian>(batch.pollFirst());
            (object? target, guardian.Target) = (guardian.Target, null);
            try
            {
                _ = target == null ? null : Tables.Invoke(guardian.Finalizer, target, null);
            }
            catch (Exception unhandled)
            {
                Report(unhandled);
            }
        }

        /// <summary>In a host's JVM the thread must go on, for the sake of the other objects.</summary>
        static void Report(Exception unhandled)
        {
            if (ExceptionHandling.IsHandledByGlobalHandler(unhandled))
            {
                return;
            }

            try
            {
                Programs.Crash(Exceptions.Rethrow(unhandled));
            }
            catch (Exception)
            {
                JSystem.err.println("Unhandled exception in a finalizer. " + unhandled);
            }
        }
    }
}
