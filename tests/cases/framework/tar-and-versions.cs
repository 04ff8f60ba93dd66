// Packs a folder into a tar archive and unpacks it, and reads an assembly's version from its file.
using System;
using System.Diagnostics;
using System.Formats.Tar;
using System.IO;
using System.Linq;
using System.Reflection;

[assembly: AssemblyFileVersion("3.1.4.1")]

static class Program
{
    static void Main()
    {
        Directory.CreateDirectory("in/deep");
        Directory.CreateDirectory("out");
        File.WriteAllText("in/deep/a.txt", "alpha");
        File.SetLastWriteTimeUtc("in/deep/a.txt", new DateTime(2020, 2, 29, 0, 0, 0, DateTimeKind.Utc));
        File.CreateSymbolicLink("in/link", "deep/a.txt");
        var archive = new MemoryStream();
        using (var writer = new TarWriter(archive, leaveOpen: true))
        {
            Array.ForEach(["deep", "deep/a.txt", "link"], name => writer.WriteEntry("in/" + name, name));
            writer.WriteEntry(new PaxTarEntry(TarEntryType.HardLink, "twin") { LinkName = "deep/a.txt" });
            Console.WriteLine(Failure(() => writer.WriteEntry("in/absent", "absent")));
        }

        var reader = new TarReader(new MemoryStream(archive.ToArray()));
        while (reader.GetNextEntry() is PosixTarEntry entry)
        {
            Console.WriteLine($"{entry.Name} {entry.EntryType} {entry.Length} {entry.LinkName} {entry.UserName == Environment.UserName}");
        }

        TarFile.ExtractToDirectory(new MemoryStream(archive.ToArray()), "out", overwriteFiles: false);
        Console.WriteLine($"{string.Join(' ', Directory.GetFiles("out").Order().Select(File.ReadAllText))} {File.GetLastWriteTimeUtc("out/deep/a.txt"):O}");

        string own = typeof(Program).Assembly.Location;
        Console.WriteLine($"{FileVersionInfo.GetVersionInfo(own).FileVersion} {AssemblyName.GetAssemblyName(own).Name}");
        Console.WriteLine(Failure(() => FileVersionInfo.GetVersionInfo("in")));
    }

    static string Failure(Action action)
    {
        try
        {
            action();
            return "no failure";
        }
        catch (IOException error)
        {
            return error.GetType().Name;
        }
    }
}
