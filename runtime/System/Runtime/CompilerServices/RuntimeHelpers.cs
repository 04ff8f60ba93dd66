namespace Cil2Jvm.Overlay;

/// <summary>The originals read the CLR's object layout.</summary>
[Patch(typeof(RuntimeHelpers))]
static class RuntimeHelpersPatch
{
    public static int GetHashCode(object? value) => JSystem.identityHashCode(value);

    public static int TryGetHashCode(object? value) => JSystem.identityHashCode(value);

    public static new bool Equals(object? left, object? right) => left == right || left is ValueType && right != null && Types.Of(left) == Types.Of(right)
        && Cells.SizeOf(Types.Of(left)) is var size && Memory.Mismatch(Boxes.ContentsOf(left), 0, Boxes.ContentsOf(right), 0, size) == size
        && HaveSameReferences(Boxes.ContentsOf(left), Boxes.ContentsOf(right), size);

    public static object? GetObjectValue(object? value) =>
        value is ValueType && Types.Of(value).Primitive == 0 ? Boxes.BoxAt(Types.Of(value), Boxes.ContentsOf(value), 0) : value;

    public static ref byte GetRawData(object value) => ref Jvm.At<byte>(Boxes.ContentsOf(value), 0);

    public static ushort GetElementSize(Array array) => (ushort)Cells.SizeOf(JvmArray.Of(array).Element);

    public static bool ObjectHasComponentSize(object value) => value is string or Array;

    public static object? Box(ref byte target, RuntimeTypeHandle type) => Boxes.BoxAt(Types.Behind(type.m_type), Jvm.BaseOf(in target), Jvm.OffsetOf(in target));

    public static int SizeOf(RuntimeTypeHandle type) => (int)Cells.SizeOf(Types.Behind(type.m_type));

    public static bool EnumEquals<T>(T left, T right) where T : struct, Enum => left.Equals(right);

    public static int EnumCompareTo<T>(T left, T right) where T : struct, Enum => left.CompareTo(right);

    /// <summary>The JVM tells how much stack is left only by overflowing it.</summary>
    public static bool TryEnsureSufficientExecutionStack()
    {
        try
        {
            Programs.ProbeStack();
            return true;
        }
        catch (JVirtualMachineError)
        {
            return false;
        }
    }

    static bool HaveSameReferences(object left, object right, long size)
    {
        for (int word = 0; word < size / 8; word++)
        {
            if (Memory.ReadReference(left, word) != Memory.ReadReference(right, word))
            {
                return false;
            }
        }

        return true;
    }
}
