using System;
using Shop.Core;
using static System.Console;

static void Show(params object[] values) =>
    WriteLine(string.Join(" ", Array.ConvertAll(values, it => it is bool truth ? truth ? "true" : "false" : it)));

Show(Module.State, Shelf.MaxSize, Shelf.Prefix, Shelf.Rate, Shelf.Usual, Shelf.Empty, Point.Origin);
Show(new Shelf("a"), new Shelf("b", 4), new Shelf("c", 5, 2m, Access.All, null));
var shelf = new Shelf("d") { IsOpen = true, Label = "e", [0] = "first" };
Shelf.Created = 4;
Show(shelf.Label, shelf.Size, shelf.IsOpen, shelf.HasItems, shelf.Closed, shelf[0], Shelf.Created);
Show(shelf.GetCorner(), shelf.Put(-1), shelf.Put(uint.MaxValue), shelf.Default(), shelf.Clone(),
    shelf.CompareTo(new Shelf("f", 1)));
Shelf wide = new WideShelf();
Show(wide.Default(), new WideShelf().Default());

var point = new Point(1, 2) { Visible = true };
shelf.Corner = point;
point.Move(5);
point.Y = 9;
Show(point, shelf.Corner, shelf.Corner.Visible, point.X, new Point(), -(point + 1) * 2, (long)point,
    point.Equals(point * 1));

Show(Shelf.Grant(Access.Read) == Access.All, Access.All == Access.Everything, Access.Read | Access.High, (Access)64,
    unchecked((sbyte)Access.High), Access.All.HasFlag(Access.Read));
Show(new Shelf.Tag().Shade == Shelf.Tag.Colour.Green);
string log = "log";
Show(Shelf.TryHalve(7, out int half, ref log, 8), half, log, Shelf.Sum(), Shelf.Sum(1, 2, 3));
int[] counts = [0];
Show(Shelf.Count("four", counts), counts[0]);
var swapped = Shelf.Swap(("text", 3));
Show(swapped.Low + 1, swapped.High);

try { Shelf.Divide(1, 0); } catch (DivideByZeroException error) { Show(error.Message); }
try { Shelf.Length(null); } catch (NullReferenceException error) { Show(error.Message); }
try { Shelf.Fail(); }
catch (InvalidOperationException error) { Show(error is ShopException, error.Message, error.InnerException.Message); }
var old = typeof(Shelf).GetMethod("Old");
Show(old.IsDefined(typeof(ObsoleteAttribute), false), old.GetParameters()[0].Name);
