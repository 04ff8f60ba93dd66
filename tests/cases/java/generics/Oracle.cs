using Caching;
using static System.Console;

var cache = new Cache<string, int>(4);
WriteLine($"{cache.GetOrAdd("four", key => key.Length) + 1} {Tools.Use(cache)} {cache.Last} {cache}");
cache.TryGet("four", out int found);
WriteLine($"{found} {string.Join(",", cache.Keys)} {cache.Map(value => value * 1.5m)[1]} "
    + $"{Cache<long, Order>.Describe()}");

var sizes = new Cache<Level, Size>(1);
WriteLine(sizes.GetOrAdd(Level.High, level => new Size(level == Level.High ? 1 : 0, 2)) + " " + sizes);
var own = new Cache<Own, Own>(1);
WriteLine(own.GetOrAdd(new Own("key"), key => key).Name + " " + own.GetOrAdd(new Own("key"), key => null).Name);
WriteLine($"{Tools.Made().GetOrAdd(1, key => "one" + key)} {Tools.Use(new Lengths())} "
    + $"{Tools.Use(new Doubling())} {Tools.Later().Value}");
WriteLine($"{Tools.Create<Order>()} {Tools.Largest(1, 9, 4)} {Tools.Largest("a", "b")} "
    + $"{Tools.Read<double>("2.25") * 2}");
WriteLine($"{Tools.Third(new Counter(), 1)} {Tools.Third(new Repeater(), "x")} {Tools.FromZero(new Stepper())}");

record Own(string Name);

class Doubling() : Cache<string, int>(1)
{
    protected override int Store(int value) => base.Store(value) * 2;
}

class Repeater : ISource<string>
{
    public string Next(string previous) => previous + previous;
}

class Stepper : ISource<int>
{
    public int Next(int previous) => previous + 7;
}
