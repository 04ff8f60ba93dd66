namespace Cil2Jvm.Runtime;

/// <summary>Atomic operations through a pointer, on the field or element that it names.</summary>
/// <remarks>
/// Where the compiler can see the field, it replaces a call with the <c>VarHandle</c> method of the same name.
/// Where the JVM has no such location, as for a <c>long</c> that lies across two <c>int</c> elements, a lock makes the
/// operation atomic among those of its kind.
/// </remarks>
static class Atomics
{
    [MethodImpl(NoInlining)]
    public static int CompareAndExchange(object? memory, long offset, int expected, int value)
    {
        memory = memory is Blob blob ? blob.Bits : memory;
        if (memory is JavaArray<int> array && (offset & 3) == 0)
        {
            return Elements.Ints().compareAndExchange(array, (int)(offset >> 2), expected, value);
        }

        return FieldAt(memory, offset) is { } field && field.varType() == Elements.Ints().varType()
            ? field.compareAndExchange(memory!, expected, value)
            : (int)Emulate(memory, offset, 4, value, expected);
    }

    [MethodImpl(NoInlining)]
    public static long CompareAndExchange(object? memory, long offset, long expected, long value)
    {
        memory = memory is Blob blob ? blob.Bits : memory;
        if (memory is JavaArray<long> array && (offset & 7) == 0)
        {
            return Elements.Longs().compareAndExchange(array, (int)(offset >> 3), expected, value);
        }

        return FieldAt(memory, offset) is { } field && field.varType() == Elements.Longs().varType()
            ? field.compareAndExchange(memory!, expected, value)
            : Emulate(memory, offset, 8, value, expected);
    }

    [MethodImpl(NoInlining)]
    public static object? CompareAndExchange(object? memory, long offset, object? expected, object? value)
    {
        return (memory is Blob blob ? blob.References : memory) is JavaArray<object?> array
            ? Elements.References().compareAndExchange(array, (int)(offset >> 3), expected, value)
            : (FieldAt(memory, offset) ?? throw Memory.Outside()).compareAndExchange(memory!, expected, value);
    }

    [MethodImpl(NoInlining)]
    public static int GetAndSet(object? memory, long offset, int value)
    {
        for (int seen = Memory.LoadInt32(memory, offset), found; ; seen = found)
        {
            if ((found = CompareAndExchange(memory, offset, seen, value)) == seen)
            {
                return seen;
            }
        }
    }

    [MethodImpl(NoInlining)]
    public static long GetAndSet(object? memory, long offset, long value)
    {
        for (long seen = Memory.LoadInt64(memory, offset), found; ; seen = found)
        {
            if ((found = CompareAndExchange(memory, offset, seen, value)) == seen)
            {
                return seen;
            }
        }
    }

    [MethodImpl(NoInlining)]
    public static object? GetAndSet(object? memory, long offset, object? value)
    {
        for (object? seen = Memory.LoadReference(memory, offset), found; ; seen = found)
        {
            if ((found = CompareAndExchange(memory, offset, seen, value)) == seen)
            {
                return seen;
            }
        }
    }

    [MethodImpl(NoInlining)]
    public static int GetAndAdd(object? memory, long offset, int value)
    {
        for (int seen = Memory.LoadInt32(memory, offset), found; ; seen = found)
        {
            if ((found = CompareAndExchange(memory, offset, seen, seen + value)) == seen)
            {
                return seen;
            }
        }
    }

    [MethodImpl(NoInlining)]
    public static long GetAndAdd(object? memory, long offset, long value)
    {
        for (long seen = Memory.LoadInt64(memory, offset), found; ; seen = found)
        {
            if ((found = CompareAndExchange(memory, offset, seen, seen + value)) == seen)
            {
                return seen;
            }
        }
    }

    public static sbyte CompareAndExchangeByte(object? memory, long offset, sbyte expected, sbyte value)
    {
        memory = memory is Blob blob ? blob.Bits : memory;
        if (memory is JavaArray<sbyte> array)
        {
            return Elements.Bytes().compareAndExchange(array, (int)offset, expected, value);
        }

        return FieldAt(memory, offset) is { } field && field.varType() == Elements.Bytes().varType()
            ? field.compareAndExchange(memory!, expected, value)
            : (sbyte)Emulate(memory, offset, 1, value, expected);
    }

