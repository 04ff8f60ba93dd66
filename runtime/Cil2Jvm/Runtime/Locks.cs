namespace Cil2Jvm.Runtime;

/// <summary>What <see cref="System.Threading.Monitor"/> locks. The JVM's monitors must be left in the method that entered them.</summary>
[Untyped]
sealed class ObjectLock
{
    public readonly JReentrantLock Lock = new();

    /// <summary>Only read and set while the lock is held.</summary>
    public JCondition? Pulses;

    /// <summary>What the CLR would keep natively for the object: a thread's Java thread, or a finalizer's registration.</summary>
    public object? Companion;

    /// <summary>The values that dependent handles keep alive for as long as the object lives.</summary>
    public JConcurrentHashMap? Dependents;
}

static class Locks
{
    /// <summary>The locks of strings, exceptions and Java's objects, which have no field for one.</summary>
    static WeakIdentityTable? others;

    public static ObjectLock Of(object obj) => (obj as Managed)?.Lock ?? Create(obj);

    public static void Enter(object obj) => Of(obj).Lock.@lock();

    public static void Exit(object obj) => Held(obj).Lock.unlock();

    public static ObjectLock Held(object obj)
    {
        ObjectLock found = Of(obj);
        return found.Lock.isHeldByCurrentThread() ? found : throw new System.Threading.SynchronizationLockException();
    }

    [MethodImpl(Synchronized)]
    static ObjectLock Create(object obj)
    {
        ArgumentNullException.ThrowIfNull(obj);
        var fresh = new ObjectLock();
        JVarHandle.releaseFence();
        return obj is Managed managed ? managed.Lock ??= fresh : Jvm.As<ObjectLock>((others ??= new WeakIdentityTable()).Add(obj).Value ??= fresh);
    }
}
