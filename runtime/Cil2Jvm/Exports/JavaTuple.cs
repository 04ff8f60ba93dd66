namespace Cil2Jvm.Exports;

/// <summary>The superclass of the tuples that Java sees. Its items are Java's values.</summary>
[Untyped]
abstract class JavaTuple : JObject
{
    /// <summary>The box that it was made from, if that was an <c>object</c>.</summary>
    public Managed? Origin;

    JavaArray<object?> items = null!;

    public static void Fill(JavaTuple tuple, JavaArray<object?> items)
    {
        tuple.items = items;
        JVarHandle.releaseFence();
    }

    public static object? Item(JavaTuple tuple, int index) => tuple.items[index];

    public override bool Equals(object? other) => other is JavaTuple tuple && JArrays.equals(items, tuple.items);

    public override int GetHashCode() => JArrays.hashCode(items);

    public override string ToString() => "(" + JArrays.toString(items)[1..^1] + ")";
}
