namespace Cil2Jvm.Exports;

/// <summary>Arrays of several dimensions, which are arrays of arrays in Java, and those of a run-time type.</summary>
static class JavaArrays
{
    // ECMA-335 II.23.1.16.
    const int Boolean = 0x02, Int16 = 0x06, UInt16 = 0x07;

    /// <summary>The class of the elements of Java's array.</summary>
    public static JClass ComponentOf(object array) => Jvm.As<JObject>(array).getClass().getComponentType()!;

    /// <summary>The class of <c>T</c>, <c>T[]</c> and so on. Java's generic code has no arrays of primitives.</summary>
    public static JClass ComponentOver(ClrType variable, int depth) =>
        depth == 0 ? JavaClasses.Of(variable) : ComponentOver(variable, depth - 1).arrayType();

    public static object New(JClass component, int length) => JReflectedArray.newInstance(component, length);

    public static object? Get(object array, int index) =>
        array is JavaArray<object?> references ? references[index] : JReflectedArray.get(array, index);

    public static void Set(object array, int index, object? value)
    {
        if (array is JavaArray<object?> references)
        {
            references[index] = value;
        }
        else
        {
            JReflectedArray.set(array, index, value);
        }
    }

    public static object ToJava(JvmArray array, ClrType type) => IsShared(type)
        ? array.Data
        : CopyToJava(array, JavaClasses.OfElement(type.Element), new DynamicConversion(type.Element));

    public static object FromJava(object java, ClrType type)
    {
        if (!JavaClasses.Of(type).isInstance(java))
        {
            return java;
        }

        return IsShared(type)
            ? Arrays.NewVector(type, JReflectedArray.getLength(java), java)
            : CopyFromJava(java, type, new DynamicConversion(type.Element));
    }

    public static object CopyToJava(JvmArray array, JClass component, Conversion element)
    {
        var lengths = new JavaArray<int>(array.Rank);
        for (int dimension = 0; dimension < lengths.Length; dimension++)
        {
            lengths[dimension] = array.LowerBound(dimension) == 0
                ? array.LengthOf(dimension)
                : throw new NotSupportedException("Java has no arrays whose indices do not start at zero.");
        }

        object java = JReflectedArray.newInstance(component, lengths);
        Walk(array, java, element, Step.Write, 0, 0);
        return java;
    }

    public static object CopyFromJava(object java, ClrType type, Conversion element)
    {
        var lengths = new JavaArray<int>(type.Detail);
        object? row = java;
        for (int dimension = 0; dimension < lengths.Length && row != null; dimension++)
        {
            lengths[dimension] = JReflectedArray.getLength(row);
            row = lengths[dimension] > 0 ? Get(row, 0) : null;
        }

        JvmArray array = Arrays.NewRectangular(type, lengths);
        Walk(array, java, element, Step.Read, 0, 0);
        return array;
    }

    public static void WriteBack(JvmArray array, object java, Conversion element) =>
        Walk(array, java, element, Step.WriteChanged, 0, 0);

    public static void ReadBack(JvmArray array, object java, Conversion element) =>
        Walk(array, java, element, Step.ReadChanged, 0, 0);

    /// <summary>As in the compiler's <c>shared_array</c>.</summary>
    static bool IsShared(ClrType type) => type.Kind == TypeKind.Vector
        && type.Element is { Primitive: not (0 or Boolean or Int16 or UInt16) } element && !element.Has(Traits.Enum);

    /// <summary>Returns the position after the row's elements.</summary>
    static int Walk(JvmArray array, object? row, Conversion element, Step step, int dimension, int position)
    {
        int length = array.LengthOf(dimension);
        if (row == null || JReflectedArray.getLength(row) != length)
        {
            throw new ArgumentException("The rows of a .NET array of several dimensions must all have one length.");
        }

        for (int index = 0; index < length; index++)
        {
            if (dimension + 1 < array.Rank)
            {
                position = Walk(array, Get(row, index), element, step, dimension + 1, position);
            }
            else
            {
                Move(array, (long)array.Element.Shape.Size * position++, row, index, element, step);
            }
        }

        return position;
    }

    static void Move(JvmArray array, long offset, object row, int index, Conversion element, Step step)
    {
        ClrType type = array.Element;
        object? own = step == Step.Read ? null : Boxes.BoxAt(type, array.Data, offset);
        if (step is Step.WriteChanged or Step.ReadChanged && element.Matches(own, Get(row, index)))
        {
            return;
        }

        if (step is Step.Write or Step.WriteChanged)
        {
            Set(row, index, element.ToJava(own));
        }
        else if (element.FromJava(Get(row, index)) is var value && type.IsValueType)
        {
            Boxes.UnboxTo(array.Data, offset, value, type);
        }
        else
        {
            Casts.Cast(value, type);
            Memory.StoreReference(array.Data, offset, value);
        }
    }

    enum Step
    {
        Write,
        WriteChanged,
        Read,
        ReadChanged,
    }
}
