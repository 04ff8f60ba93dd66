// System.Text.Json's reflection over constructors, polymorphism, and generic, immutable and dictionary collections.
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.Text.Json;
using System.Text.Json.Serialization;

enum Suit : byte { Clubs, [JsonStringEnumMemberName("red")] Hearts }

[JsonDerivedType(typeof(Circle), "circle"), JsonDerivedType(typeof(Box), "box")]
abstract record Shape;

record Circle(double Radius) : Shape;

record Box((int Width, int Height) Size, Suit? Mark = Suit.Hearts) : Shape;

readonly record struct Money(decimal Amount, string Currency);

class Ledger<T>
{
    public required Guid Id { get; init; }
    public ImmutableArray<T> Entries { get; set; }
    public ImmutableDictionary<string, short> Codes { get; set; }
    public IReadOnlyDictionary<Suit, DateOnly> Dates { get; set; }
    public Stack<TimeSpan> Waits { get; set; }
    public ConcurrentQueue<Half> Ratios { get; set; }
    public ISet<Uri> Links { get; set; }
    public KeyValuePair<long, T?[]> Pair { get; set; }
    public Memory<byte> Bytes { get; set; }
    public Shape[] Shapes { get; set; }
    [JsonInclude] internal Version Release;
    [JsonExtensionData] public Dictionary<string, JsonElement> Rest { get; set; }
}

static class Program
{
    static void Main()
    {
        var options = new JsonSerializerOptions { IncludeFields = true, Converters = { new JsonStringEnumConverter() } };
        var ledger = JsonSerializer.Deserialize<Ledger<Money>>("""
            {"Id":"00000000-0000-0000-0000-000000000001","Entries":[{"Amount":1.50,"Currency":"EUR"}],"Codes":{"a":-2},
             "Dates":{"red":"2020-02-29"},"Waits":["00:01:00"],"Ratios":[0.5],"Links":["urn:one"],"Bytes":"AQI=",
             "Pair":{"Key":7,"Value":[{"Amount":2}]},"Release":"1.2","Other":[1],
             "Shapes":[{"$type":"circle","Radius":2},{"$type":"box","Size":{"Item1":3,"Item2":4}}]}
            """, options);
        Console.WriteLine($"{ledger.Entries[0]} {ledger.Shapes[1]} {ledger.Release}");
        Console.WriteLine(JsonSerializer.Serialize(ledger, options));
        try
        {
            JsonSerializer.Deserialize<Ledger<int>>("{}");
        }
        catch (JsonException error)
        {
            Console.WriteLine(error.Message);
        }
    }
}
