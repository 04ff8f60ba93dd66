// Benchmark: matches, captures, replaces and splits in a log with interpreted regular expressions.
using System.Linq;
using System.Text.RegularExpressions;

static class Program
{
    static readonly string Log = string.Concat(Enumerable.Range(0, 3000).Select(i =>
        $"10.{i % 7}.{i * 3 % 256}.{i % 251} - user{i % 97}@example.org [2024-{i % 12 + 1:D2}-{i % 28 + 1:D2}] "
        + $"\"{(i % 5 == 0 ? "POST" : "GET")} /shop/item/{i * 31}?ref=Mail HTTP/1.1\" {(i % 11 == 0 ? 404 : 200)} {i * 17}\n"));

    static readonly Regex Request = new(@"^(?<ip>\d+(?:\.\d+){3}) .*?""(?<verb>GET|POST) (?<path>[^ ?]+)[^""]*"" (\d{3})", RegexOptions.Multiline);
    static readonly Regex Address = new(@"[\w.]+@\w+\.(?:org|com)");
    static readonly Regex Date = new(@"(\d{4})-(\d\d)-(\d\d)");
    static readonly Regex Word = new("mail|post", RegexOptions.IgnoreCase);

    static long Work()
    {
        long checksum = 0;
        foreach (Match match in Request.Matches(Log))
        {
            checksum = checksum * 31 + match.Groups["path"].Value.Length + match.Groups[1].ValueSpan[0];
        }

        return checksum + Address.Count(Log) + Date.Replace(Log, "$3/$2/$1").Length + Word.Split(Log).Length;
    }

    static void Main() => Timing.Measure(Work);
}
