using System;
using System.Linq;
using Java.Clashes.Native;

Show(new Result().Kind, new Result<string>().Kind);
var number = new Number(-1);
Show(number.Text, new Number(ulong.MaxValue).Text, number.Put(-1), number.Put(ulong.MaxValue));
Show(number.Size, number.GetSize(), number.Import("a", 1), number.Wait(), number.GetClass());
Show(number.Put(new int[0][]), number.Put(new int[0, 0]), number.Show((object)1), number.Show((Enum)null));
IJudge<string> judge = new Critic();
Show(judge.Judge("a"), new Critic().Judge((object)"a"));
number.Close();
Show(number.Text);
number.Dispose();
Show(number.Text, number.Counter()(), new Number.Part.Number().Name);
Show(((Number)new Heavy()).Weight(), new Heavy().Weight(), Number.Parse("a"), Heavy.Parse("a"));

static void Show(params object[] values) =>
    Console.WriteLine(string.Join(" ", values.Select(value => value is bool flag ? flag ? "true" : "false" : value)));
