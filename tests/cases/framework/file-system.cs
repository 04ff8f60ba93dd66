// Files, directories, links, metadata and sharing, with the exceptions and messages of each failure.
using System;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading.Tasks;

static class Program
{
    static string root;

    static void Show(string label, Func<object> action)
    {
        string text;
        try { text = action()?.ToString(); }
        catch (Exception error) { text = $"{error.GetType().Name} {error.HResult:X} {error.Message}"; }
        Console.WriteLine($"{label}: {text?.Replace(root, "~")}");
    }

    static void Try(string label, Action action) => Show(label, () => { action(); return "done"; });

    static string List(string pattern) =>
        string.Join(",", Directory.GetFileSystemEntries(".", pattern, SearchOption.AllDirectories).Order(StringComparer.Ordinal).Select(Uri.EscapeDataString));

    static void Failures()
    {
        Show("missing file", () => File.ReadAllText("none"));
        Show("missing folder", () => File.ReadAllText("none/file"));
        Show("file as folder", () => File.ReadAllText("a.txt/file"));
        Show("read folder", () => File.ReadAllText("one"));
        Try("write folder", () => File.WriteAllText("one", ""));
        Try("create twice", () => File.Open("a.txt", FileMode.CreateNew));
        Try("folder over file", () => Directory.CreateDirectory("a.txt"));
        Try("delete folder as file", () => File.Delete("one"));
        Try("delete file as folder", () => Directory.Delete("a.txt"));
        Try("delete full folder", () => Directory.Delete("one"));
        Try("delete missing", () => File.Delete("none"));
        Try("copy over", () => File.Copy("a.txt", "one/b.txt"));
        Try("copy onto itself", () => File.Copy("a.txt", "a.txt", true));
        Try("move over", () => File.Move("a.txt", "one/b.txt"));
        Try("move into itself", () => Directory.Move("one", "one/two/three"));
        Show("list missing", () => Directory.GetFiles("none"));
        Show("list file", () => Directory.GetFiles("a.txt"));
        Show("long name", () => File.ReadAllText(new string('x', 300)).Length);
        Show("exists", () => (File.Exists("a.txt/"), File.Exists("one"), Directory.Exists("one/"), Path.Exists("one/two"), File.Exists("")));
    }

    static void Sharing()
    {
        using (File.Open("a.txt", FileMode.Open, FileAccess.ReadWrite, FileShare.None))
        {
            Show("read while exclusive", () => File.ReadAllText("a.txt"));
        }
        using (File.OpenRead("a.txt"))
        {
            Show("read while shared", () => File.ReadAllText("a.txt"));
            Try("create while shared", () => File.Create("a.txt"));
        }
        using (var stream = new FileStream("gone", FileMode.OpenOrCreate, FileAccess.Read, FileShare.None, 1, FileOptions.DeleteOnClose))
        {
            Show("created for reading", () => (File.Exists("gone"), stream.Length, stream.CanSeek));
        }
        using var open = File.Create("unlinked");
        open.Lock(0, 5);
        open.Unlock(0, 5);
        File.Delete("unlinked");
        open.Write(new byte[7]);
        open.SetLength(12);
        open.Flush(flushToDisk: true);
        Show("after deletion", () => (File.Exists("gone"), open.Length, open.Position));
        open.Dispose();
        Try("closed", () => open.WriteByte(1));
    }

    static void Metadata()
    {
        var moment = new DateTime(2001, 2, 3, 4, 5, 6, 789, DateTimeKind.Utc);
        File.SetLastWriteTimeUtc("a.txt", moment);
        File.SetUnixFileMode("a.txt", UnixFileMode.UserRead | UnixFileMode.UserWrite | UnixFileMode.GroupExecute);
        File.Copy("a.txt", ".copy");
        Show("copy", () => (File.GetLastWriteTimeUtc(".copy") == moment, File.GetUnixFileMode(".copy"), File.GetAttributes(".copy")));
        File.SetAttributes(".copy", FileAttributes.ReadOnly);
        Show("read only", () => (new FileInfo(".copy").IsReadOnly, File.GetAttributes("one")));
        File.CreateSymbolicLink("link", "one/b.txt");
        File.CreateSymbolicLink("dangling", "n\u00f6ne");
        Show("links", () => (File.ReadAllText("link"), File.GetAttributes("link"), new FileInfo("dangling").LinkTarget == "n\u00f6ne", File.ResolveLinkTarget("link", true)));
        File.WriteAllText("new", "newer");
        File.Replace("new", "a.txt", "backup");
        Show("replaced", () => (File.ReadAllText("a.txt"), File.ReadAllText("backup"), File.Exists("new")));
        string temporary = Path.GetTempFileName();
        Show("temporary", () => (File.GetUnixFileMode(temporary), Path.GetExtension(temporary), File.GetUnixFileMode(root)));
        File.Delete(temporary);
    }

    static async Task Contents()
    {
        byte[] large = Enumerable.Range(0, 300_000).Select(index => (byte)(index % 253)).ToArray();
        await File.WriteAllBytesAsync("large", large);
        await using (FileStream source = File.OpenRead("large"), target = new("twin", FileMode.Append, FileAccess.Write, FileShare.None, 4096, true))
        {
            await source.CopyToAsync(target);
        }
        Console.WriteLine($"async: {(await File.ReadAllBytesAsync("twin")).SequenceEqual(large)}");
        using var handle = File.OpenHandle("large", access: FileAccess.ReadWrite);
        RandomAccess.Write(handle, [new byte[] { 1, 2 }, new byte[] { 3 }], 299_999);
        byte[] first = new byte[2], second = new byte[4];
        int[] numbers = new int[2];
        RandomAccess.Read(handle, System.Runtime.InteropServices.MemoryMarshal.AsBytes(numbers.AsSpan()), 1);
        Console.WriteLine($"scatter: {RandomAccess.Read(handle, [first, second], 299_998)} {Convert.ToHexString([.. first, .. second])} {numbers[1]:X}");
    }

    static async Task Main()
    {
        Directory.SetCurrentDirectory(Directory.CreateTempSubdirectory("case").FullName);
        root = Environment.CurrentDirectory;
        Directory.CreateDirectory("one/two");
        File.WriteAllText("a.txt", "alpha");
        File.WriteAllText("one/b.txt", "beta");
        Directory.CreateDirectory("caf\u00e9 100%");
        File.WriteAllLines("caf\u00e9 100%/\u65e5\U0001F600.txt", ["x"], Encoding.Unicode);
        Show("listing", () => List("*.txt"));
        Failures();
        Sharing();
        Metadata();
        await Contents();
        Directory.Move("one", "uno");
        Show("in the end", () => List("*"));
        Directory.SetCurrentDirectory("..");
        Directory.Delete(root, recursive: true);
        Show("removed", () => Directory.Exists(root));
    }
}
