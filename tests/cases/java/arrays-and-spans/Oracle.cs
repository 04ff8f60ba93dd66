using System;
using System.Collections.Generic;
using System.Linq;
using Grids;

int[,] turned = Grid.Transpose(new[,] { { 1, 2, 3 }, { 4, 5, 6 } });
Show(turned.GetLength(0), turned[2, 0], Grid.Transpose(new int[0, 0]).Length);
var cells = new string[2, 1];
decimal[,,] prices = { { { 1, 10 } } };
Grid.Mark(cells, prices);
Show(cells[1, 0], prices[0, 0, 0], prices[0, 0, 1]);

string[] words = ["b", "a"];
Grid.Sort(words);
Show(Grid.Trim(" a ").ToString(), Grid.Tail([1, 2])[0], words[0], Grid.Sum(1, 2), Grid.Skip("xyz".AsMemory()));
var bytes = new byte[2];
Show(Grid.Fill(bytes)[0].Length, bytes[1], Grid.Drain(new Ones()), Grid.Paint(row => row[1] = 8));

Show(Grid.Name(Suit.Clubs), Grid.Favourite() is Suit.Hearts, Grid.Compare("b", "a"), Grid.Compare(1, 2));
Show(Grid.Reversed(new long[] { 1, 2 }).GetValue(0), Grid.Reversed(Enum.GetValues<Suit>()).GetValue(0));
Grid.Run((Action)Grid.Both(() => Show("first"), () => Show("second")));

var map = (Dictionary<string, object>)Grid.Anything();
Show(((List<int>)map["list"])[1], ((string[])map["words"])[0], ((byte[])map["bytes"])[0]);
Show(Grid.Dump(map));
List<object> items = [1, 2.5, new int[2], new string[1], Enum.Parse<Suit>("Hearts")];
Show(Grid.Dump(new Dictionary<string, object> { ["key"] = items }));
Show(Grid.Same(items) == items);

static void Show(params object[] values) =>
    Console.WriteLine(string.Join(" ", values.Select(value => value is bool flag ? flag ? "true" : "false" : value)));

class Ones : Source
{
    public override int Read(Span<byte> buffer, ReadOnlySpan<char> name)
    {
        buffer[0] = 1;
        return buffer.Length + name.Length;
    }

    public override ReadOnlySpan<char> Title() => base.Title().ToString() + "s";
}
