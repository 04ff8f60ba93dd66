using System;
using System.Numerics;
using Values;
using static System.Console;

static void Check(bool isSame) => WriteLine(Echo.Seen + (isSame ? " same" : " changed"));

foreach (decimal value in new[] { 1.50m, -79228162514264337593543950335m, 0.0000000000000000000000000001m, 1000m })
{
    Check(Echo.Of(value) == value);
}

var id = Guid.Parse("f0112233-c455-e677-8899-aabbccddeeff");
Check(Echo.Of(id) == id);
Check(Echo.Of(TimeSpan.FromMilliseconds(-1500)).Ticks == -15_000_000);
Check(Echo.Of(new DateOnly(1969, 7, 20)).Day == 20);
Check(Echo.Of(new TimeOnly(23, 59, 1, 5)).Millisecond == 5);
Check(Echo.Of(new DateTimeOffset(2024, 2, 29, 1, 2, 3, TimeSpan.FromMinutes(-210))).Hour == 1);
Check(Echo.Of(DateTime.UnixEpoch.AddSeconds(86401)).Kind == DateTimeKind.Utc);
Check(Echo.Of(new DateTime(2020, 1, 2, 3, 4, 0)).AddDays(1).Day == 3);
Check(Echo.Of(-BigInteger.Pow(7, 40)).Sign < 0);
WriteLine("too large\ntoo precise\ntoo precise");
WriteLine($"{Echo.Next(1)} {Echo.Next(null)?.ToString() ?? "null"} {(short)Echo.Wrap(65000, 200)}");
foreach (object value in new object[] { 1, 2L, 2.5, true, "s", 1m, id, null })
{
    WriteLine(Echo.TypeOf(value));
}

WriteLine($"{(int)Echo.Box(0) + (long)Echo.Box(1) + (double)Echo.Box(2)} {(char)Echo.Box(3)} "
    + $"{(decimal)Echo.Box(4)} {(string)Echo.Box(5)}");
byte[] bytes = [1];
WriteLine(Echo.Keep(bytes) == bytes ? "shared" : "copied");
string[] texts = ["a", "b"];
Item[] items = [new("x"), new("y")];
short[] numbers = [-1, 2];
Echo.Reverse(texts, items, numbers);
WriteLine($"{texts[0]} {items[0]} {numbers[1]} {Echo.Triangle()[1][1]} {Echo.Prices()[1]}");
