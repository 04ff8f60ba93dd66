// references: sdk:System.CommandLine.dll
// Parses command lines with System.CommandLine: typed options, errors, help, completions and asynchronous actions.
using System;
using System.CommandLine;
using System.IO;
using System.Linq;
using System.Threading.Tasks;

enum Level { Quiet, Normal, Loud }

static class Program
{
    static async Task<int> Main()
    {
        var count = new Option<int>("--count", "-c") { Description = "How many", DefaultValueFactory = _ => 3 };
        var level = new Option<Level?>("--level") { Description = "How much to say", Recursive = true };
        var weights = new Option<double[]>("--weight") { AllowMultipleArgumentsPerToken = true };
        var ids = new Option<System.Collections.Generic.List<Guid>>("--id");
        var wait = new Option<TimeSpan>("--wait");
        var file = new Argument<FileInfo>("file") { Description = "What to pack" };
        count.Validators.Add(result =>
        {
            if (result.GetValueOrDefault<int>() > 99) result.AddError("Too many.");
        });
        var pack = new Command("pack", "Packs a file") { count, weights, ids, wait, file };
        var root = new Command("tool", "Does things") { level, pack, new System.CommandLine.Help.HelpOption { Recursive = true } };
        pack.SetAction(async (parsed, token) =>
        {
            await Task.Delay(1, token);
            Console.WriteLine($"{parsed.GetValue(file).Name} x{parsed.GetValue(count)} {parsed.GetValue(level)} {parsed.GetValue(wait)}");
            Console.WriteLine($"[{string.Join(' ', parsed.GetValue(weights))}] [{string.Join(' ', parsed.GetValue(ids))}]");
            return 7;
        });

        var output = new InvocationConfiguration { Output = Console.Out, Error = Console.Out };
        foreach (string line in new[]
        {
            "pack a.txt",
            "pack \"b c.txt\" -c 5 --level loud --weight 1.5 2e3 --wait 00:01:30 --id 6f9619ff-8b86-d011-b42d-00c04fc964ff",
            "pack a.txt --count many",
            "pack a.txt -c 100 --level shrill",
            "pakc",
            "pack --help",
        })
        {
            Console.WriteLine("> " + line);
            Console.WriteLine(await root.Parse(line).InvokeAsync(output));
        }

        Console.WriteLine(string.Join(" ", root.Parse("pack --level ").GetCompletions().Select(item => item.Label)));
        Console.WriteLine(root.Parse("pack x -c 2"));
        return 0;
    }
}
