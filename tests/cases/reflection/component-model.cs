// The framework's other users of reflection: type descriptors, validation, data tables and data contracts.
using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.ComponentModel.DataAnnotations;
using System.Data;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.Serialization;
using System.Text;

[DataContract(Namespace = "")]
public class Account
{
    [DataMember, Required, StringLength(3)] public string Name { get; set; }
    [DataMember, Range(1, 9), DefaultValue(typeof(decimal), "2.5")] public decimal Limit { get; set; }
    [DataMember] public Dictionary<int, DayOfWeek?> Days = new() { [1] = DayOfWeek.Monday };
    [DataMember] List<DateTime> visits = [new(2020, 1, 2)];
    public override string ToString() => $"{Name} {Limit} {Days[1]} {visits.Count}";
}

static class Program
{
    static void Main()
    {
        var account = new Account { Name = "long", Limit = 10 };
        var errors = new List<ValidationResult>();
        Validator.TryValidateObject(account, new ValidationContext(account), errors, validateAllProperties: true);
        Console.WriteLine(string.Join(" ", errors));

        PropertyDescriptor limit = TypeDescriptor.GetProperties(account)["Limit"];
        limit.ResetValue(account);
        Console.WriteLine($"{limit.GetValue(account)} {limit.Converter.GetType().Name} {TypeDescriptor.GetConverter(typeof(int?)).ConvertFrom("4")}");
        Console.WriteLine($"{TypeDescriptor.GetConverter(typeof(Guid)).ConvertFrom(new string('1', 32))} {TypeDescriptor.GetConverter(typeof(Uri)).ConvertFrom("urn:a")}");

        var table = new DataTable("t") { Columns = { { "n", typeof(int) }, { "price", typeof(decimal) }, { "total", typeof(decimal), "n * price" } } };
        table.Rows.Add(2, 1.5m);
        table.Rows.Add(3, 2m);
        Console.WriteLine($"{table.Compute("Sum(total)", "n > 1")} {table.Select("total > 4").Single().Field<int>("n")}");

        var (serializer, stream) = (new DataContractSerializer(typeof(Account)), new MemoryStream());
        serializer.WriteObject(stream, account);
        Console.WriteLine(Encoding.UTF8.GetString(stream.ToArray()));
        stream.Position = 0;
        Console.WriteLine(serializer.ReadObject(stream));

        NullabilityInfo nullability = new NullabilityInfoContext().Create(typeof(Account).GetField("Days"));
        Console.WriteLine($"{nullability.ReadState} {nullability.GenericTypeArguments[1].ReadState}");
        foreach (string name in "Abs Floor Sqrt".Split(' '))
        {
            Console.WriteLine(typeof(Math).GetMethod(name, [typeof(double)]).Invoke(null, [6.25]));
        }
    }
}
