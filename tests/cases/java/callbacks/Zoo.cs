using System;
using System.Collections.Generic;
using System.Collections.ObjectModel;

namespace Zoo;

public delegate bool Parser(string text, out int value);

public interface INamed
{
    string Name { get; }

    string Greet() => "I am " + Name;
}

public interface IKeeper : INamed, IDisposable, IEqualityComparer<string>
{
    void Feed(string[] bowls, ref int stock);
}

public abstract class Animal(string name) : INamed
{
    public string Name => name;
    public abstract int Legs { get; }
    public Guid Id { get; set; }

    public virtual string Speak(int times) => Sound() + times;
    public virtual Animal Twin() => this;
    protected virtual string Sound() => "...";
    public override string ToString() => $"{Name} on {Legs} legs says {Speak(2)}";
}

public class Dog() : Animal("dog")
{
    public override int Legs => 4;

    public override Dog Twin() => new();
    protected override string Sound() => "woof";
}

public class Herd : Collection<Animal>;

public class FedEventArgs(int amount) : EventArgs
{
    public int Amount => amount;
}

public class Park
{
    public event EventHandler<FedEventArgs> Fed;

    public void Feed(int amount) => Fed?.Invoke(this, new FedEventArgs(amount));

    public static Animal Stray() => new Snake();
    public static INamed Sign() => new Board();
    public static string Introduce(INamed named) => named.Greet() + (named is Dog ? " (a dog)" : "");
    public static string TwinOf(Animal animal) => animal.Twin().Name;
    public static Func<int, int> Twice(Func<int, int> step) => value => step(step(value));
    public static Action Same(Action action) => action;
    public static int Parse(Parser parser) => parser("12", out int value) ? value : -1;
    public static Parser Lengths() => (string text, out int value) => (value = text.Length) > 0;
    public static void Grow(Herd herd) => herd.Add(new Dog());

    public static string Employ(IKeeper keeper)
    {
        using (keeper)
        {
            string[] bowls = ["empty"];
            int stock = 5;
            keeper.Feed(bowls, ref stock);
            return $"{bowls[0]} {stock} {new HashSet<string>(["a", "A"], keeper).Count}";
        }
    }

    public static void Guard(Action action)
    {
        try
        {
            action();
        }
        catch (Exception)
        {
            Console.WriteLine("caught");
            throw;
        }
        finally
        {
            Console.WriteLine("finally");
        }
    }

    sealed class Snake() : Animal("snake")
    {
        public override int Legs => 0;

        public override string Speak(int times) => "hiss";
    }

    struct Board : INamed
    {
        string INamed.Name => "board";

        string INamed.Greet() => "welcome";
    }
}
