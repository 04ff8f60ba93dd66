using System;
using Zoo;
using static System.Console;

WriteLine(new Bird());
WriteLine(new Puppy() + " " + Park.TwinOf(new Puppy()) + " " + ((Animal)new Dog()).Twin().Name);
WriteLine(Park.Introduce(new Puppy()) + ", " + Park.Introduce(new Keeper()));
WriteLine($"{Park.Stray().Legs} {Park.Stray().Speak(1)} {Park.Sign().Name} {Park.Sign().Greet()}");
WriteLine(Park.Employ(new Keeper()));
WriteLine(Park.Twice(value => value * 3)(2));
Action action = () => { };
WriteLine(Park.Same(action) == action ? "same" : "wrapped");
Park.Lengths()("three", out int length);
WriteLine(Park.Parse(int.TryParse) + " " + length + " " + Park.Parse(Park.Lengths()));
var herd = new CountedHerd();
Park.Grow(herd);
WriteLine(herd.Count + " " + herd[0].Name);

var park = new Park();
EventHandler<FedEventArgs> first = (sender, fed) => WriteLine("first " + fed.Amount);
park.Fed += first;
park.Fed += (sender, fed) => WriteLine("second " + (sender == park ? "park" : "other"));
park.Feed(1);
park.Fed -= first;
park.Feed(2);

var thrown = new NullReferenceException();
try { Park.Guard(() => throw thrown); }
catch (NullReferenceException error) { WriteLine(error == thrown ? "itself" : "another"); }

class Bird() : Animal("bird")
{
    public override int Legs => 2;

    protected override string Sound() => "tweet";
}

class Puppy : Dog
{
    public override string Speak(int times) => base.Speak(times + 1) + base.Sound();
}

class CountedHerd : Herd
{
    protected override void InsertItem(int index, Animal item)
    {
        WriteLine("inserting at " + index);
        base.InsertItem(index, item);
    }
}

class Keeper : IKeeper
{
    public string Name => "keeper";

    public void Feed(string[] bowls, ref int stock) => (bowls[0], stock) = ("full", stock - 1);
    public bool Equals(string left, string right) => string.Equals(left, right, StringComparison.OrdinalIgnoreCase);
    public int GetHashCode(string text) => text.Length;
    public void Dispose() => WriteLine("closed");
}
