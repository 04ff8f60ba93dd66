using System;

namespace Java.Clashes.Native;

public class Result
{
    public string Kind => "plain";
}

public class Result<T>
{
    public string Kind => "generic";
}

public class Number : IDisposable
{
    protected int Uses;

    public Number(long value) => Text = "long " + value;
    public Number(ulong value) => Text = "ulong " + value;

    public string Text { get; private set; }
    public int Size => 1;

    public int GetSize() => 2;
    public string Put(ulong value) => "ulong " + value;
    public string Put(long value) => "long " + value;
    public string Put(int[,] grid) => "rectangular";
    public string Put(int[][] grid) => "jagged";
    public string Show(Enum value) => "enum";
    public string Show(object value) => "object";
    public string Import(string @class, int final) => @class + final;
    public string Wait() => "waited";
    public string GetClass() => "own class";
    public void Close() => Text = "closed";
    public void Dispose() => Text = "disposed";
    public int Weight() => 1;
    public static int Parse(string text) => 1;
    public Func<int> Counter() => () => ++Uses;

    public class Part
    {
        public class Number
        {
            public string Name => "inner";
        }
    }
}

public interface IJudge<T>
{
    string Judge(T item);
}

public class Critic : IJudge<string>
{
    public string Judge(string item) => "text";
    public string Judge(object item) => "object";
}

public class Heavy() : Number(0)
{
    public new string Weight() => "heavy";
    public static new string Parse(string text) => text;
}
