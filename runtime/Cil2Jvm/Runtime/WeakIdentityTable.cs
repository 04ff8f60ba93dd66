namespace Cil2Jvm.Runtime;

/// <summary>
/// Numbers objects by identity without keeping them alive, and reuses the numbers of those that are gone. Callers
/// lock around <see cref="Add"/>; <see cref="this[int]"/> needs no lock for a number that its thread has been given.
/// </summary>
[Untyped]
sealed class WeakIdentityTable
{
    JavaArray<Entry?> entries = new(16);
    JavaArray<Entry?> buckets = new(16);

    /// <summary>No number below this one is free. Zero is never used.</summary>
    int firstFree = 1;

    public Entry? this[int number] => (uint)number < (uint)entries.Length ? entries[number] : null;

    /// <summary>The object's entry, which is new if it had none.</summary>
    public Entry Add(object key)
    {
        int hash = JSystem.identityHashCode(key);
        for (Entry? entry = buckets[hash & buckets.Length - 1]; entry != null; entry = entry.Next)
        {
            if (entry.Key.get() == key)
            {
                return entry;
            }
        }

        int number = TakeNumber();
        return entries[number] = Link(new Entry(new JWeakReference(key), hash, number));
    }

    int TakeNumber()
    {
        for (; ; firstFree++)
        {
            if (firstFree == entries.Length)
            {
                Sweep();
            }

            if (entries[firstFree] == null)
            {
                return firstFree;
            }
        }
    }

    Entry Link(Entry entry)
    {
        int bucket = entry.Hash & buckets.Length - 1;
        entry.Next = buckets[bucket];
        return buckets[bucket] = entry;
    }

    /// <summary>Drops dead entries, and grows unless that frees half, so that the cost for each addition is constant.</summary>
    void Sweep()
    {
        int alive = 0;
        for (int number = 1; number < entries.Length; number++)
        {
            alive += entries[number]?.Key.get() == null ? 0 : 1;
        }

        var kept = new JavaArray<Entry?>(alive > entries.Length / 2 ? 2 * entries.Length : entries.Length);
        buckets = new JavaArray<Entry?>(kept.Length);
        for (int number = 1; number < entries.Length; number++)
        {
            kept[number] = entries[number] is { } entry && entry.Key.get() != null ? Link(entry) : null;
        }

        JVarHandle.releaseFence();
        (entries, firstFree) = (kept, 1);
    }

    [Untyped]
    public sealed class Entry(JWeakReference key, int hash, int number)
    {
        public readonly JWeakReference Key = key;
        public readonly int Hash = hash;
        public readonly int Number = number;
        public Entry? Next;

        /// <summary>The table's owner may put anything here. If it is the key, the key stays alive.</summary>
        public object? Value;
    }
}
