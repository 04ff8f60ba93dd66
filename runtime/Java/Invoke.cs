namespace Java;

/// <summary>The access methods are signature-polymorphic, so each overload here is a descriptor that Java accepts.</summary>
[JavaClass("java/lang/invoke/VarHandle")]
sealed class JVarHandle
{
    public static extern void acquireFence();
    public static extern void releaseFence();
    public static extern void fullFence();
    public extern sbyte compareAndExchange(object holder, sbyte expected, sbyte value);
    public extern char compareAndExchange(object holder, char expected, char value);
    public extern short compareAndExchange(object holder, short expected, short value);
    public extern sbyte compareAndExchange(JavaArray<sbyte> array, int index, sbyte expected, sbyte value);
    public extern char compareAndExchange(JavaArray<char> array, int index, char expected, char value);
    public extern int compareAndExchange(object holder, int expected, int value);
    public extern long compareAndExchange(object holder, long expected, long value);
    public extern object? compareAndExchange(object holder, object? expected, object? value);
    public extern int compareAndExchange(JavaArray<int> array, int index, int expected, int value);
    public extern long compareAndExchange(JavaArray<long> array, int index, long expected, long value);
    public extern object? compareAndExchange(JavaArray<object?> array, int index, object? expected, object? value);
    public extern JClass varType();
    public extern void set(JavaArray<sbyte> bytes, int offset, int value);
    public extern void set(JavaArray<sbyte> bytes, int offset, long value);

    [JavaName("get")]
    public extern int getInt(JavaArray<sbyte> bytes, int offset);

    [JavaName("get")]
    public extern long getLong(JavaArray<sbyte> bytes, int offset);
}

[JavaClass("java/lang/invoke/MethodHandles")]
static partial class JMethodHandles
{
    public static extern JLookup lookup();
    public static extern JVarHandle byteArrayViewVarHandle(JClass view, JByteOrder order);
    public static extern JVarHandle arrayElementVarHandle(JClass array);
}

[JavaClass("java/lang/invoke/MethodHandles$Lookup")]
sealed partial class JLookup
{
    public extern JVarHandle unreflectVarHandle(JField field);
}

[JavaClass("java/nio/ByteOrder")]
sealed class JByteOrder
{
    public static extern JByteOrder LITTLE_ENDIAN { get; }
}
