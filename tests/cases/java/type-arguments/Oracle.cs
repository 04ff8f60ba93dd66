using System;
using System.Collections.Generic;
using System.Linq;
using Kinds;

var list = new Box<List<int>>([1, 2]);
list.Value.Add(3);
Show(list, Uses.Total(list), new Rows().Value[0]);
Show(Uses.Table().Value["a"][1], await Uses.Later().Value(1), Uses.Tuple().Value.Item2);
Show(Uses.NameOf<Dictionary<string, HashSet<Level>>>());
Show(Uses.NameOf<Box<Pair<long, List<string>[]>>>());
Show(Uses.NameOf<int[][]>(), new Box<string[]>(["a"]).Value[0]);

Show(Uses.Fill(7, 2)[1], new Box<Level>(Level.High).Twice()[1] == Level.High, Uses.Fill(new Polite(), 3).Length,
    Uses.Fill<int[]>([5], 1)[0][0]);

var pair = new Pair<int, string>(1, "one");
Uses.Kept = pair;
pair.First = 2;
Show(pair, Uses.Kept, pair.Swap().First, pair.With(0.5), pair + Uses.Kept);
Show(string.Join("+", pair), pair.Equals(pair.Swap().Swap()), new Pair<long, Level>());
Show(Uses.Count(pair), Uses.Counted().Count, ((Pair<string, string>)Uses.Boxed()).Second, Uses.Name(pair));
Show(Uses.Bump(new Digest { [99] = 7 })[99]);

IStore<int> squares = new Squares(), numbers = new Numbers();
Show(Uses.Describe(squares), squares.Describe());
Show(numbers.Describe(), numbers.All()[1], new Numbers().Current);
Show(Uses.Hidden().Describe(), Uses.Hidden().All()[0], Uses.Hidden().Map(word => word.Length));
Show(Uses.Make(new Factory()), Uses.Parser().Make<long>("5") + 1);
Show(Uses.Tour(new Polite()), new LoudVisitor().Visit(Level.Low));

static void Show(params object[] values) =>
    Console.WriteLine(string.Join(" ", values.Select(value => value is bool flag ? flag ? "true" : "false" : value)));

class Squares : IStore<int>
{
    public int Current => 9;

    public int[] All() => [1, 4, 9];
}

class Factory : IFactory
{
    public T Make<T>(string text) => (T)(typeof(T) == typeof(int) ? int.Parse(text) : (object)(text + "!"));
}

class Polite : Visitor
{
    public override string Visit<T>(T item) => base.Visit(item) + " " + item;
}