    public static char CompareAndExchangeChar(object? memory, long offset, char expected, char value)
    {
        memory = memory is Blob blob ? blob.Bits : memory;
        if (memory is JavaArray<char> array && (offset & 1) == 0)
        {
            return Elements.Chars().compareAndExchange(array, (int)(offset >> 1), expected, value);
        }

        return FieldAt(memory, offset) switch
        {
            { } field when field.varType() == Elements.Chars().varType() => field.compareAndExchange(memory!, expected, value),
            { } field when field.varType() == Elements.Shorts().varType() => (char)field.compareAndExchange(memory!, (short)expected, (short)value),
            _ => (char)Emulate(memory, offset, 2, (short)value, (short)expected),
        };
    }

    /// <summary>The values are sign-extended from <paramref name="size"/> bytes.</summary>
    static long Emulate(object? memory, long offset, int size, long value, long expected)
    {
        int unit = memory is JavaArray<long> ? 8 : memory is JavaArray<int> ? 4 : memory is JavaArray<char> ? 2 : 1;
        int inside = (int)offset & unit - 1;
        if (size >= unit || inside + size > unit)
        {
            return Locked(memory, offset, size, value, expected);
        }

        // A part of an element changes when the whole one is exchanged.
        long start = offset - inside, mask = -1L >>> 64 - 8 * size << 8 * inside;
        while (true)
        {
            long seen = Memory.Read(memory, start, unit), found = seen << 64 - 8 * (inside + size) >> 64 - 8 * size;
            long changed = seen & ~mask | value << 8 * inside & mask;
            if (found != expected || unit switch
                {
                    8 => CompareAndExchange(memory, start, seen, changed) == seen,
                    4 => CompareAndExchange(memory, start, (int)seen, (int)changed) == (int)seen,
                    _ => CompareAndExchangeChar(memory, start, (char)seen, (char)changed) == (char)seen,
                })
            {
                JVarHandle.fullFence();
                return found;
            }
        }
    }

    [MethodImpl(Synchronized)]
    static long Locked(object? memory, long offset, int size, long value, long expected)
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
        if (Jvm.CallsNativeCode() && memory == null)
        {
            return null;
        }

        JClass owner = Jvm.As<JObject>(memory).getClass();
        if ((memory is Managed managed ? managed.FieldName((int)offset) : (memory as ManagedThrowable)?.FieldName((int)offset)) is not { } name)
        {
            return null;
        }

        // Names are constants, so they compare by identity. A race here only loses an entry.
        int bucket = Jvm.As<JString>(name).hashCode() & Field.Buckets.Length - 1;
        for (Field? known = Field.Buckets[bucket]; known != null; known = known.Next)
        {
            if ((object)known.Name == name && known.Owner == owner)
            {
                return known.Handle;
            }
        }

        var added = new Field(owner, name, JMethodHandles.lookup().unreflectVarHandle(owner.getField(name)), Field.Buckets[bucket]);
        JVarHandle.releaseFence();
        return (Field.Buckets[bucket] = added).Handle;
    }

    static class Elements
    {
        [Constant]
        public static JVarHandle Bytes() => For(new JavaArray<sbyte>(0));

        [Constant]
        public static JVarHandle Chars() => For(new JavaArray<char>(0));

        [Constant]
        public static JVarHandle Shorts() => For(new JavaArray<short>(0));

        [Constant]
        public static JVarHandle Ints() => For(new JavaArray<int>(0));

        [Constant]
        public static JVarHandle Longs() => For(new JavaArray<long>(0));

        [Constant]
        public static JVarHandle References() => For(new JavaArray<object>(0));

        static JVarHandle For(object array) => JMethodHandles.arrayElementVarHandle(Jvm.As<JObject>(array).getClass());
    }

    [Untyped]
    sealed class Field(JClass owner, string name, JVarHandle handle, Field? next)
    {
        public static readonly JavaArray<Field?> Buckets = new(512);

        public readonly JClass Owner = owner;
        public readonly string Name = name;
        public readonly JVarHandle Handle = handle;
        public readonly Field? Next = next;
    }
}
