using System.Globalization;
using Java.Icu;

namespace Cil2Jvm.Overlay;

/// <summary>One search for a pattern in a text, by a culture's idea of equality.</summary>
sealed class CollatedSearch(SortOrder order, CompareOptions options, string pattern, string text)
{
    const int PrimaryBits = unchecked((int)0xffff0000), SecondaryBits = 0xff00;

    /// <summary>The grapheme clusters of UAX #29, except that .NET finds a line feed after a carriage return.</summary>
    const string ClusterRules = """
        !!chain;
        !!quoted_literals_only;
        $Base = [^\p{gcb=Control}\p{gcb=CR}\p{gcb=LF}];
        $Flag = [\p{gcb=RI}];
        $Joining = [\p{InCB=Extend}\p{InCB=Linker}];
        [\p{gcb=L}] [\p{gcb=L}\p{gcb=V}\p{gcb=LV}\p{gcb=LVT}];
        [\p{gcb=LV}\p{gcb=V}] [\p{gcb=V}\p{gcb=T}];
        [\p{gcb=LVT}\p{gcb=T}] [\p{gcb=T}];
        $Base [\p{gcb=Extend}\p{gcb=ZWJ}\p{gcb=SpacingMark}];
        [\p{gcb=Prepend}] $Base;
        [\p{InCB=Consonant}] $Joining* [\p{InCB=Linker}] $Joining* [\p{InCB=Consonant}];
        [\p{ExtPict}] [\p{gcb=Extend}]* [\p{gcb=ZWJ}] [\p{ExtPict}];
        ^[\p{gcb=Prepend}]* $Flag $Flag / $Flag;
        ^[\p{gcb=Prepend}]* $Flag $Flag;
        .;
        """;

    static volatile object? clusters;

    readonly RuleBasedCollator collator = order.Collator(options);

    /// <summary><see cref="Start"/> is negative if there is none.</summary>
    public readonly struct Match(int start, int length)
    {
        public readonly int Start = start, Length = length;
    }

    static Match None => new(-1, 0);

    [MethodImpl(NoInlining)]
    public Match First() => Find(forwards: true);

    [MethodImpl(NoInlining)]
    public Match Last()
    {
        // A pattern without weight is found at the very end.
        Match match = Find(forwards: false);
        return match.Length == 0 && match.Start >= Math.Max(text.Length - 2, 0) ? new Match(text.Length, 0) : match;
    }

    [MethodImpl(NoInlining)]
    public Match Prefix()
    {
        if (options <= CompareOptions.IgnoreCase)
        {
            return MatchElements(forwards: true);
        }

        Match match = Find(forwards: true);
        return match.Start >= 0 && text.Length > 0 && IsWeightless(text[..match.Start]) ? new Match(0, match.Start + match.Length) : None;
    }

    [MethodImpl(NoInlining)]
    public Match Suffix()
    {
        if (options <= CompareOptions.IgnoreCase)
        {
            return MatchElements(forwards: false);
        }

        Match match = Find(forwards: false);
        return match.Start >= 0 && text.Length > 0 && IsWeightless(text[(match.Start + match.Length)..]) ? new Match(match.Start, text.Length - match.Start) : None;
    }

    Match Find(bool forwards)
    {
        if (text.Length == 0)
        {
            return collator.compare(pattern, "") == 0 ? new Match(0, 0) : None;
        }

        object boundaries = Jvm.As<BreakIterator>(clusters ??= new RuleBasedBreakIterator(ClusterRules)).clone();
        var search = new StringSearch(pattern, new JStringCharacterIterator(text), collator, Jvm.As<BreakIterator>(boundaries));
        var match = new Match(forwards ? search.first() : search.last(), search.getMatchLength());
        // ICU4J finds a pattern without weight only from the end.
        return forwards && match.Start < 0 && collator.compare(pattern, "") == 0 && search.last() >= 0 ? new Match(0, 0) : match;
    }

    /// <summary>Compares collation elements from one end of the text, until the pattern's run out.</summary>
    Match MatchElements(bool forwards)
    {
        CollationElementIterator wanted = collator.getCollationElementIterator(pattern), found = collator.getCollationElementIterator(text);
        int mask = collator.getStrength() < Collator.Tertiary ? PrimaryBits | SecondaryBits : -1;
        for (int element; (element = NextWeighted(wanted, forwards)) != CollationElementIterator.End;)
        {
            if (((element ^ NextWeighted(found, forwards)) & mask) != 0)
            {
                return None;
            }
        }

        int edge = found.getOffset();
        if (!forwards)
        {
            return new Match(edge, text.Length - edge);
        }

        int following = found.next();
        bool splitsAnAccent = (following & PrimaryBits) == 0 && (following & SecondaryBits) != 0;
        return splitsAnAccent ? None : new Match(0, edge);
    }

    static int NextWeighted(CollationElementIterator elements, bool forwards)
    {
        int element;
        do
        {
            element = forwards ? elements.next() : elements.previous();
        }
        while (element == CollationElementIterator.Ignorable);
        return element;
    }

    bool IsWeightless(string part)
    {
        CollationElementIterator elements = collator.getCollationElementIterator(part);
        return NextWeighted(elements, forwards: true) == CollationElementIterator.End;
    }
}
