namespace Cil2Jvm.Runtime;

/// <summary>The JVM superclass of every converted class but the exceptions.</summary>
/// <remarks>
/// The compiler overrides the accessors in each class that has a field whose address is taken. They see the object as
/// 8-byte words, each of which has a reference as well as bits.
/// </remarks>
class Managed : JCloneable
{
    [SetOnce]
    public readonly ClrType Type = null!;

    public ObjectLock? Lock;

    public virtual long ReadWord(int word) => throw Memory.Outside();

    /// <summary>Changes the bits that the mask selects.</summary>
    public virtual void WriteWord(int word, long bits, long mask) => throw Memory.Outside();

    public virtual object? ReadReference(int word) => null;

    public virtual void WriteReference(int word, object? value) => Memory.RequireNull(value);

    /// <summary>The JVM's name for the field at a byte offset.</summary>
    public virtual string? FieldName(int offset) => null;

    /// <summary>Gives a clone cells of its own.</summary>
    public virtual void CopyCells() { }

    /// <summary>In a struct's box, <see cref="ValueType.Equals"/>.</summary>
    public virtual bool FieldsEqual(object? other) => this == other;

    public virtual int FieldsHash() => 0;

    // Java's clone is protected, so the call must stay in this class.
    [MethodImpl(NoInlining)]
    public Managed Copy()
    {
        Managed copy = Jvm.As<Managed>(Jvm.As<JObject>(this).clone());
        copy.Lock = null;
        copy.CopyCells();
        return copy;
    }
}

/// <summary>The JVM superclass of <see cref="Exception"/>, with the same members as <see cref="Managed"/>.</summary>
class ManagedThrowable : JRuntimeException
{
    public readonly ClrType Type = null!;

    /// <summary>Until then, .NET shows no stack trace.</summary>
    public bool WasThrown;

    public virtual long ReadWord(int word) => throw Memory.Outside();

    public virtual void WriteWord(int word, long bits, long mask) => throw Memory.Outside();

    public virtual object? ReadReference(int word) => null;

    public virtual void WriteReference(int word, object? value) => Memory.RequireNull(value);

    public virtual string? FieldName(int offset) => null;

    public override string? getMessage() => Jvm.As<Exception>(this).Message;

    public override JThrowable? getCause() => Jvm.As<Exception>(this).InnerException is { } inner ? Exceptions.Rethrow(inner) : null;
}
