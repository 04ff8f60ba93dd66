using System.Buffers.Binary;
using System.Globalization;
using Java.Icu;

namespace Cil2Jvm.Overlay;

/// <summary>The original opens a collator for every culture, even the invariant one.</summary>
[Patch(typeof(CompareInfo.SortHandleCache))]
static class SortHandleCachePatch
{
    public static nint GetCachedSortHandle(string sortName) => SortOrder.Register(sortName);
}

/// <summary>Comparing and searching by culture. The originals call ICU's C library.</summary>
[Patch(typeof(Interop.Globalization))]
static unsafe class CollationPatch
{
    public static int CompareString(nint sortHandle, char* left, int leftLength, char* right, int rightLength, CompareOptions options)
    {
        SortOrder order = SortOrder.Of(sortHandle);
        return order.IsRoot && AsciiOrder.TryCompare(new(left, leftLength), new(right, rightLength), options, out int result)
            ? result
            : Compare(order, IcuCalls.Text(left, leftLength), IcuCalls.Text(right, rightLength), options);
    }

    public static int IndexOf(nint sortHandle, char* target, int targetLength, char* source, int sourceLength, CompareOptions options, int* matchLength) =>
        Report(Search(sortHandle, target, targetLength, source, sourceLength, options).First(), matchLength);

    public static int LastIndexOf(nint sortHandle, char* target, int targetLength, char* source, int sourceLength, CompareOptions options, int* matchLength) =>
        Report(Search(sortHandle, target, targetLength, source, sourceLength, options).Last(), matchLength);

    public static bool StartsWith(nint sortHandle, char* target, int targetLength, char* source, int sourceLength, CompareOptions options, int* matchLength) =>
        Report(Search(sortHandle, target, targetLength, source, sourceLength, options).Prefix(), matchLength) >= 0;

    public static bool EndsWith(nint sortHandle, char* target, int targetLength, char* source, int sourceLength, CompareOptions options, int* matchLength) =>
        Report(Search(sortHandle, target, targetLength, source, sourceLength, options).Suffix(), matchLength) >= 0;

    [MethodImpl(NoInlining)]
    public static int GetSortKey(nint sortHandle, char* text, int textLength, byte* sortKey, int capacity, CompareOptions options)
    {
        JavaArray<sbyte> key = SortOrder.Of(sortHandle).Collator(options).getCollationKey(IcuCalls.Text(text, textLength)).toByteArray();
        if (key.Length <= capacity)
        {
            Memory.Move(Jvm.BaseOf(in *sortKey), Jvm.OffsetOf(in *sortKey), key, 0, key.Length);
        }

        return key.Length;
    }

    [MethodImpl(NoInlining)]
    public static int GetSortVersion(nint sortHandle) =>
        BinaryPrimitives.ReverseEndianness(IcuCalls.Pack(SortOrder.Of(sortHandle).Collator(CompareOptions.None).getVersion()));

    [MethodImpl(NoInlining)]
    static int Compare(SortOrder order, string left, string right, CompareOptions options)
    {
        // With a case level, ICU4J's short cut for Latin text tells "ß" from "ss", which its keys and the C library do not.
        RuleBasedCollator collator = order.Collator(options);
        return collator.isCaseLevel() ? Math.Sign(collator.getCollationKey(left).compareTo(collator.getCollationKey(right))) : collator.compare(left, right);
    }

    static CollatedSearch Search(nint sortHandle, char* pattern, int patternLength, char* text, int textLength, CompareOptions options) =>
        new(SortOrder.Of(sortHandle), options, IcuCalls.Text(pattern, patternLength), IcuCalls.Text(text, textLength));

    static int Report(CollatedSearch.Match match, int* length)
    {
        if (match.Start >= 0 && length != null)
        {
            *length = match.Length;
        }

        return match.Start;
    }
}
