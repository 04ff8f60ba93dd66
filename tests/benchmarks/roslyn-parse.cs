// references: sdk:Microsoft.CodeAnalysis.dll sdk:Microsoft.CodeAnalysis.CSharp.dll
// Benchmark: parses C# with Roslyn, walks the tree and prints it.
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

static class Program
{
    static readonly string Source = string.Concat(Enumerable.Range(0, 150).Select(i => $$"""
        /// <summary>Number {{i}}.</summary>
        public sealed class Shape{{i}}<T> : IComparable<T> where T : class
        {
            private readonly List<int> sizes = new() { {{i}}, 0x1F, 3 };
            public string Name { get; init; } = $"shape {sizes.Count}";
            public int Area(int scale, params double[] rest)
            {
                // Sums the sizes.
                foreach (var size in sizes.Where(s => s > {{i}} && s % 2 == 0)) { scale += size * 2; }
                return scale switch { < 0 => throw new ArgumentException("scale"), _ => (int)(scale * 1.5) };
            }
        }

        """));

    static long Work()
    {
        SyntaxNode root = CSharpSyntaxTree.ParseText(Source).GetRoot();
        return root.DescendantNodes().Sum(node => (long)node.RawKind) + root.DescendantTokens().Count() + root.ToFullString().Length;
    }

    static void Main() => Timing.Measure(Work);
}
