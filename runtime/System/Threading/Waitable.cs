using System.Threading;

namespace Cil2Jvm.Overlay;

/// <summary>What a wait handle stands for. One lock guards them all, because a thread can wait for several at once.</summary>
[Untyped]
abstract class Waitable
{
    public const int Succeeded = 0;
    const int Abandoned = 0x80;

    protected static readonly JReentrantLock Gate = new();

    /// <summary>In order of arrival.</summary>
    readonly JArrayList waiters = new();

    public static Waitable Of(nint handle) => Handles.Find(handle) as Waitable ?? throw new InvalidOperationException("The handle is invalid.");

    /// <summary>Returns one of <see cref="WaitHandle"/>'s codes, plus the index of the target where that applies.</summary>
    public static int Wait(JavaArray<Waitable> targets, bool needsAll, int milliseconds, Waitable? toSignal = null)
    {
        var waiter = new Waiter(targets, needsAll);
        Gate.@lock();
        try
        {
            toSignal?.Signal();
            if (!waiter.TryFinish() && milliseconds != 0)
            {
                Block(waiter, milliseconds);
            }

            return waiter.Result;
        }
        finally
        {
            Gate.unlock();
        }
    }

    protected abstract bool IsAvailableTo(Waiter waiter);

    /// <summary>Returns whether its last owner abandoned it.</summary>
    protected abstract bool GiveTo(Waiter waiter);

    protected abstract void Signal();

    /// <summary>Completes the waits here and now, so that an event that is reset at once still releases its waiters.</summary>
    protected void ReleaseWaiters()
    {
        for (int index = 0; index < waiters.size(); index++)
        {
            Waiter waiter = Jvm.As<Waiter>(waiters.get(index));
            if (waiter.Result == WaitHandle.WaitTimeout && waiter.TryFinish())
            {
                waiter.Finished!.signal();
            }
        }
    }

    static void Block(Waiter waiter, int milliseconds)
    {
        waiter.Finished = Gate.newCondition();
        for (int index = 0; index < waiter.Targets.Length; index++)
        {
            waiter.Targets[index].waiters.add(waiter);
        }

        try
        {
            long left = milliseconds == Timeout.Infinite ? long.MaxValue : milliseconds * 1_000_000L;
            while (waiter.Result == WaitHandle.WaitTimeout && left > 0)
            {
                left = waiter.Finished.awaitNanos(left);
            }
        }
        catch (JInterruptedException)
        {
            if (waiter.Result == WaitHandle.WaitTimeout)
            {
                throw new ThreadInterruptedException();
            }

            JThread.currentThread().interrupt();
        }
        finally
        {
            for (int index = 0; index < waiter.Targets.Length; index++)
            {
                waiter.Targets[index].waiters.remove(waiter);
            }
        }
    }

    [Untyped]
    protected sealed class Waiter(JavaArray<Waitable> targets, bool needsAll)
    {
        public readonly JavaArray<Waitable> Targets = targets;
        public readonly OwnedMutexes Owner = OwnedMutexes.OfThread ??= new OwnedMutexes();
        public JCondition? Finished;
        public int Result = WaitHandle.WaitTimeout;

        public bool TryFinish() => needsAll ? TryTakeAll() : TryTakeAny();

        bool TryTakeAny()
        {
            for (int index = 0; index < Targets.Length; index++)
            {
                if (Targets[index].IsAvailableTo(this))
                {
                    Result = index + (Targets[index].GiveTo(this) ? Abandoned : Succeeded);
                    return true;
                }
            }

            return false;
        }

        bool TryTakeAll()
        {
            for (int index = 0; index < Targets.Length; index++)
            {
                if (!Targets[index].IsAvailableTo(this))
                {
                    return false;
                }
            }

            Result = Succeeded;
            for (int index = 0; index < Targets.Length; index++)
            {
                Result = Targets[index].GiveTo(this) ? Abandoned : Result;
            }

            return true;
        }
    }
}

[Untyped]
sealed class WaitableEvent(bool isSet, bool resetsItself) : Waitable
{
    public void Set(bool value)
    {
        Gate.@lock();
        isSet = value;
        ReleaseWaiters();
        Gate.unlock();
    }

    protected override bool IsAvailableTo(Waiter waiter) => isSet;

    protected override bool GiveTo(Waiter waiter)
    {
        isSet = !resetsItself;
        return false;
    }

    protected override void Signal() => Set(true);
}

[Untyped]
sealed class WaitableSemaphore(int count, int maximum) : Waitable
{
    public bool TryRelease(int released, out int previous)
    {
        Gate.@lock();
        bool fits = released <= maximum - (previous = count);
        count += fits ? released : 0;
        ReleaseWaiters();
        Gate.unlock();
        return fits;
    }

    protected override bool IsAvailableTo(Waiter waiter) => count > 0;

    protected override bool GiveTo(Waiter waiter)
    {
        count--;
        return false;
    }

    protected override void Signal()
    {
        if (!TryRelease(1, out _))
        {
            throw new InvalidOperationException(SR.Threading_WaitHandleTooManyPosts);
        }
    }
}

[Untyped]
sealed class WaitableMutex : Waitable
{
    OwnedMutexes? owner;
    int depth;
    bool isAbandoned;

    public bool TryRelease()
    {
        if (owner == null || owner != OwnedMutexes.OfThread)
        {
            return false;
        }

        if (--depth == 0)
        {
            Surrender(abandons: false);
        }

        return true;
    }

    public void Surrender(bool abandons)
    {
        Gate.@lock();
        owner!.Held.remove(this);
        (owner, depth, isAbandoned) = (null, 0, abandons);
        ReleaseWaiters();
        Gate.unlock();
    }

    protected override bool IsAvailableTo(Waiter waiter) => owner == null || owner == waiter.Owner;

    protected override bool GiveTo(Waiter waiter)
    {
        if (depth++ > 0)
        {
            return false;
        }

        (owner = waiter.Owner).Held.add(this);
        return isAbandoned;
    }

    protected override void Signal()
    {
        if (!TryRelease())
        {
            throw new ApplicationException(SR.Arg_SynchronizationLockException);
        }
    }
}

/// <summary>A thread, as an owner of mutexes.</summary>
[Untyped]
sealed class OwnedMutexes
{
    [ThreadStatic]
    public static OwnedMutexes? OfThread;

    public readonly JArrayList Held = new();

    public void Abandon()
    {
        while (Held.size() > 0)
        {
            Jvm.As<WaitableMutex>(Held.get(0)).Surrender(abandons: true);
        }
    }
}
