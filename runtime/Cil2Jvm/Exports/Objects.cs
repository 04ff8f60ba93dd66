namespace Cil2Jvm.Exports;

/// <summary>Converts a value whose type is known only at run time: an <c>object</c>, or a <c>T</c>.</summary>
static class Objects
{
    public static object? ToJava(object? value, ClrType declared) => value switch
    {
        null or string => value,
        _ when declared.Kind == TypeKind.Foreign => value,
        _ when declared.IsArray => JavaArrays.ToJava(Jvm.As<JvmArray>(value), declared),
        _ when Recipes.Find(declared.Boxed) is { } recipe => recipe.ToJava(value, declared.Boxed),
        ValueType => BoxToJava(value),
        _ when HoldsContainers(declared) => Containers.ToJava(value),
        _ when HoldsDelegates(declared) && Types.Of(value) is var type =>
            Recipes.Find(type)?.ToJava(value, type) ?? value,
        _ => value,
    };

    /// <param name="wanted">Says whether an integer is signed. The caller checks the result against it.</param>
    public static object? FromJava(object? value, ClrType wanted) => value switch
    {
        null or string => value,
        _ when wanted.Kind == TypeKind.Foreign => value,
        _ when wanted.IsArray => JavaArrays.FromJava(value, wanted),
        _ when Recipes.Find(wanted.Boxed) is { } recipe => recipe.FromJava(value, wanted.Boxed),
        ValueType or StructView => Jvm.As<Managed>(StructView.BoxOf(value)).Copy(),
        JavaTuple { Origin: { } tuple } => tuple.Copy(),
        DelegateView view => DelegateView.DelegateOf(view),
        _ when HoldsDelegates(wanted) => Recipes.ToDelegate(value),
        _ when BoxFromJava(value, wanted.Boxed) is { } box => box,
        _ => HoldsContainers(wanted) ? Containers.FromJava(value) : value,
    };

    static bool HoldsContainers(ClrType type) =>
        Jvm.ExportsObjects() && (type == Jvm.TypeOf<object>() || type == Jvm.TypeOf<Array>());

    static bool HoldsDelegates(ClrType type) =>
        type == Jvm.TypeOf<Delegate>() || type == Jvm.TypeOf<MulticastDelegate>();

    /// <summary>A struct that could not come back from its Java form as the same type stays opaque.</summary>
    static object StructToJava(Managed box)
    {
        if (Recipes.Find(box.Type) is not { } recipe || recipe.Arity > 0 && recipe.IsOfJdk)
        {
            return box.Copy();
        }

        object java = recipe.ToJava(box, box.Type)!;
        (java as JavaTuple)?.Origin = box.Copy();
        return java;
    }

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
        Enum => Enums.Canonical(box),
        _ => StructToJava(Jvm.As<Managed>(box)),
    };

    static object? BoxFromJava(object java, ClrType wanted) => java switch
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
        JBigInteger when Recipes.Find(Jvm.As<JObject>(java).getClass(), 0) is { } recipe =>
            recipe.FromJava(java, recipe.Definition),
        _ => null,
    };

    static long Integer(object number) => Jvm.As<JNumber>(number).longValue();
}
