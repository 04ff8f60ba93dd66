namespace Cil2Jvm.Runtime;

/// <summary>The base of the boxes whose value lies in a buffer.</summary>
[Extends(typeof(ValueType))]
abstract class BufferBox
{
    public object Contents = null!;
}

/// <summary>Boxing and unboxing for types that are known only at run time.</summary>
static class Boxes
{
    public static object NewBox(ClrType type) => Types.Blank(type);

    public static bool AreEqual(object? left, object? right) => left == null ? right == null : left.Equals(right);

    public static int HashOf(object? value) => value?.GetHashCode() ?? 0;

    /// <summary>The memory that holds a box's value, from offset zero.</summary>
    public static object ContentsOf(object box) => box is BufferBox buffer ? buffer.Contents : box;

    public static object? Box(ClrType type, object? value) => type.IsReference ? value : BoxAt(type, value, 0);

    [MethodImpl(NoInlining)]
    public static object? BoxAt(ClrType type, object? memory, long offset)
    {
        if (type.IsReference)
        {
            return Memory.LoadReference(memory, offset);
        }

        if (type.Has(Traits.Nullable))
        {
            bool hasValue = Memory.LoadInt8(memory, offset + Shape.OffsetOf(type, 0)) != 0;
            return hasValue ? BoxAt(type.Element, memory, offset + Shape.OffsetOf(type, 1)) : null;
        }

        object box = NewBox(type);
        Memory.MoveValue(ContentsOf(box), 0, memory, offset, type.Shape);
        return box;
    }

    /// <summary>After a method has run on a boxed copy of a struct. Primitives and nullables never change themselves.</summary>
    public static void CopyBack(ClrType type, object box, object? memory, long offset)
    {
        if (type.IsValueType && type.Primitive == 0 && !type.Has(Traits.Nullable))
        {
            Memory.MoveValue(memory, offset, ContentsOf(box), 0, type.Shape);
        }
    }

    public static object Unbox(object box, ClrType type)
    {
        ClrType actual = Types.Of(box);
        return actual == type || actual.Primitive != 0 && actual.Primitive == type.Primitive ? ContentsOf(box) : throw Casts.CastFailure(box, type);
    }

    public static object? UnboxAny(object? box, ClrType type)
    {
        if (type.IsReference)
        {
            Casts.Cast(box, type);
            return box;
        }

        // Nothing changes the box of a primitive.
        if (type.Primitive != 0 && (box as Managed)?.Type == type)
        {
            return box;
        }

        object cell = Cells.NewCell(type);
        UnboxTo(cell, 0, box, type);
        return cell;
    }

    /// <summary>Stores the value of a box in a location of a value type.</summary>
    [MethodImpl(NoInlining)]
    public static void UnboxTo(object? memory, long offset, object? box, ClrType type)
    {
        if (!type.Has(Traits.Nullable))
        {
            Memory.MoveValue(memory, offset, Unbox(box!, type), 0, type.Shape);
            return;
        }

        if (box != null && Types.Of(box) != type.Element)
        {
            throw Casts.CastFailure(box, type);
        }

        Memory.Clear(memory, offset, type.Shape.Size);
        if (box != null)
        {
            Memory.StoreInt8(memory, offset + Shape.OffsetOf(type, 0), 1);
            UnboxTo(memory, offset + Shape.OffsetOf(type, 1), box, type.Element);
        }
    }
}
