namespace Cil2Jvm.Runtime;

/// <summary>A location that holds a reference.</summary>
struct ReferenceCell
{
    public object? Value;
}

/// <summary>A location that holds an unmanaged pointer, without making an address for it until one is asked for.</summary>
[Untyped]
sealed class PointerCell : Managed
{
    public object? Base;
    public long Offset;

    public override long ReadWord(int word) => word == 0 ? Pointers.Address(Base, Offset) : throw Memory.Outside();

    public override unsafe void WriteWord(int word, long bits, long mask)
    {
        ref byte target = ref *(byte*)Pointers.FromAddress(word == 0 && mask == -1 ? bits : ReadWord(word) & ~mask | bits & mask);
        (Base, Offset) = (Jvm.BaseOf(in target), Jvm.OffsetOf(in target));
    }
}

/// <summary>Memory for values that have both bits and references. Each plane is indexed by the same offsets.</summary>
[Untyped]
sealed class Blob(object bits, JavaArray<object?> references)
{
    [SetOnce]
    public readonly object Bits = bits;

    [SetOnce]
    public readonly JavaArray<object?> References = references;
}

/// <summary>Values of a type that is known only at run time. Such a value is a reference, or a cell that never changes.</summary>
static class Cells
{
    public static bool IsReference(ClrType type) => type.IsReference;

    public static bool HasReferences(ClrType type) => type.Shape.HasReferences;

    public static long SizeOf(ClrType type) => type.Shape.Size;

    public static long OffsetOf(ClrType type, int field) => Shape.OffsetOf(type, field);

    public static object NewBlob(object bits, JavaArray<object?> references) => new Blob(bits, references);

    /// <summary>A new location, of the class that specialised code would use.</summary>
    [MethodImpl(NoInlining)]
    public static object NewCell(ClrType type) => type.IsValueType && type.Shape.IsFlat ? Boxes.NewBox(type) : NewStorage(type.Shape, 1);

    /// <summary>The first value of a field whose type is a generic parameter.</summary>
    public static object? NewField(ClrType type) => type.IsReference ? null : NewCell(type);

    public static object? LoadValue(ClrType type, object? memory, long offset) =>
        type.IsReference ? Memory.LoadReference(memory, offset) : CopyToCell(type, memory, offset);

    static object CopyToCell(ClrType type, object? memory, long offset)
    {
        object cell = NewCell(type);
        Memory.MoveValue(cell, 0, memory, offset, type.Shape);
        return cell;
    }

    public static void StoreValue(ClrType type, object? memory, long offset, object? value)
    {
        if (type.IsReference)
        {
            Memory.StoreReference(memory, offset, value);
        }
        else
        {
            Memory.MoveValue(memory, offset, value, 0, type.Shape);
        }
    }

    /// <summary>Zeroed memory for <paramref name="count"/> values.</summary>
    public static object NewStorage(Shape shape, int count)
    {
        long size = (long)shape.Size * count;
        if (!shape.HasReferences)
        {
            return NewBits(shape.Bits, size);
        }

        var references = new JavaArray<object?>(Count(size, 8));
        return shape.Bits == Element.None ? references : new Blob(NewBits(shape.Bits, size), references);
    }

    public static object NewBits(Element element, long size)
    {
        int count = Count(size, Shape.SizeOf(element));
        return element switch
        {
            Element.Byte => new JavaArray<sbyte>(count),
            Element.Char => new JavaArray<char>(count),
            Element.Int => new JavaArray<int>(count),
            Element.Long => new JavaArray<long>(count),
            Element.Float => new JavaArray<float>(count),
            _ => new JavaArray<double>(count),
        };
    }

    static int Count(long size, int unit) => (size + unit - 1) / unit is var count and <= int.MaxValue ? (int)count : throw new OutOfMemoryException();
}
