using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Threading.Tasks;
using Acme.Rows;

Show("namespace:", typeof(Order).Namespace.ToLowerInvariant());
try { Order.ParseAll("x"); } catch (FormatException error) { Show("framework type:", error.Message); }

var order = new Order(2);
order.Total += Order.MAX_SIZE;
Show("method, field, constant:", Order.ParseAll("1,2"), order.Total, order.First, Days.Monday);
order.Name = "tea";
Show("property:", order.Name, order.IsOpen, order.HasItems, order.Closed);
order["tea"] = 3;
Show("indexer:", order["tea"]);

List<string> seen = [];
order.Changed += seen.Add;
order.Rename("first");
order.Changed -= seen.Add;
order.Rename("second");
Show("event:", string.Join(",", seen));
Show("operator:", ((new Money(7) + new Money(5) - new Money(2)) * 3 / 4).Cents);
Show("optional, params:", Calls.Pad("a"), Calls.Pad("a", 2), Calls.Pad("a", 3, '-'), Calls.Sum(1, 2));
int whole = 7;
Calls.Split(ref whole, out int half);
Show("ref, out:", whole, half);
Show("delegate:", Calls.Apply(word => word.Length, score => "score " + score, Console.WriteLine));
Show("interface, abstract, virtual:", Calls.Meet(new Greeter(), new Triangle()));

var flat = new Cache<string, int>(1) { ["a"] = 1 };
var nested = new Cache<long, List<int>>(1) { [2] = [flat["a"] + 1] };
Show("generic:", flat.Types, nested.Types, nested[2][0], Calls.Read<Order>("read").Name);
Show("enum:", Calls.Add(Days.Monday, 16), Calls.Add(Days.None, 64), Calls.Add(Days.None, 2) == Days.Tuesday);
var price = new Money(5);
order.Price = price;
price.Cents = 6;
Show("struct:", order.Price.Cents);
Show("primitive, object, T?:", Calls.Kinds("a", 1, 2, null), Calls.Box(1.5), Calls.Nothing() == null);

byte[] bytes = [1];
int[] numbers = [1, 2];
string[] words = ["a", "b"];
Order[] orders = [new(1), new(2)];
Calls.Reverse(numbers, words, orders);
Show("array:", Calls.Same(bytes) == bytes, numbers[0], words[0], orders[0]);
Show("value:", Calls.Half(2.50m), Calls.Parse(new Guid("10000000-0000-0000-0000-0000000000a1")),
    Calls.Square(BigInteger.One << 70), Calls.Between(new(1, 0), new(2, 30)).TotalMinutes,
    $"{Calls.Next(new(2024, 2, 28)):O}",
    $"{Calls.Later(DateTimeOffset.Parse("2024-01-01T23:00+02:00"), TimeSpan.FromHours(2)):yyyy-MM-ddTHH:mmzzz}");
DateTime next = Calls.Tomorrow(new DateTime(2024, 1, 1, 10, 0, 0, DateTimeKind.Utc));
Show("DateTime:", next.Kind, $"{next:s}Z", $"{next:yyyy-MM-ddTHH:mm}");

List<int> live = [], copied = [];
Dictionary<string, int> map = [];
HashSet<string> set = [];
Calls.Grow(live, copied, map, set);
order.Notes.Add("note");
Show("collection:", live[0], copied[0], map["three"], set.Contains("four"), Calls.Lengths(order.Notes).First(),
    Calls.IsNotesOf(order, order.Notes));
Show("task:", await Calls.TwiceAsync(new(Task.Run(() => 21))));
var output = new MemoryStream();
Calls.Copy(new MemoryStream([4, 5]), output);
Show("stream:", output.Length, Calls.Open().Length);
using (order = new Order(5))
{
    Show("IComparable:", new[] { order, new Order(3) }.Min());
}

Show("IDisposable:", order.Closed);
try { Calls.Fail(); } catch (Exception error) { Show("exception:", error.Message, error.InnerException.Message); }
try { Calls.Half(decimal.Parse(new string('1', 40))); } catch (OverflowException) { Show("too large:", "throws"); }

static void Show(params object[] values) =>
    Console.WriteLine(string.Join(" ", values.Select(value => value is bool flag ? flag ? "true" : "false" : value)));

class Greeter : IGreeter
{
    public string Greet(string name) => "hello " + name;
}

class Triangle : Shape
{
    public override int Sides => 3;

    public override string Describe() => base.Describe() + "!";
}
