using System.Globalization;
using System.Reflection;

namespace Cil2Jvm.Runtime;

/// <summary>Converts between reflection's boxes and the values in a frame (<c>synthetic/invokers.rs</c>).</summary>
static class Frames
{
    /// <summary>The cell of a pointer to the start of some memory.</summary>
    public static object PointerTo(object memory) => new Blob(new JavaArray<long>(1), new JavaArray<object?>(1) { [0] = memory });

    /// <summary>What a method or a field of <paramref name="owner"/> takes for an object.</summary>
    public static object? Receiver(object? target, ClrType owner) =>
        owner.Has(Traits.Nullable) ? PointerTo(Boxes.UnboxAny(target, owner)!)
        : owner.IsValueType ? PointerTo(Boxes.ContentsOf(target!))
        : target;

    /// <summary>A box of the type, or null for its default, as a value. A by-reference type gets a new location.</summary>
    public static object? FromBox(object? box, ClrType type) =>
        type.Kind == TypeKind.ByRef
            ? PointerTo(NewLocation(box, type.Element))
            : box == null ? Cells.NewField(type) : Boxes.UnboxAny(box, type);

    /// <summary>Whether the argument can go into a frame as it is. A callee never changes a value that it is passed.</summary>
    public static bool IsReady(object? argument, ClrType type) => type.IsReference
        ? argument == null || argument is not Missing && Casts.IsInstance(argument, type)
        : argument is Managed box && box.Type == type && argument is not BufferBox;

    /// <summary>What an invoker gives, as a box. It has made one itself if it knew the type.</summary>
    public static object? ResultToBox(object? value, ClrType type, ClrType context) =>
        (value as Managed)?.Type == type && (type.Primitive != 0 || context.Arguments.Length == 0) ? value : ToBox(value, type);

    /// <summary>A value as a box. A pointer gives what it points to.</summary>
    public static object? ToBox(object? value, ClrType type) =>
        value == null || type.IsReference ? value
        : type.Kind == TypeKind.ByRef ? Boxes.BoxAt(type.Element, Memory.LoadReference(value, 0), Memory.LoadInt64(value, 0))
        : Boxes.Box(type, value);

    public static void StoreThrough(object? pointer, ClrType type, object? box) =>
        Cells.StoreValue(type, Memory.LoadReference(pointer, 0), Memory.LoadInt64(pointer, 0), FromBox(box, type));

    /// <summary>The argument as a box of the type, by the conversions that reflection allows.</summary>
    [MethodImpl(NoInlining)]
    public static object? Coerce(object? value, ClrType type, Binder? binder, CultureInfo? culture)
    {
        ClrType wanted = (type.Kind == TypeKind.ByRef ? type.Element : type).Boxed;
        if (wanted.Has(Traits.ByRefLike))
        {
            throw new NotSupportedException(SR.NotSupported_ByRefLike);
        }

        if (value == null || Casts.IsInstance(value, wanted))
        {
            return value;
        }

        if (type == wanted && Widen(value, wanted) is { } widened)
        {
            return widened;
        }

        return binder != null && binder != Type.DefaultBinder
            ? Coerce(binder.ChangeType(value, Types.Reflect(wanted), culture), type, null, null)
            : throw new ArgumentException(SR.Format(SR.Arg_ObjObjEx, value.GetType(), Types.Reflect(type)));
    }

    /// <summary>A box of a primitive or an enum.</summary>
    public static object BoxOfBits(ClrType type, long bits)
    {
        object box = Boxes.NewBox(type);
        Memory.Write(box, 0, type.Shape.Size, bits);
        return box;
    }

    static object NewLocation(object? box, ClrType type)
    {
        object location = Cells.NewCell(type);
        Cells.StoreValue(type, location, 0, FromBox(box, type));
        return location;
    }

    static object? Widen(object value, ClrType to)
    {
        ClrType from = Types.Of(value);
        if (from.Primitive == 0 || to.Primitive == 0 || !DefaultBinder.CanChangePrimitive(Underlying(from), Underlying(to)))
        {
            return null;
        }

        int spare = 64 - 8 * from.Shape.Size;
        long bits = Memory.Read(value, 0, from.Shape.Size) << spare;
        bool isSigned = (CorElementType)from.Primitive is CorElementType.ELEMENT_TYPE_I1 or CorElementType.ELEMENT_TYPE_I2
            or CorElementType.ELEMENT_TYPE_I4 or CorElementType.ELEMENT_TYPE_I8;
        bits = isSigned ? bits >> spare : bits >>> spare;
        return (CorElementType)to.Primitive switch
        {
            CorElementType.ELEMENT_TYPE_R4 => (object)(isSigned ? bits : (float)(ulong)bits),
            CorElementType.ELEMENT_TYPE_R8 => value is float single ? single : isSigned ? bits : (double)(ulong)bits,
            _ => BoxOfBits(to, bits),
        };
    }

    static Type Underlying(ClrType type) => Enum.InternalGetUnderlyingType(Jvm.As<RuntimeType>(Types.Reflect(type)));
}
