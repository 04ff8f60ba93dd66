using System;

struct Point { public int X, Y; public override string ToString() => $"({X}, {Y})"; }

static class Program
{
    static string text = "text";

    static void Describe(TypedReference reference) =>
        Console.WriteLine($"{__reftype(reference)} {TypedReference.GetTargetType(reference)} {TypedReference.ToObject(reference)}");

    static void Reset<T>(TypedReference reference, T value) => __refvalue(reference, T) = value;

    static void Main()
    {
        int number = 3;
        var points = new Point[2];
        TypedReference reference = __makeref(number);
        __refvalue(reference, int) += 4;
        Reset(__makeref(points[1]), new Point { X = 1, Y = 2 });
        Reset(__makeref(text), "changed");
        Describe(reference);
        Describe(__makeref(points[1]));
        Describe(__makeref(text));
        try { Reset(reference, 1L); } catch (InvalidCastException) { Console.WriteLine("not a long"); }
        Console.WriteLine(number);
    }
}
