namespace Cil2Jvm.Runtime;

/// <summary>The type tests that the JVM cannot make: generic types and arrays (ECMA-335 I.8.7).</summary>
static class Casts
{
    /// <summary>Each type remembers this many targets that it is assignable to, and as many that it is not.</summary>
    const int Remembered = 8;

    const int Covariant = 1;
    const int Contravariant = 2;

    public static bool IsInstance(object? value, ClrType type) =>
        value != null && (IsAssignable(Types.Of(value), type) || Jvm.IsBoundInstance(value, type));

    public static void Cast(object? value, ClrType type)
    {
        if (value != null && !IsAssignable(Types.Of(value), type) && !Jvm.IsBoundInstance(value, type))
        {
            throw CastFailure(value, type);
        }
    }

    public static Exception CastFailure(object value, ClrType type) => new InvalidCastException(
        "Unable to cast object of type '" + TypeNames.Display(Types.Of(value)) + "' to type '" + TypeNames.Display(type) + "'.");

    public static bool IsAssignable(ClrType from, ClrType to) =>
        from == to || from.Verdicts is { } verdicts && verdicts[to.Hash & Remembered - 1] == to || Decide(from, to);

    static bool Decide(ClrType from, ClrType to)
    {
        JavaArray<ClrType?> verdicts = from.Verdicts ??= new JavaArray<ClrType?>(2 * Remembered);
        int place = to.Hash & Remembered - 1;
        if (verdicts[Remembered + place] == to)
        {
            return false;
        }

        bool holds = Compute(from, to);
        verdicts[holds ? place : Remembered + place] = to;
        return holds;
    }

    [MethodImpl(NoInlining)]
    static bool Compute(ClrType from, ClrType to)
    {
        if (to.IsArray)
        {
            return from.Kind == to.Kind && from.Detail == to.Detail && AreElementsAssignable(from.Element, to.Element);
        }

        if (to == Jvm.TypeOf<object>())
        {
            return from.IsReference || from.IsValueType;
        }

        if (to.JavaClass is { } javaClass)
        {
            // Runtime types do not record which of Java's interfaces a string or a converted class has.
            return from.JavaClass == null ? javaClass.isInterface() : javaClass.isAssignableFrom(from.JavaClass);
        }

        if (to.IsInterface)
        {
            return Implements(from, to);
        }

        for (ClrType? ancestor = from; ancestor != null; ancestor = ancestor.Base)
        {
            if (IsVariantOf(ancestor, to))
            {
                return true;
            }
        }

        return to.Kind == TypeKind.Named && from == to.Boxed;
    }

    static bool Implements(ClrType from, ClrType to)
    {
        if (from.Kind == TypeKind.Vector && to.Kind == TypeKind.Named && to.Has(Traits.VectorInterface))
        {
            return AreElementsAssignable(from.Element, to.Element);
        }

        JavaArray<ClrType> interfaces = from.Interfaces;
        for (int index = 0; index < interfaces.Length; index++)
        {
            if (IsVariantOf(interfaces[index], to))
            {
                return true;
            }
        }

        // A Java class has no generic arguments at run time, so it implements every instantiation.
        return IsVariantOf(from, to) || from.JavaClass != null && to.Definition!.JvmName.Length > 0
            && JClass.forName(Jvm.As<JString>(to.Definition.JvmName).replace('/', '.')).isAssignableFrom(from.JavaClass);
    }

    static bool IsVariantOf(ClrType from, ClrType to)
    {
        bool fits = from.Kind == TypeKind.Named && to.Kind == TypeKind.Named && from.Detail == to.Detail;
        for (int index = 0; fits && index < from.Arguments.Length; index++)
        {
            ClrType given = from.Arguments[index], wanted = to.Arguments[index];
            fits = given == wanted || (to.Definition!.Parameters[index] & (Covariant | Contravariant)) switch
            {
                Covariant => given.IsReference && IsAssignable(given, wanted),
                Contravariant => wanted.IsReference && IsAssignable(wanted, given),
                _ => false,
            };
        }

        return fits || from == to;
    }

    public static bool AreElementsAssignable(ClrType from, ClrType to) =>
        from == to || (from.IsReference ? IsAssignable(from, to) : from.Primitive != 0 && Signed(from.Primitive) == Signed(to.Primitive));

    /// <summary>Among the integers' element types, each unsigned one is odd and follows its signed twin.</summary>
    static int Signed(int primitive) => primitive is >= 0x04 and <= 0x0B or >= 0x18 ? primitive & ~1 : primitive;
}
