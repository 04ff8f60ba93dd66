using System.Reflection;

namespace Cil2Jvm.Overlay;

/// <summary>The originals read the CLR's array header.</summary>
[Patch(typeof(Array))]
static unsafe class ArrayPatch
{
    public static int get_Length(Array self) => JvmArray.Of(self).Length;

    public static nuint get_NativeLength(Array self) => (uint)self.Length;

    public static long get_LongLength(Array self) => self.Length;

    public static int get_Rank(Array self) => JvmArray.Of(self).Rank;

    public static int GetLength(Array self, int dimension) => JvmArray.Of(self).LengthOf(dimension);

    public static int GetLowerBound(Array self, int dimension) => JvmArray.Of(self).LowerBound(dimension);

    public static int GetUpperBound(Array self, int dimension) => self.GetLowerBound(dimension) + self.GetLength(dimension) - 1;

    public static CorElementType GetCorElementTypeOfElementType(Array self) => TypeObject.ElementTypeOf(JvmArray.Of(self).Element);

    public static bool IsValueOfElementType(Array self, object value) => Types.Of(value) == JvmArray.Of(self).Element;

    public static nint GetFlattenedIndex(Array self, int index) => Arrays.Step(JvmArray.Of(self), 0, 0, index);

    public static nint GetFlattenedIndex(Array self, ReadOnlySpan<int> indices)
    {
        int flat = 0;
        for (int dimension = 0; dimension < indices.Length; dimension++)
        {
            flat = Arrays.Step(JvmArray.Of(self), flat, dimension, indices[dimension]);
        }

        return flat;
    }

    public static object? InternalGetValue(Array self, nint index)
    {
        JvmArray array = JvmArray.Of(self);
        return array.Element.IsReference || array.Element.IsValueType
            ? Boxes.BoxAt(array.Element, array.Data, index * Cells.SizeOf(array.Element))
            : throw new NotSupportedException(SR.NotSupported_Type);
    }

    public static void InternalSetValue(Array self, object? value, nint index)
    {
        JvmArray array = JvmArray.Of(self);
        ClrType element = array.Element;
        long size = Cells.SizeOf(element), offset = index * size;
        if (value == null)
        {
            Memory.Clear(array.Data, offset, size);
        }
        else if (element.IsReference)
        {
            Memory.StoreReference(array.Data, offset, Casts.IsInstance(value, element) ? value : throw NotStorable());
        }
        else if (Types.Of(value) is var given && given == element.Boxed)
        {
            Boxes.UnboxTo(array.Data, offset, value, element);
        }
        else if (given.Primitive == 0 || element.Primitive == 0 || element.Has(Traits.Enum))
        {
            throw NotStorable();
        }
        else
        {
            Widen(array.Data, offset, CanWiden(given, element) ? element : throw new ArgumentException(SR.Arg_PrimWiden), value, 0, given);
        }
    }

    /// <summary>Runs a struct's own default constructor on each element.</summary>
    public static void Initialize(Array self)
    {
        JvmArray array = JvmArray.Of(self);
        ClrType element = array.Element;
        for (int index = 0; element.IsValueType && element.Has(Traits.DefaultConstructor) && index < array.Length; index++)
        {
            Boxes.UnboxTo(array.Data, index * Cells.SizeOf(element), Types.Construct(element), element);
        }
    }

    public static Array InternalCreate(RuntimeType elementType, int rank, int* lengths, int* lowerBounds)
    {
        if (rank > 32 || elementType.IsByRef || elementType.IsByRefLike || elementType == typeof(void) || elementType.ContainsGenericParameters)
        {
            throw rank > 32 ? new TypeLoadException("An array has at most 32 dimensions.") : new NotSupportedException(SR.NotSupported_Type);
        }

        var bounds = new JavaArray<int>(2 * rank);
        for (int dimension = 0; dimension < rank; dimension++)
        {
            bounds[2 * dimension] = lowerBounds == null ? 0 : lowerBounds[dimension];
            bounds[2 * dimension + 1] = lengths[dimension];
        }

        return Jvm.As<Array>(Arrays.NewRectangular(Types.Make(TypeKind.Array, rank, Types.Behind(elementType)), bounds));
    }

    public static Array InternalCreateFromArrayType(RuntimeType arrayType, int rank, int* lengths, int* lowerBounds) =>
        InternalCreate(Jvm.As<RuntimeType>(arrayType.GetElementType()), rank, lengths, lowerBounds);

    public static object Clone(Array self)
    {
        JvmArray array = JvmArray.Of(self), copy = Arrays.NewVector(array.Type, array.Length, null);
        copy.Bounds = array.Bounds;
        Memory.Move(copy.Data, 0, array.Data, 0, array.Length * Cells.SizeOf(array.Element));
        return copy;
    }

    public static void Clear(Array array)
    {
        ArgumentNullException.ThrowIfNull(array);
        Clear(array, array.GetLowerBound(0), array.Length);
    }

