using System.Collections.Generic;

namespace Cil2Jvm.Overlay;

/// <summary>
/// Without vectors the originals unroll by hand, which keeps HotSpot from removing their bounds checks. The JDK's own
/// search is vector code, but runs on to the end of a string.
/// </summary>
[Patch(typeof(SpanHelpers))]
static class SearchingPatch
{
    /// <summary>How far past the span a search may run in vain.</summary>
    const int Overrun = 64;

    public static int NonPackedIndexOfValueType<TValue, TNegator>(ref TValue start, TValue value, int length)
        where TValue : struct, System.Numerics.INumber<TValue>
        where TNegator : struct, SpanHelpers.INegator<TValue>
    {
        if (typeof(TValue) == typeof(short) && typeof(TNegator) == typeof(SpanHelpers.DontNegate<short>) && length > 0
            && TextAt(ref Unsafe.As<TValue, char>(ref start), length, out int first) is { } text)
        {
            return Within(Jvm.As<JString>(text).indexOf((char)(short)(object)value, first) - first, length);
        }

        for (int index = 0; index < length; index++)
        {
            if (TNegator.NegateIfNeeded(Unsafe.Add(ref start, index) == value))
            {
                return index;
            }
        }

        return -1;
    }

    public static int IndexOf(ref char start, int length, ref char value, int valueLength)
    {
        if (valueLength > 0 && TextAt(ref start, length, out int first) is { } text
            && Jvm.BaseOf(in value) is string wanted && wanted.Length == valueLength && Jvm.OffsetOf(in value) == 0)
        {
            return Within(Jvm.As<JString>(text).indexOf(wanted, first) - first, length - valueLength + 1);
        }

        for (int index = 0; index <= length - valueLength; index++)
        {
            int same = 0;
            while (same < valueLength && Unsafe.Add(ref start, index + same) == Unsafe.Add(ref value, same))
            {
                same++;
            }

            if (same == valueLength)
            {
                return index;
            }
        }

        return -1;
    }

    /// <summary>The string that the span is the end of, or nearly.</summary>
    [MethodImpl(AggressiveInlining)]
    static string? TextAt(ref char start, int length, out int first)
    {
        first = (int)(Jvm.OffsetOf(in start) >> 1);
        bool isAligned = (Jvm.OffsetOf(in start) & 1) == 0;
        return Jvm.BaseOf(in start) is string text && isAligned && (uint)(text.Length - first - length) <= Overrun ? text : null;
    }

    static int Within(int index, int limit) => index >= 0 && index < limit ? index : -1;
}

/// <summary>Without vectors the original tests each character against three separators.</summary>
[Patch(typeof(string))]
static class SplittingPatch
{
    public static void MakeSeparatorListAny(ReadOnlySpan<char> source, ReadOnlySpan<char> separators, ref ValueListBuilder<int> found)
    {
        for (int start = 0, distance; (distance = Next(source[start..], separators)) >= 0; start += distance + 1)
        {
            found.Append(start + distance);
        }
    }

    /// <summary>With no separators, white space separates.</summary>
    static int Next(ReadOnlySpan<char> text, ReadOnlySpan<char> separators)
    {
        if (separators.Length == 1)
        {
            return text.IndexOf(separators[0]);
        }

        for (int index = 0; index < text.Length; index++)
        {
            if (separators.IsEmpty ? char.IsWhiteSpace(text[index]) : Has(separators, text[index]))
            {
                return index;
            }
        }

        return -1;
    }

    static bool Has(ReadOnlySpan<char> separators, char wanted)
    {
        int index = 0;
        while (index < separators.Length && separators[index] != wanted)
        {
            index++;
        }

        return index < separators.Length;
    }
}
