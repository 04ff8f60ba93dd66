namespace Cil2Jvm.Runtime;

/// <summary>What the default comparers do for a value type that can compare itself.</summary>
static class DefaultComparers
{
    [MethodImpl(AggressiveInlining)]
    public static bool Equals<T>(T left, T right) where T : IEquatable<T> => left.Equals(right);

    [MethodImpl(AggressiveInlining)]
    public static int GetHashCode<T>(T value) where T : notnull => value.GetHashCode();

    [MethodImpl(AggressiveInlining)]
    public static int Compare<T>(T left, T right) where T : IComparable<T> => left.CompareTo(right);
}
