// Calls that are bound at run time: invocation, delegates, expression trees and dynamic.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Reflection;
using System.Runtime.CompilerServices;

delegate ref int Locator(int[] items, int index);
delegate bool Parser<T>(string text, out T value);
delegate int Bump(ref Counter counter, int by);
delegate int Measure(ReadOnlySpan<char> text);

struct Counter(int start)
{
    public int Value = start;
    public int Add(int by) => Value += by;
    public static Counter operator +(Counter left, int right) => new(left.Value + right);
    public static implicit operator long(Counter counter) => counter.Value;
}

class Animal
{
    public event Action<string> Spoke;
    public virtual string Speak() => "...";
    public void Announce() => Spoke?.Invoke(Speak());
}

class Dog : Animal
{
    public int[] Scores = [1, 2];
    public override string Speak() => "woof";
}

abstract class Entity<TSelf> where TSelf : Entity<TSelf>
{
    public string Describe(TSelf other, int times = 2) => $"{typeof(TSelf).Name} x{times}";
}

class User : Entity<User>;

class Vault
{
    static int opened;
    long code;
    Vault(long code) => this.code = code;
    string Reveal<T>(T label) => $"{label} {code} {opened}";
}

static class Program
{
    [UnsafeAccessor(UnsafeAccessorKind.Constructor)] static extern Vault NewVault(long code);
    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "code")] static extern ref long Code(Vault vault);
    [UnsafeAccessor(UnsafeAccessorKind.StaticField)] static extern ref int opened(Vault vault);
    [UnsafeAccessor(UnsafeAccessorKind.Method)] static extern string Reveal<T>([UnsafeAccessorType("Vault")] object vault, T label);

    public static ref int At(int[] items, int index) => ref items[index];
    public static int Length(ReadOnlySpan<char> text) => text.Length;
    public static string Join(string separator, params object[] parts) => string.Join(separator, parts);
    public static double Half(double value) => value / 2;
    public static string Shout(string text) => text.ToUpperInvariant();
    public static void Swap<T>(ref T left, ref T right) => (left, right) = (right, left);

    static MethodInfo Own(string name) => typeof(Program).GetMethod(name);

    static void Main()
    {
        Invocation();
        Delegates();
        Trees();
        Dynamic();
    }

    static void Invocation()
    {
        Vault vault = NewVault(40);
        Code(vault) += 2;
        opened(null)++;
        Console.WriteLine(Reveal(vault, 1.5));
        object box = new Counter(1);
        typeof(Counter).GetMethod("Add").Invoke(box, [(byte)4]);
        Console.WriteLine($"box: {((Counter)box).Value} {((Counter)Activator.CreateInstance(typeof(Counter), 9)).Value}");
        Console.WriteLine($"widened: {Own("Half").Invoke(null, [-3])} {Own("Half").Invoke(null, ['A'])} {Own("Half").Invoke(null, [DayOfWeek.Friday])} {Own("Half").Invoke(null, [null])}");
        object[] pair = [1.5m, 2m];
        Own("Swap").MakeGenericMethod(typeof(decimal?)).Invoke(null, pair);
        Console.WriteLine($"swapped: {pair[0]} {pair[1]} {Own("At").Invoke(null, [new[] { 7, 8 }, 1])}");
        Console.WriteLine(typeof(Program).InvokeMember("Join", BindingFlags.InvokeMethod, null, null, ["-", 1, 2]));
        Console.WriteLine(typeof(Dog).InvokeMember("Scores", BindingFlags.GetField, null, new Dog(), [1]));
        Console.WriteLine(typeof(string).GetMethod("PadLeft", [typeof(int), typeof(char)]).Invoke("x", [3, '.']));
        Console.WriteLine($"created: {Activator.CreateInstance(typeof(string), 'z', 3)} {Activator.CreateInstance(typeof(Version), 1, 2)} {Activator.CreateInstance(typeof(int[]), 2)}");
        Console.WriteLine($"nullable: {typeof(int?).GetProperty("Value").GetValue(5)} {typeof(TimeSpan).GetField("Zero").GetValue(null)}");
        Console.WriteLine($"invoker: {MethodInvoker.Create(Own("Shout")).Invoke(null, "quiet")}");
    }

    static void Delegates()
    {
        int[] items = [1, 2];
        Own("At").CreateDelegate<Locator>()(items, 1) = 5;
        var counter = new Counter(2);
        typeof(Counter).GetMethod("Add").CreateDelegate<Bump>()(ref counter, 3);
        var parse = (Parser<int>)Delegate.CreateDelegate(typeof(Parser<int>), typeof(int), "TryParse");
        Console.WriteLine($"by reference: {items[1]} {counter.Value} {parse("42", out int parsed)} {parsed} {Own("Length").CreateDelegate<Measure>()("four")}");
        MethodInfo speak = typeof(Animal).GetMethod("Speak");
        Console.WriteLine($"open and closed: {speak.CreateDelegate<Func<Dog, object>>()(new Dog())} {Own("Shout").CreateDelegate<Func<string>>("hey")()}");
        Console.WriteLine($"mismatch: {Delegate.CreateDelegate(typeof(Func<int>), speak, false) == null}");
        Animal dog = new Dog();
        Func<string> bound = dog.Speak;
        Func<int, bool> contains = new List<int> { 1 }.Contains;
        Func<IEnumerable<string>, int> count = Enumerable.Count;
        Console.WriteLine($"methods: {bound.Method.DeclaringType} {contains.Method.DeclaringType} {count.Method} {contains.DynamicInvoke(1)}");
        EventInfo spoke = typeof(Dog).GetEvent("Spoke");
        Action<string> print = Console.WriteLine;
        spoke.AddEventHandler(dog, print);
        dog.Announce();
        spoke.RemoveEventHandler(dog, print);
        dog.Announce();
        Func<string, string> both = Own("Shout").CreateDelegate<Func<string, string>>() + (Func<string, string>)(text => text + "!");
        Console.WriteLine($"combined: {both("a")} {(both - Own("Shout").CreateDelegate<Func<string, string>>()).GetInvocationList().Length}");
    }

    static void Trees()
    {
        Expression<Func<int[,], DateTime, string>> grid = (cells, day) => $"{cells[1, 0]} {day.AddDays(1).Year} {new int[1, 2].Length}";
        Console.WriteLine(grid.Compile()(new[,] { { 1 }, { 2 } }, new DateTime(2020, 12, 31)));
        Expression<Func<decimal?, long>> lifted = price => (long)((price * 2) ?? 7) + new Counter(3);
        Console.WriteLine($"{lifted} {lifted.Compile()(null)} {lifted.Compile()(1.5m)}");
        Expression<Func<Dictionary<string, Dog>>> made = () => new Dictionary<string, Dog> { { "rex", new Dog { Scores = new[] { 9 } } } };
        Console.WriteLine(made.Compile()()["rex"].Scores[0]);
        ParameterExpression value = Expression.Parameter(typeof(Guid?));
        LambdaExpression untyped = Expression.Lambda(Expression.Property(value, "HasValue"), value);
        Console.WriteLine($"{untyped.Type} {untyped.Compile().DynamicInvoke(Guid.Empty)}");
        var groups = Enumerable.Range(1, 9).AsQueryable().GroupBy(n => n % 3).Select(g => new { g.Key, Sum = g.Sum(n => n * 0.5) }).OrderByDescending(g => g.Sum);
        Console.WriteLine($"{string.Join(" ", groups)} {groups.Count(g => g.Key > 0)}");
    }

    static void Dynamic()
    {
        dynamic user = new User(), counter = new Counter(4), text = "a,b", date = new DateTime(2020, 1, 2), table = new Dictionary<string, int>();
        long converted = counter + 1;
        table["n"] = 1;
        table["n"] += 2;
        Console.WriteLine($"{user.Describe(user)} {user.Describe(times: 3, other: null)} {converted} {table["n"]} {text.Split(',')[1]} {text[0]} {(date - date.AddHours(-5)).TotalMinutes}");
        Console.WriteLine($"{int.TryParse(text, out int number)} {number} {Math.Max(counter.Value, 2.5)} {Join("+", counter.Value, text)}");
        foreach (var entry in table)
        {
            Console.WriteLine($"{entry.Key}={entry.Value}");
        }
    }
}
