using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace Kinds;

public enum Level { Low, High }

public class Box<T>(T value)
{
    public T Value { get; set; } = value;

    public T[] Twice() => [Value, Value];
    public override string ToString() => typeof(T).ToString();
}

public class Rows() : Box<List<string>>(["row"]);

public interface ICounted
{
    int Count { get; }
}

public struct Pair<A, B>(A first, B second) : ICounted, IEnumerable<string>
{
    public A First = first;

    public B Second { get; set; } = second;
    public int Count => 2;

    public Pair<B, A> Swap() => new(Second, First);
    public Pair<A, C> With<C>(C second) => new(First, second);
    public static Pair<A, B> operator +(Pair<A, B> left, Pair<A, B> right) => new(left.First, right.Second);
    public IEnumerator<string> GetEnumerator() => new List<string> { $"{First}", $"{Second}" }.GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    public override string ToString() => $"{First}/{Second}";
}

public unsafe struct Digest
{
    fixed byte bytes[100];

    public byte this[int index] { get => bytes[index]; set => bytes[index] = value; }
}

public interface IStore<T>
{
    T Current { get; }

    T[] All();
    string Describe() => $"{typeof(T).Name} {Current} {All().Length}";
    R Map<R>(Func<T, R> map) => map(Current);
}

public class Numbers : IStore<int>
{
    public int Current => 4;

    public int[] All() => [4, 5];
}

public interface IFactory
{
    T Make<T>(string text);
}

public class Visitor
{
    public virtual string Visit<T>(T item) => "base " + typeof(T).Name;
}

public class LoudVisitor : Visitor
{
    public override string Visit<T>(T item) => "loud " + item;
}

public static class Uses
{
    public static Pair<int, string> Kept;

    public static Box<Dictionary<string, int[]>> Table() => new(new() { ["a"] = [1, 2] });
    public static Box<Func<int, Task<int>>> Later() => new(value => Task.FromResult(value + 1));
    public static Box<(int, string)> Tuple() => new((1, "one"));
    public static int Total(Box<List<int>> box) => box.Value.Sum();
    public static string NameOf<T>() => typeof(T).ToString();
    public static T[] Fill<T>(T value, int count) => Enumerable.Repeat(value, count).ToArray();
    public static ICounted Counted() => new Pair<long, Level>(1, Level.High);
    public static object Boxed() => new Pair<string, string>("x", "y");
    public static int Count(ICounted counted) => counted.Count;
    public static string Name(object value) => value.GetType().Name;
    public static Digest Bump(Digest digest) => digest with { };
    public static string Describe(IStore<int> store) => $"{store.Describe()} {store.All().Sum()} {store.Map(n => -n)}";
    public static IStore<string> Hidden() => new Words();
    public static string Make(IFactory factory) => $"{factory.Make<int>("41") + 1} {factory.Make<string>("text")}";
    public static IFactory Parser() => new Converter();
    public static string Tour(Visitor visitor) => visitor.Visit(1) + ", " + visitor.Visit("a");

    class Words : IStore<string>
    {
        public string Current => "word";

        public string[] All() => [Current];
    }

    class Converter : IFactory
    {
        public T Make<T>(string text) => (T)Convert.ChangeType(text, typeof(T));
    }
}
