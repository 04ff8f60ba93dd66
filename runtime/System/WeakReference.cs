using System.Runtime.Serialization;

namespace Cil2Jvm.Overlay;

// The originals own a handle of the CLR's collector, and need a finalizer to free it.

[Replace(typeof(WeakReference))]
public class JavaWeakReference(object? target, bool trackResurrection) : ISerializable
{
    JWeakReference reference = new(target);

    public JavaWeakReference(object? target) : this(target, false) { }

    protected JavaWeakReference(SerializationInfo info, StreamingContext context)
        : this(info.GetValue("TrackedObject", typeof(object)), info.GetBoolean("TrackResurrection")) { }

    public virtual bool IsAlive => !reference.refersTo(null);

    public virtual object? Target { get => reference.get(); set => reference = new JWeakReference(value); }

    public virtual bool TrackResurrection => trackResurrection;

    public virtual void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        ArgumentNullException.ThrowIfNull(info);
        info.AddValue("TrackedObject", Target, typeof(object));
        info.AddValue("TrackResurrection", trackResurrection);
    }
}

[Replace(typeof(WeakReference<>))]
public sealed class JavaWeakReference<T>(T target, bool trackResurrection) : ISerializable where T : class?
{
    JWeakReference reference = new(target);

    public JavaWeakReference(T target) : this(target, false) { }

    public void SetTarget(T target) => reference = new JWeakReference(target);

    public bool TryGetTarget(out T target) => (target = Jvm.As<T>(reference.get())) != null;

    public void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        ArgumentNullException.ThrowIfNull(info);
        info.AddValue("TrackedObject", reference.get(), typeof(T));
        info.AddValue("TrackResurrection", trackResurrection);
    }
}
