// references: sdk:Spectre.Console.dll
// Renders tables, trees, charts, banners and markup with Spectre.Console, with ANSI colours, into a string.
using System;
using System.IO;
using Spectre.Console;

static class Program
{
    static void Main()
    {
        var text = new StringWriter();
        IAnsiConsole console = AnsiConsole.Create(new AnsiConsoleSettings
        {
            Ansi = AnsiSupport.Yes,
            ColorSystem = ColorSystemSupport.TrueColor,
            Interactive = InteractionSupport.No,
            Out = new AnsiConsoleOutput(text),
            Enrichment = new ProfileEnrichment { UseDefaultEnrichers = false },
        });
        (console.Profile.Width, console.Profile.Capabilities.Unicode) = (60, true);

        console.MarkupLine("[bold red on #102030]Alert[/] [[literal]] [underline link=https://example.org]here[/] :rocket:");
        var table = new Table().RoundedBorder().Title("Stock").AddColumns("Item", "Note").AddColumn(new TableColumn("Count").RightAligned());
        table.AddRow("ボルト", "a long note that has to wrap because the table is narrow", "1200").AddRow("[green]nut[/]", "", "7");
        console.Write(table);
        var tree = new Tree("root");
        tree.AddNode("first").AddNode(new Panel("boxed").Header("head").DoubleBorder());
        tree.AddNode("[dim]second[/]");
        console.Write(tree);
        console.Write(new BarChart().Width(40).AddItem("a", 12.5, Color.Yellow).AddItem("b", 54, Color.Green));
        console.Write(new BreakdownChart().Width(40).AddItem("x", 1, Color.Red).AddItem("y", 3, Color.Blue));
        console.Write(new Calendar(2024, 2).AddCalendarEvent(2024, 2, 29));
        console.Write(new Rule("[blue]end[/]").LeftJustified());
        console.Write(new FigletText("JVM").Centered());
        console.Write(new Columns(["one", "two", "three"]));
        Console.WriteLine(System.Text.RegularExpressions.Regex.Replace(text.ToString(), "id=\\d+", "id").Replace("\u001b", "^"));
        Console.WriteLine(Style.Parse("italic blue on grey23").ToMarkup() + " " + Color.Orange1.Blend(Color.Navy, 0.4f).ToHex());
        try
        {
            console.Markup("[oops]x[/]");
        }
        catch (InvalidOperationException error)
        {
            Console.WriteLine(error.Message);
        }
    }
}
