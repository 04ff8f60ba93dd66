// Searches spans that are the whole of a string, its end, its middle, or an array.
using System;

static class Program
{
    static void Main()
    {
        string text = "ab,cd,\ud83d\ude00,abc" + new string('-', 100) + ",abc";
        foreach (int length in new[] { 0, 2, 3, 11, 12, text.Length - 4, text.Length - 1, text.Length })
        {
            for (int start = 0; start <= Math.Min(length, 3); start++)
            {
                ReadOnlySpan<char> span = text.AsSpan(start..length), copy = span.ToArray();
                Console.Write($"{span.IndexOf(',')} {span.IndexOf('\ude00')} {span.IndexOf("abc")} {span.IndexOf("-,abc")} {span.IndexOf("")} ");
                Console.WriteLine($"{copy.IndexOf("abc")} {copy.IndexOf('d')} {span.IndexOf("xabc".AsSpan(1))} {span.IndexOfAnyExcept('a')}");
            }
        }

        foreach (char[] separators in new char[][] { [], [','], [',', 'b'], ['a', ' ', '\t', 'c', '\u3000'] })
        {
            Console.WriteLine(string.Join('|', ",a b\tc,,\u3000é,".ToUpperInvariant().ToLowerInvariant().Split(separators)));
        }
    }
}
