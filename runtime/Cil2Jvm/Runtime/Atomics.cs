namespace Cil2Jvm.Runtime;

/// <summary>Compare-and-exchange through a pointer, on the field or element that it names.</summary>
/// <remarks>
/// Where the JVM has no such location, as for a <c>long</c> that lies across two <c>int</c> elements, a lock makes the
/// operation atomic among those of its kind.
/// </remarks>
static class Atomics
{
    public static int CompareExchange(object? memory, long offset, int value, int expected)
    {
        memory = memory is Blob blob ? blob.Bits : memory;
        if (memory is JavaArray<int> array && (offset & 3) == 0)
        {
            return Elements.Ints.compareAndExchange(array, (int)(offset >> 2), expected, value);
        }

        return FieldAt(memory, offset) is { } field && field.varType() == Elements.Ints.varType()
            ? field.compareAndExchange(memory!, expected, value)
            : (int)Locked(memory, offset, 4, value, expected);
    }

    public static long CompareExchange(object? memory, long offset, long value, long expected)
    {
        memory = memory is Blob blob ? blob.Bits : memory;
        if (memory is JavaArray<long> array && (offset & 7) == 0)
        {
            return Elements.Longs.compareAndExchange(array, (int)(offset >> 3), expected, value);
        }

        return FieldAt(memory, offset) is { } field && field.varType() == Elements.Longs.varType()
            ? field.compareAndExchange(memory!, expected, value)
            : Locked(memory, offset, 8, value, expected);
    }

    public static object? CompareExchange(object? memory, long offset, object? value, object? expected)
    {
        return (memory is Blob blob ? blob.References : memory) is JavaArray<object?> array
            ? Elements.References.compareAndExchange(array, (int)(offset >> 3), expected, value)
            : (FieldAt(memory, offset) ?? throw Memory.Outside()).compareAndExchange(memory!, expected, value);
    }

    /// <summary>The values are sign-extended from <paramref name="size"/> bytes.</summary>
    [MethodImpl(Synchronized)]
    public static long Locked(object? memory, long offset, int size, long value, long expected)
    {
        long found = Memory.Read(memory, offset, size) << 64 - 8 * size >> 64 - 8 * size;
        if (found == expected)
        {
            Memory.Write(memory, offset, size, value);
        }

        return found;
    }

    static JVarHandle? FieldAt(object? memory, long offset)
    {
        JClass owner = Jvm.As<JObject>(memory).getClass();
        if ((memory is Managed managed ? managed.FieldName((int)offset) : (memory as ManagedThrowable)?.FieldName((int)offset)) is not { } name)
        {
            return null;
        }

        JConcurrentHashMap handles = Jvm.As<JConcurrentHashMap>(Fields.Instance.get(owner));
        if (handles.get(name) is not { } handle)
        {
            handles.put(name, handle = JMethodHandles.lookup().unreflectVarHandle(owner.getField(name)));
        }

        return Jvm.As<JVarHandle>(handle);
    }

    static class Elements
    {
        public static readonly JVarHandle Ints = For(new JavaArray<int>(0));
        public static readonly JVarHandle Longs = For(new JavaArray<long>(0));
        public static readonly JVarHandle References = For(new JavaArray<object>(0));

        static JVarHandle For(object array) => JMethodHandles.arrayElementVarHandle(Jvm.As<JObject>(array).getClass());
    }

    [Untyped]
    sealed class Fields : JClassValue
    {
        public static readonly Fields Instance = new();

        public override object computeValue(JClass key) => new JConcurrentHashMap();
    }
}
