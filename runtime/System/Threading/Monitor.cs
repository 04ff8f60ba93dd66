using System.Threading;

namespace Cil2Jvm.Overlay;

/// <summary>The originals use the CLR's object header; see <see cref="Locks"/>.</summary>
[Patch(typeof(Monitor))]
static class MonitorPatch
{
    public static void Enter(object obj) => Locks.Enter(obj);

    [MethodImpl(AggressiveInlining)]
    public static void Enter(object obj, ref bool lockTaken)
    {
        RequireNotTaken(lockTaken);
        Locks.Enter(obj);
        lockTaken = true;
    }

    public static void Exit(object obj) => Locks.Exit(obj);

    public static bool TryEnter(object obj) => Locks.Of(obj).Lock.tryLock();

    public static void TryEnter(object obj, ref bool lockTaken) => TryEnter(obj, 0, ref lockTaken);

    public static void TryEnter(object obj, int millisecondsTimeout, ref bool lockTaken)
    {
        RequireNotTaken(lockTaken);
        lockTaken = TryEnter(obj, millisecondsTimeout);
    }

    public static bool TryEnter(object obj, int millisecondsTimeout)
    {
        JReentrantLock wanted = Locks.Of(obj).Lock;
        ArgumentOutOfRangeException.ThrowIfLessThan(millisecondsTimeout, Timeout.Infinite);
        try
        {
            return wanted.tryLock() || millisecondsTimeout != 0
                && wanted.tryLock(millisecondsTimeout == Timeout.Infinite ? long.MaxValue : millisecondsTimeout, JTimeUnit.MILLISECONDS);
        }
        catch (JInterruptedException)
        {
            throw new ThreadInterruptedException();
        }
    }

    public static bool IsEntered(object obj) => Locks.Of(obj).Lock.isHeldByCurrentThread();

    public static bool Wait(object obj, int millisecondsTimeout)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(millisecondsTimeout, Timeout.Infinite);
        try
        {
            return Pulses(obj).await(millisecondsTimeout == Timeout.Infinite ? long.MaxValue : millisecondsTimeout, JTimeUnit.MILLISECONDS);
        }
        catch (JInterruptedException)
        {
            throw new ThreadInterruptedException();
        }
    }

    public static void ExitIfLockTaken(object obj, ref bool lockTaken)
    {
        if (lockTaken)
        {
            Locks.Exit(obj);
        }
    }

    public static void Pulse(object obj) => Pulses(obj).signal();

    public static void PulseAll(object obj) => Pulses(obj).signalAll();

    static JCondition Pulses(object obj)
    {
        ObjectLock held = Locks.Held(obj);
        return held.Pulses ??= held.Lock.newCondition();
    }

    static void RequireNotTaken(bool lockTaken)
    {
        if (lockTaken)
        {
            Monitor.ThrowLockTakenException();
        }
    }
}
