namespace Cil2Jvm.Overlay;

/// <summary>The JVM has no ephemerons, so the target itself holds the dependent, and the handle holds only the target, weakly.</summary>
[Replace(typeof(System.Runtime.DependentHandle))]
public struct JavaDependentHandle : IDisposable
{
    /// <summary>Also the key of the dependent among the target's.</summary>
    JWeakReference? reference;

    public JavaDependentHandle(object? target, object? dependent)
    {
        reference = new JWeakReference(target);
        UnsafeSetDependent(dependent);
    }

    public readonly bool IsAllocated => reference != null;

    public readonly object? Target
    {
        get => Allocated.get();
        set => Release(value == null ? Allocated : throw new InvalidOperationException());
    }

    public readonly object? Dependent { get => TargetAndDependent.Dependent; set => UnsafeSetDependent(value); }

    public readonly (object? Target, object? Dependent) TargetAndDependent => (UnsafeGetTargetAndDependent(out object? dependent), dependent);

    readonly JWeakReference Allocated => reference ?? throw new InvalidOperationException();

    public void Dispose()
    {
        if (reference is { } allocated)
        {
            reference = null;
            Release(allocated);
        }
    }

    internal readonly object? UnsafeGetTarget() => Target;

    internal readonly void UnsafeSetTargetToNull() => Release(Allocated);

    internal readonly object? UnsafeGetTargetAndDependent(out object? dependent)
    {
        object? target = Target;
        dependent = target == null ? null : Locks.Of(target).Dependents?.get(reference!);
        Memory.Acquire();

        // Another thread may have released the handle between the two reads.
        return dependent == null ? Target : target;
    }

    internal readonly void UnsafeSetDependent(object? dependent)
    {
        if (Target is { } target)
        {
            JConcurrentHashMap dependents = DependentsOf(Locks.Of(target));
            _ = dependent == null ? dependents.remove(reference!) : dependents.put(reference!, dependent);
        }
    }

    static void Release(JWeakReference reference)
    {
        if (reference.get() is { } target)
        {
            reference.clear();
            Locks.Of(target).Dependents?.remove(reference);
        }
    }

    [MethodImpl(Synchronized)]
    static JConcurrentHashMap DependentsOf(ObjectLock owner) => owner.Dependents ??= new JConcurrentHashMap();
}
