namespace Java;

// java.lang.foreign came with JDK 22. No field or signature of ours may mention it, or older JDKs could not load them.

[JavaClass("java/lang/foreign/Linker")]
interface JLinker
{
    static extern JLinker nativeLinker();
    JSymbolLookup defaultLookup();
    JMethodHandle downcallHandle(JFunctionDescriptor function, JavaArray<JLinkerOption> options);
    JSegment upcallStub(
        JMethodHandle target, JFunctionDescriptor function, JArena arena, JavaArray<JLinkerOption> how);
}

[JavaClass("java/lang/foreign/Linker$Option")]
interface JLinkerOption
{
    static extern JLinkerOption captureCallState(JavaArray<string> names);
    static extern JStructLayout captureStateLayout();
}

[JavaClass("java/lang/foreign/SymbolLookup")]
interface JSymbolLookup
{
    static extern JSymbolLookup libraryLookup(string name, JArena arena);
    JOptional find(string name);
}

[JavaClass("java/lang/foreign/Arena")]
interface JArena
{
    static extern JArena global();
    static extern JArena ofAuto();
    static extern JArena ofConfined();
    JSegment allocate(long size, long alignment);
    void close();
}

[JavaClass("java/lang/foreign/MemorySegment")]
interface JSegment
{
    static extern JSegment ofAddress(long address);
    static extern void copy(JSegment source, JValueLayout unit, long from, object target, int to, int count);
    long address();
    JSegment reinterpret(long size);
    sbyte get(JByteLayout layout, long offset);
    int get(JIntLayout layout, long offset);
    long get(JLongLayout layout, long offset);
    void set(JByteLayout layout, long offset, sbyte value);
    void set(JIntLayout layout, long offset, int value);
    void set(JLongLayout layout, long offset, long value);
}

[JavaClass("java/lang/foreign/FunctionDescriptor")]
interface JFunctionDescriptor
{
    static extern JFunctionDescriptor of(JLayout result, JavaArray<JLayout> parameters);
    static extern JFunctionDescriptor ofVoid(JavaArray<JLayout> parameters);
    JMethodType toMethodType();
}

[JavaClass("java/lang/foreign/MemoryLayout")]
interface JLayout
{
    static extern JStructLayout structLayout(JavaArray<JLayout> members);
    long byteSize();
}

[JavaClass("java/lang/foreign/StructLayout")]
interface JStructLayout : JLayout;

[JavaClass("java/lang/foreign/ValueLayout")]
interface JValueLayout : JLayout
{
    static extern JByteLayout JAVA_BYTE { get; }
    static extern JShortLayout JAVA_SHORT { get; }
    static extern JIntLayout JAVA_INT { get; }
    static extern JIntLayout JAVA_INT_UNALIGNED { get; }
    static extern JLongLayout JAVA_LONG { get; }
    static extern JLongLayout JAVA_LONG_UNALIGNED { get; }
    static extern JFloatLayout JAVA_FLOAT { get; }
    static extern JDoubleLayout JAVA_DOUBLE { get; }
}

[JavaClass("java/lang/foreign/ValueLayout$OfByte")]
interface JByteLayout : JValueLayout;

[JavaClass("java/lang/foreign/ValueLayout$OfShort")]
interface JShortLayout : JValueLayout;

[JavaClass("java/lang/foreign/ValueLayout$OfInt")]
interface JIntLayout : JValueLayout;

[JavaClass("java/lang/foreign/ValueLayout$OfLong")]
interface JLongLayout : JValueLayout;

[JavaClass("java/lang/foreign/ValueLayout$OfFloat")]
interface JFloatLayout : JValueLayout;

[JavaClass("java/lang/foreign/ValueLayout$OfDouble")]
interface JDoubleLayout : JValueLayout;

/// <summary><c>invoke</c> is signature-polymorphic, so each overload is a descriptor that Java accepts.</summary>
[JavaClass("java/lang/invoke/MethodHandle")]
sealed class JMethodHandle
{
    public extern JMethodHandle asCollector(JClass array, int count);
    public extern JMethodHandle asSpreader(JClass array, int count);
    public extern JMethodHandle asType(JMethodType type);
    public extern JMethodHandle bindTo(object first);
    public extern object? invoke(JavaArray<object?> arguments);
    public extern long invoke();
    public extern long invoke(long first, long second);
    public extern void invoke(long only);
    public extern JMethodType type();
}

[JavaClass("java/lang/invoke/MethodType")]
sealed class JMethodType
{
    public static extern JMethodType genericMethodType(int count);
    public extern int parameterCount();
}

partial class JMethodHandles
{
    public static extern JLookup publicLookup();
}

partial class JLookup
{
    public extern JMethodHandle findVirtual(JClass owner, string name, JMethodType type);
}

[JavaClass("java/util/function/UnaryOperator")]
interface JUnaryOperator
{
    object? apply(object? argument);
}

[JavaClass("java/util/TreeMap")]
sealed class JTreeMap
{
    public extern JTreeMap();
    public extern JEntry? floorEntry(object key);
    public extern object? put(object key, object value);
    public extern object? remove(object key);
}

partial class JRuntime
{
    public static extern JRuntimeVersion version();
}

[JavaClass("java/lang/Runtime$Version")]
sealed class JRuntimeVersion
{
    public extern int feature();
}
