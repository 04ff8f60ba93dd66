namespace Cil2Jvm.Overlay;

/// <summary>The original holds the address of the CLR's method table.</summary>
[Replace(typeof(TypedReference))]
readonly ref struct TypedLocation
{
    readonly ref byte location;
    readonly ClrType? type;

    TypedLocation(ref byte location, ClrType type)
    {
        this.location = ref location;
        this.type = type;
    }

    public bool IsNull => type == null;

    public static object? ToObject(TypedLocation value) =>
        value.type == null ? null : Cells.IsReference(value.type)
            ? Unsafe.As<byte, object?>(ref value.location)
            : Boxes.BoxAt(value.type, Jvm.BaseOf(in value.location), Jvm.OffsetOf(in value.location));

    public static Type? GetTargetType(TypedLocation value) => value.type == null ? null : Jvm.As<Type>(Types.Reflect(value.type));

    public static RuntimeTypeHandle TargetTypeToken(TypedLocation value) => new(Jvm.As<RuntimeType>(GetTargetType(value)));

    public static void SetTypedReference(TypedLocation target, object? value) => throw new NotSupportedException();

    public override int GetHashCode() => GetTargetType(this)?.GetHashCode() ?? 0;

    public override bool Equals(object? other) => throw new NotSupportedException(SR.NotSupported_NYI);

    /// <summary><c>mkrefany</c>.</summary>
    internal static TypedLocation Make(ref byte location, ClrType type) => new(ref location, type);

    /// <summary><c>refanyval</c>.</summary>
    internal static ref byte AddressIn(TypedLocation value, ClrType type) =>
        ref value.type == type ? ref value.location : ref Mismatch();

    static ref byte Mismatch() => throw new InvalidCastException();
}
