namespace Cil2Jvm.Runtime;

/// <summary>
/// A C function's type, as the compiler spells it: the result, then the parameters. Each is V for void, the JVM's
/// letter for a number, or a struct's numbers in parentheses. Pointers are J. Every value travels as a <c>long</c>:
/// a real number as its bits, and a struct as its address.
/// </summary>
sealed class NativeSignature
{
    static readonly JConcurrentHashMap Known = new();

    /// <summary>The first letter of the result and of each parameter, and the size of each.</summary>
    readonly string kinds = "";
    readonly JavaArray<long> sizes;

    JMethodHandle? downcall;

    NativeSignature(string text)
    {
        var layouts = new JArrayList();
        sizes = new(text.Length);
        for (int at = 0; at < text.Length; at++)
        {
            int start = at;
            at = text[start] == '(' ? text.IndexOf(')', start) : start;
            object? layout = text[start] == '(' ? StructOf(text[(start + 1)..at]) : NumberOf(text[start]);
            sizes[kinds.Length] = layout == null ? 0 : Jvm.As<JLayout>(layout).byteSize();
            kinds += text[start];
            layouts.add(layout);
        }

        var parameters = new JavaArray<JLayout>(Count);
        for (int index = 0; index < Count; index++)
        {
            parameters[index] = Jvm.As<JLayout>(layouts.get(index + 1));
        }

        Descriptor = kinds[0] == 'V'
            ? JFunctionDescriptor.ofVoid(parameters)
            : JFunctionDescriptor.of(Jvm.As<JLayout>(layouts.get(0)), parameters);
    }

    public object Descriptor { get; }

    public int Count => kinds.Length - 1;

    public bool ReturnsStruct => kinds[0] == '(';

    public long ResultSize => sizes[0];

    /// <summary>Takes an array: the function, an arena for a struct, room for the error, then the arguments.</summary>
    public JMethodHandle Downcall => downcall ??= LinkDowncall();

    public static JClass ObjectArray => Jvm.As<JObject>(new JavaArray<object>(0)).getClass();

    public static NativeSignature Of(string text)
    {
        if (Known.get(text) == null)
        {
            Known.putIfAbsent(text, new NativeSignature(text));
        }

        return Jvm.As<NativeSignature>(Known.get(text));
    }

    /// <param name="position">Zero for the result.</param>
    public object? Box(int position, long value) => kinds[position] switch
    {
        'V' => null,
        'I' => (object)JInteger.valueOf((int)value),
        'F' => JFloat.valueOf(BitConverter.Int32BitsToSingle((int)value)),
        'D' => JDouble.valueOf(BitConverter.Int64BitsToDouble(value)),
        '(' => JSegment.ofAddress(value).reinterpret(sizes[position]),
        _ => JLong.valueOf(value),
    };

    public long Unbox(int position, object? value) => kinds[position] switch
    {
        'V' => 0,
        'F' => BitConverter.SingleToInt32Bits(Jvm.As<JNumber>(value).floatValue()),
        'D' => BitConverter.DoubleToInt64Bits(Jvm.As<JNumber>(value).doubleValue()),
        '(' => Jvm.As<JSegment>(value).address(),
        _ => Jvm.As<JNumber>(value).longValue(),
    };

    static object? NumberOf(char letter) => letter switch
    {
        'B' => (object)JValueLayout.JAVA_BYTE,
        'S' => JValueLayout.JAVA_SHORT,
        'I' => JValueLayout.JAVA_INT,
        'J' => JValueLayout.JAVA_LONG,
        'F' => JValueLayout.JAVA_FLOAT,
        'D' => JValueLayout.JAVA_DOUBLE,
        _ => null,
    };

    static object StructOf(string letters)
    {
        var members = new JavaArray<JLayout>(letters.Length);
        for (int index = 0; index < letters.Length; index++)
        {
            members[index] = Jvm.As<JLayout>(NumberOf(letters[index]));
        }

        return JLayout.structLayout(members);
    }

    JMethodHandle LinkDowncall()
    {
        var state = new JavaArray<string>(1) { [0] = NativeLibraries.IsWindows ? "GetLastError" : "errno" };
        var options = new JavaArray<JLinkerOption>(1) { [0] = JLinkerOption.captureCallState(state) };
        JMethodHandle handle = JLinker.nativeLinker().downcallHandle(Jvm.As<JFunctionDescriptor>(Descriptor), options);
        int count = handle.type().parameterCount();
        return handle.asType(JMethodType.genericMethodType(count)).asSpreader(ObjectArray, count);
    }
}
