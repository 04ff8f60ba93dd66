// Benchmark: creates objects, copies their properties and fields, calls methods and reads attributes, all by reflection.
using System;
using System.ComponentModel;
using System.Reflection;

[Description("a customer")]
class Customer
{
    public long Visits;

    [Description("full name")]
    public string Name { get; set; } = "none";

    public int Age { get; set; }

    public decimal Credit { get; set; }

    public int Score(int bonus, string label) => Age + bonus + label.Length;
}

static class Program
{
    static long Work()
    {
        var source = new Customer { Name = "Ada", Age = 36, Credit = 1.5m };
        long total = 0;
        for (int i = 0; i < 30_000; i++)
        {
            Type type = source.GetType();
            object copy = Activator.CreateInstance(type);
            foreach (PropertyInfo property in type.GetProperties())
            {
                property.SetValue(copy, property.GetValue(source));
            }

            FieldInfo visits = type.GetField("Visits");
            visits.SetValue(copy, (long)i);
            total += (long)visits.GetValue(copy) + (int)type.GetMethod("Score").Invoke(copy, [i, type.Name]);
            if (i % 16 == 0)
            {
                total += type.GetProperty("Name").GetCustomAttribute<DescriptionAttribute>().Description.Length;
            }
        }

        return total;
    }

    static void Main() => Timing.Measure(Work);
}
