namespace Cil2Jvm.Exports;

/// <summary>Converts a value whose type is known only at run time: an <c>object</c>, or that of a generic parameter.</summary>
static class Objects
{
    public static object? ToJava(object? value) => value is ValueType ? BoxToJava(value) : value;

    /// <param name="wanted">Says whether an integer is signed. The caller checks the result against it.</param>
    public static object? FromJava(object? value, ClrType wanted) => value switch
    {
        null or string => value,
        Managed managed => value is ValueType ? managed.Copy() : value,
        _ => wanted.Kind == TypeKind.Foreign ? value : BoxFromJava(value, wanted.Boxed),
    };

    static object BoxToJava(object box) => box switch
    {
        int value => JInteger.valueOf(value),
        long value => JLong.valueOf(value),
        double value => JDouble.valueOf(value),
        bool value => JBoolean.valueOf(value),
        char value => JCharacter.valueOf(value),
        float value => JFloat.valueOf(value),
        byte value => JByte.valueOf((sbyte)value),
        sbyte value => JByte.valueOf(value),
        short value => JShort.valueOf(value),
        ushort value => JShort.valueOf((short)value),
        uint value => JInteger.valueOf((int)value),
        ulong value => JLong.valueOf((long)value),
        nint value => JLong.valueOf(value),
        nuint value => JLong.valueOf((long)value),
        decimal value => Crossings.DecimalToJava(value),
        Guid value => Crossings.GuidToJava(value),
        TimeSpan value => Crossings.TimeSpanToJava(value),
        DateOnly value => Crossings.DateOnlyToJava(value),
        TimeOnly value => Crossings.TimeOnlyToJava(value),
        DateTimeOffset value => Crossings.DateTimeOffsetToJava(value),
        Enum => Jvm.As<JConcurrentHashMap>(EnumMembers.Instance.get(Jvm.As<JObject>(box).getClass())).get(box) ?? box,
        _ => Jvm.As<Managed>(box).Copy(),
    };

    static object BoxFromJava(object java, ClrType wanted) => java switch
    {
        JInteger => wanted == Jvm.TypeOf<uint>() ? (object)(uint)Integer(java) : (int)Integer(java),
        JLong when wanted == Jvm.TypeOf<nint>() => (nint)Integer(java),
        JLong when wanted == Jvm.TypeOf<nuint>() => (nuint)Integer(java),
        JLong => wanted == Jvm.TypeOf<ulong>() ? (object)(ulong)Integer(java) : Integer(java),
        JDouble => Jvm.As<JNumber>(java).doubleValue(),
        JBoolean value => value.booleanValue(),
        JCharacter value => value.charValue(),
        JFloat => Jvm.As<JNumber>(java).floatValue(),
        JByte => wanted == Jvm.TypeOf<sbyte>() ? (object)(sbyte)Integer(java) : (byte)Integer(java),
        JShort => wanted == Jvm.TypeOf<ushort>() ? (object)(ushort)Integer(java) : (short)Integer(java),
        JBigDecimal value => Crossings.DecimalFromJava(value),
        JUuid value => Crossings.GuidFromJava(value),
        JDuration value => Crossings.TimeSpanFromJava(value),
        JLocalDate value => Crossings.DateOnlyFromJava(value),
        JLocalTime value => Crossings.TimeOnlyFromJava(value),
        JOffsetDateTime value => Crossings.DateTimeOffsetFromJava(value),
        _ => java,
    };

    static long Integer(object number) => Jvm.As<JNumber>(number).longValue();

    /// <summary>The constants of each enum's class, so that <c>==</c> works on its members.</summary>
    [Untyped]
    sealed class EnumMembers : JClassValue
    {
        public static readonly EnumMembers Instance = new();

        public override object computeValue(JClass key)
        {
            var members = new JConcurrentHashMap();
            JavaArray<JField> fields = key.getFields();
            for (int index = 0; index < fields.Length; index++)
            {
                if (fields[index].getType() == key && fields[index].get(null) is { } member)
                {
                    members.putIfAbsent(member, member);
                }
            }

            return members;
        }
    }
}
