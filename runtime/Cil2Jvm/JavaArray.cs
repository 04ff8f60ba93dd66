namespace Cil2Jvm;

/// <summary>A plain JVM array. Shared generic code cannot use it over a type parameter.</summary>
[JavaClass("[")]
public sealed class JavaArray<T>
{
    /// <summary>Creates an array of zeros or nulls.</summary>
    public extern JavaArray(int length);

    /// <summary>The number of elements.</summary>
    public extern int Length { get; }

    /// <summary>An element.</summary>
    public extern T this[int index] { get; set; }
}
