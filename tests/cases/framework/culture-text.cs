// globalization: icu
// Comparing, searching, casing and normalising by culture, under every option.
using System;
using System.Globalization;
using System.Linq;
using System.Text;

static class Program
{
    static readonly string[] Words =
    {
        "", "a", "A", "ä", "a\u0308", "ab", "aB", "Ab", "a b", "a-b", "a\0b", "$a", "ß", "ss", "ch", "d", "i", "I", "ı", "İ", "2", "10", "l·", "lm",
        "\uff41", "\uff21", "\uff01", "!", "か", "カ", "\uff76", "が", "ガ", "\u200d", "\r\n", "\n", "😀", "👨\u200d👩", "🇩🇪🇫🇷", "🇫🇷",
    };

    static readonly CompareOptions[] Options =
    {
        CompareOptions.None, CompareOptions.IgnoreCase, CompareOptions.IgnoreNonSpace, CompareOptions.IgnoreSymbols, CompareOptions.IgnoreKanaType,
        CompareOptions.IgnoreWidth, CompareOptions.IgnoreCase | CompareOptions.IgnoreNonSpace | CompareOptions.IgnoreSymbols,
        CompareOptions.IgnoreCase | CompareOptions.IgnoreKanaType | CompareOptions.IgnoreWidth,
    };

    static string Signs(CompareInfo order, string word, CompareOptions options) => string.Concat(Words.Select(other => "<=>"[order.Compare(word, other, options) + 1]));

    static void Main()
    {
        foreach (string name in new[] { "", "cs-CZ", "tr-TR", "ja-JP", "de-DE_phoneb" })
        {
            CompareInfo order = CompareInfo.GetCompareInfo(name);
            foreach (CompareOptions options in name == "" ? [.. Options, CompareOptions.NumericOrdering] : Options[..2])
            {
                Console.WriteLine($"[{name}] {options}\n" + string.Join("\n", Words.Select(word => Signs(order, word, options))));
            }

            Console.WriteLine("key: " + Convert.ToHexString(order.GetSortKey("Chäb").KeyData) + " " + order.Version.FullVersion);
        }

        string[] ascii = Enumerable.Range(0, 128).SelectMany(code => new[] { $"{(char)code}", $"a{(char)code}", $"{(char)code}A" }).ToArray();
        Console.WriteLine("ascii: " + string.Join(" ", Enumerable.Range(0, ascii.Length).OrderBy(index => ascii[index])));
        Console.WriteLine("hash: " + (StringComparer.InvariantCultureIgnoreCase.GetHashCode("Ä") == StringComparer.InvariantCultureIgnoreCase.GetHashCode("a\u0308")));
        Search();
        Case();
        foreach (NormalizationForm form in new[] { NormalizationForm.FormC, NormalizationForm.FormD, NormalizationForm.FormKC, NormalizationForm.FormKD })
        {
            Console.WriteLine($"{form}: {"Åe\u0301ﬁ한".Normalize(form).Length} {"é".IsNormalized(form)} {new string('\ufdfa', 400).Normalize(form).Length}");
        }

        var domains = new IdnMapping();
        Console.WriteLine($"domains: {domains.GetAscii("Straße.München.example")} {domains.GetUnicode("xn--mnchen-3ya.example")}");
    }

    static void Search()
    {
        CompareInfo order = CultureInfo.InvariantCulture.CompareInfo;
        foreach (CompareOptions options in Options)
        {
            foreach (string text in new[] { "", "a\u0308b-äB\r\nA", "\u200dStraße\u200d", "カか\uff76が", "🇩🇪🇫🇷👨\u200d👩" })
            {
                var found = new StringBuilder();
                foreach (string pattern in Words[1..])
                {
                    found.Append($" {order.IndexOf(text, pattern, options, out int length)}+{length},{order.LastIndexOf(text, pattern, options, out length)}+{length}");
                    found.Append(order.IsPrefix(text, pattern, options, out length) ? "^" + length : "");
                    found.Append(order.IsSuffix(text, pattern, options, out length) ? "$" + length : "");
                }

                Console.WriteLine($"{options}:{found}");
            }
        }

        Console.WriteLine("replace: " + "Café cafe\u0301 CAFÉ".Replace("café", "tea", StringComparison.InvariantCultureIgnoreCase));
    }

    static void Case()
    {
        foreach (string name in new[] { "", "en-US", "tr-TR" })
        {
            TextInfo casing = CultureInfo.GetCultureInfo(name).TextInfo;
            for (int start = 0; start < 0x20000; start += 0x1000)
            {
                string all = string.Concat(Enumerable.Range(start, 0x1000).Where(Rune.IsValid).Select(char.ConvertFromUtf32));
                Console.Write($"{Digest(casing.ToUpper(all)):x}/{Digest(casing.ToLower(all)):x} ");
            }

            Console.WriteLine(casing.ToTitleCase("izmir ǆungla ÉCOLE") + " " + casing.ToUpper("ıſµi") + casing.ToLower("İIK"));
        }

        Console.WriteLine("ordinal: " + string.Concat(new[] { "ÿŸ", "ıI", "ſS", "σΣ", "ςΣ", "яЯ", "ɤꟋ" }.Select(pair => pair[..1].Equals(pair[1..], StringComparison.OrdinalIgnoreCase) ? 1 : 0)));
    }

    static uint Digest(string text) => text.Aggregate(0u, (sum, character) => sum * 31 + character);
}
