// Benchmark: serialises objects with System.Text.Json, reads them back, and walks the document.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.Json;

record Line(string Sku, int Count, decimal Price);

class Order
{
    public Guid Id { get; set; }
    public string Customer { get; set; }
    public DateTime Placed { get; set; }
    public bool Paid { get; set; }
    public double Weight { get; set; }
    public List<Line> Lines { get; set; }
    public Dictionary<string, int> Tags { get; set; }
}

static class Program
{
    static readonly List<Order> Orders = Enumerable.Range(0, 1500).Select(i => new Order
    {
        Id = new Guid(i, 1, 2, new byte[8]),
        Customer = i % 9 == 0 ? $"Müller \"{i}\"" : $"Customer {i}",
        Placed = new DateTime(2024, 1, 1).AddMinutes(i * 977),
        Paid = i % 3 == 0,
        Weight = i * 0.125,
        Lines = Enumerable.Range(0, i % 5).Select(j => new Line($"SKU-{i + j}", j + 1, (i + j) * 0.35m)).ToList(),
        Tags = new() { ["rank"] = i, ["zone"] = i % 7 },
    }).ToList();

    static long Work()
    {
        string text = JsonSerializer.Serialize(Orders);
        long checksum = text.Length + JsonSerializer.Deserialize<List<Order>>(text).Sum(order => order.Lines.Count + order.Tags["zone"]);
        using JsonDocument document = JsonDocument.Parse(text);
        foreach (JsonElement order in document.RootElement.EnumerateArray())
        {
            checksum += order.GetProperty("Customer").GetString().Length + order.GetProperty("Tags").GetProperty("rank").GetInt32();
        }

        return checksum;
    }

    static void Main() => Timing.Measure(Work);
}
