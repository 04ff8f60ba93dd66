// Lifts a struct's own operators over null, in expression trees and through `dynamic`.
using System;
using System.Linq.Expressions;

record struct Metres(int Count)
{
    public static Metres operator +(Metres left, Metres right) => new(left.Count + right.Count);

    public static Metres operator -(Metres length) => new(-length.Count);
}

static class Program
{
    static void Main()
    {
        Expression<Func<Metres?, Metres?, Metres?>> sum = (left, right) => -(left + right);
        Console.WriteLine($"{sum.Compile()(new Metres(1), new Metres(2))} [{sum.Compile()(new Metres(1), null)}]");
        Expression<Func<DateTime?, TimeSpan?>> age = born => new DateTime(2000, 1, 3) - born;
        Console.WriteLine($"{age.Compile()(new DateTime(2000, 1, 1))} [{age.Compile()(null)}]");
        dynamic known = new Metres(4);
        Metres? unknown = null;
        Console.WriteLine(known + unknown == null);
    }
}
