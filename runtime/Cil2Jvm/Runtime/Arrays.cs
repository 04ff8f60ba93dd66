namespace Cil2Jvm.Runtime;

/// <summary>The class of every array.</summary>
[Extends(typeof(Array))]
sealed class JvmArray
{
    /// <summary>A JVM array or a <see cref="Blob"/>, as the element's <see cref="Shape"/> says.</summary>
    [SetOnce]
    public object Data = null!;

    [SetOnce]
    public int Length;

    /// <summary>Unless the array is a vector: the length and then the lower bound of each dimension.</summary>
    public JavaArray<int>? Bounds;

    public ClrType Type => Jvm.As<Managed>(this).Type;

    public ClrType Element => Type.Element;

    public int Rank => Bounds == null ? 1 : Bounds.Length / 2;

    public static JvmArray Of(Array array) => Jvm.As<JvmArray>(array);

    public int LengthOf(int dimension) => Bounds == null ? Vector(dimension, Length) : Bounds[2 * dimension];

    public int LowerBound(int dimension) => Bounds == null ? Vector(dimension, 0) : Bounds[2 * dimension + 1];

    static int Vector(int dimension, int answer) => dimension == 0 ? answer : throw new IndexOutOfRangeException(SR.IndexOutOfRange_ArrayRankIndex);
}

/// <summary>The array instructions that need more than the JVM's.</summary>
static class Arrays
{
    /// <param name="data">Null if the compiler has not made the memory.</param>
    public static JvmArray NewVector(ClrType type, int length, object? data)
    {
        JvmArray array = Jvm.New<JvmArray>(type);
        array.Length = length;
        array.Data = data ?? NewData(type, length);
        JVarHandle.releaseFence();
        return array;
    }

    /// <param name="given">The lengths, or a lower bound and a length for each dimension.</param>
    public static JvmArray NewRectangular(ClrType type, JavaArray<int> given)
    {
        bool hasLowerBounds = given.Length > type.Detail;
        var bounds = new JavaArray<int>(2 * type.Detail);
        long count = 1;
        for (int dimension = 0; dimension < type.Detail; dimension++)
        {
            int length = bounds[2 * dimension] = given[hasLowerBounds ? 2 * dimension + 1 : dimension];
            bounds[2 * dimension + 1] = hasLowerBounds ? given[2 * dimension] : 0;
            count = length < 0 ? throw new OverflowException() : Math.Min(count * length, uint.MaxValue);
        }

        bool isVector = type.Detail == 1 && bounds[1] == 0;
        int total = count <= int.MaxValue ? (int)count : throw new OutOfMemoryException("Array dimensions exceeded supported range.");
        JvmArray array = NewVector(isVector ? Types.Make(TypeKind.Vector, 1, type.Element) : type, total, null);
        array.Bounds = isVector ? null : bounds;
        return array;
    }

    public static int NarrowIndex(long index) => index == (int)index ? (int)index : -1;

    public static int NarrowLength(long length) => length is >= 0 and <= int.MaxValue ? (int)length : throw new OverflowException();

    // HotSpot treats this as it does an array's own check.
    public static void CheckIndex(int index, int length) => JObjects.checkIndex(index, length);

    /// <summary>Adds one more dimension to an index into the array's memory.</summary>
    public static int Step(JvmArray array, int outer, int dimension, int index)
    {
        int length = array.LengthOf(dimension);
        return outer * length + JObjects.checkIndex(index - array.LowerBound(dimension), length);
    }

    public static void CheckStore(JvmArray array, int index, object? value)
    {
        if (value != null && KindOf(value) != array.Type.FirstStored && array.Type != Jvm.TypeOf<object[]>())
        {
            CheckOtherStore(array, index, value, array.Element);
        }
    }

    public static void CheckExactElement(JvmArray array, ClrType element)
    {
        if (array.Element != element && element.IsReference)
        {
            throw new ArrayTypeMismatchException();
        }
    }

    static void CheckOtherStore(JvmArray array, int index, object value, ClrType element)
    {
        // Reflection keeps runtime types in arrays, and they have none of their own.
        if (value is not ClrType && !Casts.IsInstance(value, element) && element.IsReference)
        {
            CheckIndex(index, array.Length);
            throw new ArrayTypeMismatchException();
        }

        if (array.Type.FirstStored == null && value is not ManagedThrowable)
        {
            array.Type.FirstStored = KindOf(value);
        }
    }

    /// <summary>The same for two objects only if their types are, exceptions apart.</summary>
    static object KindOf(object value) => value is Managed managed ? managed.Type : Jvm.As<JObject>(value).getClass();

    static object NewData(ClrType type, int length) => Cells.NewStorage(type.Element.Shape, length >= 0 ? length : throw new OverflowException());
}
