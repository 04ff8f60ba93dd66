using System.Collections.Generic;

namespace Cil2Jvm.Runtime;

/// <summary>The generic collection interfaces of a one-dimensional array, by the names of their methods.</summary>
static class VectorMethods
{
    public static IEnumerator<T> GetEnumerator<T>(T[] array) =>
        array.Length == 0 ? SZGenericArrayEnumerator<T>.Empty : new SZGenericArrayEnumerator<T>(array, array.Length);

    public static int get_Count<T>(T[] array) => array.Length;

    public static bool get_IsReadOnly<T>(T[] array) => true;

    public static T get_Item<T>(T[] array, int index) => array[Checked(index, array.Length)];

    public static void set_Item<T>(T[] array, int index, T value) => array[Checked(index, array.Length)] = value;

    public static void CopyTo<T>(T[] array, T[] target, int index) => Array.Copy(array, 0, target, index, array.Length);

    public static bool Contains<T>(T[] array, T value) => IndexOf(array, value) >= 0;

    public static int IndexOf<T>(T[] array, T value) => Array.IndexOf(array, value, 0, array.Length);

    public static void Add<T>(T[] array, T value) => throw FixedSize();

    public static void Insert<T>(T[] array, int index, T value) => throw FixedSize();

    public static bool Remove<T>(T[] array, T value) => throw FixedSize();

    public static void RemoveAt<T>(T[] array, int index) => throw FixedSize();

    public static void Clear<T>(T[] array) => throw new NotSupportedException(SR.NotSupported_ReadOnlyCollection);

    static int Checked(int index, int length) =>
        (uint)index < (uint)length ? index : throw new ArgumentOutOfRangeException(nameof(index), SR.ArgumentOutOfRange_IndexMustBeLess);

    static NotSupportedException FixedSize() => new(SR.NotSupported_FixedSizeCollection);
}