    public static void Clear(Array array, int index, int length)
    {
        ArgumentNullException.ThrowIfNull(array);
        long start = (long)index - array.GetLowerBound(0), size = Cells.SizeOf(JvmArray.Of(array).Element);
        if (start < 0 || length < 0 || start + length > array.Length)
        {
            throw new IndexOutOfRangeException();
        }

        Memory.Clear(JvmArray.Of(array).Data, start * size, length * size);
    }

    public static void Copy(Array sourceArray, Array destinationArray, int length) =>
        Copy(sourceArray, sourceArray?.GetLowerBound(0) ?? 0, destinationArray, destinationArray?.GetLowerBound(0) ?? 0, length);

    public static void Copy(Array? sourceArray, int sourceIndex, Array? destinationArray, int destinationIndex, int length)
    {
        JvmArray? source = Jvm.As<JvmArray?>(sourceArray), target = Jvm.As<JvmArray?>(destinationArray);
        if (source != null && source.Type == target?.Type && source.Type.Kind == TypeKind.Vector
            && (source.Element.IsReference || source.Element.Primitive != 0)
            && (sourceIndex | destinationIndex | length) >= 0 && length <= source.Length - sourceIndex && length <= target.Length - destinationIndex)
        {
            JSystem.arraycopy(source.Data, sourceIndex, target.Data, destinationIndex, length);
            return;
        }

        CopyImpl(sourceArray, sourceIndex, destinationArray, destinationIndex, length, false);
    }

    [MethodImpl(NoInlining)]
    public static void CopyImpl(Array? sourceArray, int sourceIndex, Array? destinationArray, int destinationIndex, int length, bool reliable)
    {
        ArgumentNullException.ThrowIfNull(sourceArray);
        ArgumentNullException.ThrowIfNull(destinationArray);
        JvmArray source = JvmArray.Of(sourceArray), target = JvmArray.Of(destinationArray);
        if (source.Rank != target.Rank)
        {
            throw new RankException(SR.Rank_MustMatch);
        }

        ArgumentOutOfRangeException.ThrowIfNegative(length);
        ArgumentOutOfRangeException.ThrowIfLessThan(sourceIndex, source.LowerBound(0));
        ArgumentOutOfRangeException.ThrowIfLessThan(destinationIndex, target.LowerBound(0));
        long from = (long)sourceIndex - source.LowerBound(0), to = (long)destinationIndex - target.LowerBound(0);
        if (from + length > source.Length || to + length > target.Length)
        {
            throw from + length > source.Length
                ? new ArgumentException(SR.Arg_LongerThanSrcArray, nameof(sourceArray))
                : new ArgumentException(SR.Arg_LongerThanDestArray, nameof(destinationArray));
        }

        if (Casts.AreElementsAssignable(source.Element, target.Element))
        {
            long size = Cells.SizeOf(source.Element);
            Memory.Move(target.Data, to * size, source.Data, from * size, length * size);
            return;
        }

        CopyConverting(reliable ? throw new ArrayTypeMismatchException(SR.ArrayTypeMismatch_ConstrainedCopy) : source, from, target, to, length);
    }

    static void CopyConverting(JvmArray source, long from, JvmArray target, long to, int length)
    {
        ClrType given = source.Element, wanted = target.Element;
        bool widens = given.Primitive != 0 && wanted.Primitive != 0;
        bool mayFit = Casts.IsAssignable(given, wanted) && wanted.IsReference || Casts.IsAssignable(wanted, given) && given.IsReference
            || given.IsReference && wanted.IsReference && (given.IsInterface || wanted.IsInterface);
        if (!(widens ? CanWiden(given, wanted) : mayFit))
        {
            throw new ArrayTypeMismatchException(SR.ArrayTypeMismatch_CantAssignType);
        }

        for (long index = 0; index < length; index++)
        {
            long read = (from + index) * Cells.SizeOf(given), written = (to + index) * Cells.SizeOf(wanted);
            if (widens)
            {
                Widen(target.Data, written, wanted, source.Data, read, given);
                continue;
            }

            object? value = Boxes.BoxAt(given, source.Data, read);
            if (value == null ? wanted.IsValueType && !wanted.Has(Traits.Nullable) : !Casts.IsInstance(value, wanted))
            {
                throw new InvalidCastException(SR.InvalidCast_DownCastArrayElement);
            }

            InternalSetValue(Jvm.As<Array>(target), value, (nint)(to + index));
        }
    }

    static bool CanWiden(ClrType from, ClrType to) =>
        from.Primitive == to.Primitive || RuntimeHelpers.CanPrimitiveWiden((CorElementType)from.Primitive, (CorElementType)to.Primitive);

    static void Widen(object target, long to, ClrType wanted, object source, long from, ClrType given)
    {
        if (given.Primitive == wanted.Primitive)
        {
            Memory.Move(target, to, source, from, Cells.SizeOf(given));
            return;
        }

        InvokeUtils.PrimitiveWiden(ref Jvm.At<byte>(source, from), ref Jvm.At<byte>(target, to), (CorElementType)given.Primitive, (CorElementType)wanted.Primitive);
    }

    static InvalidCastException NotStorable() => new(SR.InvalidCast_StoreArrayElement);
}
