namespace Cil2Jvm.Runtime;

/// <summary>The JVM array element that holds a type's bits.</summary>
enum Element
{
    None = -1,
    Byte,
    Char,
    Int,
    Long,
    Float,
    Double,
}

/// <summary>How values of one runtime type are laid out and created.</summary>
[Untyped]
sealed class Shape
{
    const int SequentialLayout = 0x8;

    public int Size = 8;
    public int Alignment = 8;
    public Element Bits = Element.None;
    public bool HasReferences;

    /// <summary>Whether the value lies in the fields of its box, rather than in a buffer.</summary>
    public bool IsFlat;

    public int Allocator = RecordReader.None;
    public int Constructor = RecordReader.None;
    public object? Prototype;

    /// <summary>The offsets of a generic struct's fields.</summary>
    JavaArray<int>? offsets;

    [MethodImpl(NoInlining)]
    public static Shape Of(ClrType type)
    {
        var shape = new Shape
        {
            HasReferences = type.IsReference || type.Kind == TypeKind.ByRef,
            Bits = type.IsReference ? Element.None : Element.Long,
        };
        bool isLaidOut = shape.ReadCompiled(type) || !type.IsValueType;
        if (!isLaidOut)
        {
            shape.LayOut(type);
        }

        JVarHandle.releaseFence();
        return shape;
    }

    public static int SizeOf(Element element) => element switch
    {
        Element.Byte => 1,
        Element.Char => 2,
        Element.Int or Element.Float => 4,
        _ => 8,
    };

    public static int OffsetOf(ClrType type, int field) => (type.Shape.offsets ??= new Shape().LayOut(type))[field];

    /// <summary>Takes the first compiled shape that fits, and tells whether that has a layout.</summary>
    bool ReadCompiled(ClrType type)
    {
        for (var reader = new RecordReader(type.Definition?.Shapes ?? ""); reader.HasMore;)
        {
            var pattern = new RecordReader(reader.Text());
            bool matches = true;
            for (int index = 0; matches && pattern.HasMore; index++)
            {
                matches = pattern.Matches(type.Arguments[index]);
            }

            int size = reader.Number(), alignment = reader.Number(), bits = reader.Optional();
            bool hasReferences = reader.Number() != 0, isFlat = reader.Number() != 0;
            int allocator = reader.Optional(), constructor = reader.Optional();
            // A class whose own shape cannot be created falls through to the universal one, which comes last.
            if (matches && (type.IsValueType || allocator != RecordReader.None))
            {
                (Size, Alignment, Bits, HasReferences, IsFlat) = (size, alignment, (Element)bits, hasReferences, isFlat);
                (Allocator, Constructor) = (allocator, constructor);
                return size > 0;
            }
        }

        return false;
    }

    /// <summary>The rules of the compiler's <c>layout.rs</c>, for a struct that it has not seen. Returns the offsets.</summary>
    JavaArray<int> LayOut(ClrType type)
    {
        var reader = new RecordReader(type.Definition!.Members);
        int packing = reader.Number(), repeats = reader.Number();
        var members = new JArrayList();
        HasReferences = false;
        while (reader.HasMore)
        {
            Shape member = reader.Type(type.Arguments).Shape;
            members.add(member);
            HasReferences |= member.HasReferences;
        }

        bool isSequential = (type.Definition.Flags & SequentialLayout) != 0 && !HasReferences;
        packing = packing == 0 || HasReferences ? 8 : packing;
        var placed = new JavaArray<int>(members.size());
        (Size, Alignment, IsFlat) = (0, 1, false);
        for (int group = 8; group > 0; group = isSequential ? 0 : group / 2)
        {
            for (int index = 0; index < placed.Length; index++)
            {
                Shape member = Jvm.As<Shape>(members.get(index));
                if (isSequential || member.Alignment == group)
                {
                    int aligned = Math.Min(member.Alignment, packing);
                    placed[index] = Size + aligned - 1 & -aligned;
                    Size = placed[index] + member.Size;
                    Alignment = Math.Max(Alignment, aligned);
                }
            }
        }

        Size = Math.Max(Size + Alignment - 1 & -Alignment, 1) * repeats;
        Bits = ElementOf(members, placed);
        return placed;
    }

    Element ElementOf(JArrayList members, JavaArray<int> placed)
    {
        Element widest = Element.None;
        bool isUniform = true;
        int starts = Size;
        for (int index = 0; index < placed.Length; index++)
        {
            Shape member = Jvm.As<Shape>(members.get(index));
            if (member.Bits != Element.None)
            {
                isUniform &= widest == Element.None || widest == member.Bits;
                widest = widest == Element.None || SizeOf(member.Bits) > SizeOf(widest) ? member.Bits : widest;
                starts |= placed[index] | (member.Size > SizeOf(member.Bits) ? SizeOf(member.Bits) : 0);
            }
        }

        if (widest == Element.None)
        {
            return HasReferences ? Element.None : Element.Byte;
        }

        int shift = JInteger.numberOfTrailingZeros(starts | SizeOf(widest));
        return isUniform && SizeOf(widest) == 1 << shift ? widest : (Element)shift;
    }
}
