namespace Cil2Jvm.Exports;

// Java has a span or a memory as an array or a string. What it passes in is shared, and what it gets is a copy.
partial class Crossings
{
    public static Span<T> SpanOverArray<T>(T[]? array) => array;

    public static T[] SpanToArray<T>(Span<T> span) => span.ToArray();

    public static void SpanRefill<T>(Span<T> span, T[] array) => new ReadOnlySpan<T>(array).CopyTo(span);

    public static ReadOnlySpan<T> ReadOnlySpanOverArray<T>(T[]? array) => array;

    public static T[] ReadOnlySpanToArray<T>(ReadOnlySpan<T> span) => span.ToArray();

    public static ReadOnlySpan<char> ReadOnlySpanOverText(string? text) => text;

    public static string ReadOnlySpanToText(ReadOnlySpan<char> span) => new(span);

    public static Memory<T> MemoryOverArray<T>(T[]? array) => array;

    public static T[] MemoryToArray<T>(Memory<T> memory) => memory.ToArray();

    public static void MemoryRefill<T>(Memory<T> memory, T[] array) => SpanRefill(memory.Span, array);

    public static ReadOnlyMemory<T> ReadOnlyMemoryOverArray<T>(T[]? array) => array;

    public static T[] ReadOnlyMemoryToArray<T>(ReadOnlyMemory<T> memory) => memory.ToArray();

    public static ReadOnlyMemory<char> ReadOnlyMemoryOverText(string? text) => text.AsMemory();

    public static string ReadOnlyMemoryToText(ReadOnlyMemory<char> memory) => memory.ToString();
}
