// The ways in which the core library fills a new string in place, the text routines that go to the JDK, and the
// default comparers that the compiler calls directly.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;

[Flags]
enum Style : sbyte { Plain, Bold, Wide, Last = -128 }

enum Big : ulong { Low = 1, High = ulong.MaxValue }

static class Program
{
    static void Show(params object[] values) => Console.WriteLine(string.Join("|", values.Select(Escape)));

    static string Escape(object value) => string.Concat($"{value}".Select(c => c is < ' ' or > '~' ? $"\\u{(int)c:x4}" : $"{c}"));

    static string Try(Func<object> action)
    {
        try
        {
            return $"{action()}";
        }
        catch (Exception error)
        {
            return error.GetType().Name + " " + error.Message;
        }
    }

    static unsafe void Main()
    {
        string a = "alpha", b = "βeta";
        Show(a + b + a, a + b + a + b, string.Concat(new[] { a, null, b, a, b }), string.Concat(a.AsSpan(1), b, a, b), string.Concat(1, 2.5, a));
        Show(string.Join(", ", a, b), string.Join('-', new[] { a, null, b }), string.Join("", new List<string> { a, b }), string.Join(a, 1, 2));
        Show(a.Insert(2, b), a.Remove(1, 2), a.PadLeft(8, '.'), b.PadRight(6), new string('x', 3), new string(a.ToCharArray(), 1, 3));
        Show(a.Replace('a', 'é'), a.Replace("a", "<>"), a.Replace("a", null), a.Replace("A", "_", StringComparison.OrdinalIgnoreCase), Try(() => a.Replace("", "x")));
        Show(a.ToUpperInvariant(), b.ToUpperInvariant(), "ÀB".ToLowerInvariant(), "a\r\nb\n".ReplaceLineEndings("/"), 'c'.ToString(), char.ConvertFromUtf32(0x1F600));
        Show(string.Create(4, a, (span, source) => source.AsSpan(1).CopyTo(span)), new Rune(0x10437).ToString(), Path.Join(a, b, "c"), Path.ChangeExtension(a, "cs"));
        Show(-12345, 4000000000u, long.MinValue, ulong.MaxValue, Int128.MinValue, UInt128.MaxValue, 255.ToString("X4"), (-5L).ToString("D5"), 5.ToString("B8"));
        Show(Convert.ToString(-255, 16), Convert.ToString(77L, 2), Convert.ToBase64String([1, 2, 3, 4]), Convert.ToHexString([171, 1]), BitConverter.ToString([171, 1]));
        Show(Convert.ToBase64String(new byte[60], Base64FormattingOptions.InsertLineBreaks), Convert.ToHexStringLower([171]), new Version(1, 2, 3), 1.5m, 0.1f);
        var when = new DateTime(2024, 2, 29, 13, 4, 5, DateTimeKind.Utc);
        Show(new Guid(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11).ToString("B"), when.ToString("O"), when.ToString("R"), when.ToString("s"), when.ToString("u"), when.TimeOfDay);
        Show(DateOnly.FromDateTime(when).ToString("O"), TimeOnly.FromDateTime(when).ToString("R"), when.ToString(CultureInfo.InvariantCulture));
        Show(Style.Bold | Style.Wide, Style.Last | Style.Bold, (Style)4, (Style)(-3), Style.Last.ToString("X"), Style.Last.ToString("D"), Big.High, (Big)2, Big.High.ToString("D"));
        Show($"{(object)Style.Wide:F} {(object)Style.Last,6:x} {(object)(Big)7:G} {(object)DayOfWeek.Friday:f}", Try(() => ((Enum)Big.Low).ToString("Q")));
        Show(new StringBuilder(a).Append(b).Append('!', 40).ToString(3, 9), new StringBuilder().Append(-7).Append(b).ToString());
        fixed (char* characters = a)
        fixed (byte* bytes = "naïve\0"u8)
        {
            Show(new string(characters), new string(characters, 1, 2), new string((sbyte*)bytes), Encoding.UTF8.GetString(bytes, 4));
        }

        foreach (Encoding encoding in new[] { Encoding.UTF8, Encoding.ASCII, Encoding.Latin1, Encoding.Unicode, Encoding.UTF32 })
        {
            byte[] encoded = encoding.GetBytes("a?é€\U0001F600\uD800z");
            Show(Convert.ToHexString(encoded), encoding.GetString(encoded), encoding.GetString(encoded, 0, 4), encoding.GetString([0x61, 0xED, 0xA0, 0x80, 0xF0, 0x9F]));
        }

        Show(a.Contains("ph"), a.Contains(""), Try(() => a.Contains(null)), a.LastIndexOf('a'), a.IndexOf('z'), "\uD83D\uDE00".IndexOf('\uDE00'));
        Show(string.CompareOrdinal(a, "alpine"), a.AsSpan().SequenceCompareTo("al\u0170"), a.AsSpan(1).SequenceEqual("lpha".ToCharArray()), a.GetHashCode() == string.GetHashCode(a.AsSpan()));
        Show(EqualityComparer<double>.Default.Equals(double.NaN, double.NaN), Comparer<Big>.Default.Compare(Big.High, Big.Low), Comparer<Style>.Default.Compare(Style.Last, Style.Bold));
        Show(EqualityComparer<Style>.Default.GetHashCode(Style.Last), EqualityComparer<int?>.Default.Equals(null, 0), Comparer<uint>.Default.Compare(uint.MaxValue, 1));

        // The address is all that leads to the span while the callback runs.
        ReadOnlySpan<char> kept = b.AsSpan(1);
#pragma warning disable CS8500
        Show(string.Create(3, (nint)(&kept), static (span, address) =>
        {
            GC.Collect();
            ((ReadOnlySpan<char>*)address)->CopyTo(span);
        }));
    }
}
