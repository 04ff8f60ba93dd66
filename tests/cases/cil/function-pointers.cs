using System;

interface INamed { static abstract string Name(int suffix); }
class Cat : INamed { public static string Name(int suffix) => "cat" + suffix; }
class Dog : INamed { public static string Name(int suffix) => "dog" + suffix; }
struct Grow<T> { public T Inner; public int Depth; }

static unsafe class Program
{
    static Func<int, string> Bind<T>() where T : INamed => T.Name;

    static delegate*<int, string> Address<T>() where T : INamed => &T.Name;

    static T Identity<T>(T value) => value;

    static T Apply<T>(delegate*<T, T> function, T value) => function(value);

    // The nesting outgrows specialisation, so the later rounds run universal code.
    static int Nest<T>(T value, int rounds, delegate*<int, int> step)
    {
        var wrapped = Apply(&Identity, new Grow<T> { Inner = value, Depth = rounds });
        return rounds == 0 ? 0 : Nest(wrapped, rounds - 1, step) + Through(wrapped, step, wrapped.Depth);
    }

    static TValue Through<TKey, TValue>(TKey key, delegate*<TValue, TValue> function, TValue value) => function(value);

    static int Square(int value) => value * value;

    static void Main()
    {
        Console.WriteLine(Bind<Cat>()(1) + Bind<Dog>()(2));
        Console.WriteLine(Address<Cat>()(3) + Address<Dog>()(4));
        Console.WriteLine(Nest((byte)1, 12, &Square));
    }
}
