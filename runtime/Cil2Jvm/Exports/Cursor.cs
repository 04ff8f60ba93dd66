namespace Cil2Jvm.Exports;

/// <summary>
/// An iterator that can change its collection. That would invalidate a .NET enumerator, so the remaining items are read
/// before the first change.
/// </summary>
sealed class Cursor(Items items) : JIterator, JAutoCloseable
{
    JIterator rest = items.Iterator();
    object? last;
    bool canRemove;

    public bool hasNext() => rest.hasNext();

    public object next()
    {
        (last, canRemove) = (rest.next(), true);
        return items is Entries entries ? new EntryView((JEntry)last, entries, this) : last;
    }

    public void remove()
    {
        if (!canRemove)
        {
            throw Jvm.Throw(new JIllegalStateException());
        }

        ReadAhead();
        items.Remove(last);
        canRemove = false;
    }

    public void close() => (rest as JAutoCloseable)?.close();

    public void ReadAhead()
    {
        if (rest is IteratorView)
        {
            var remaining = new JArrayList();
            while (rest.hasNext())
            {
                remaining.add(rest.next());
            }

            rest = Jvm.As<JIterable>(remaining).iterator();
        }
    }
}

/// <summary>An entry whose <c>setValue</c> writes to the dictionary.</summary>
sealed class EntryView(JEntry pair, Entries entries, Cursor cursor) : JEntry
{
    JEntry current = pair;

    public bool IsOf(Entries owner) => owner == entries;

    public object? getKey() => current.getKey();

    public object? getValue() => current.getValue();

    public object? setValue(object? value)
    {
        object? old = getValue();
        cursor.ReadAhead();
        entries.Put(getKey(), value);
        current = Jvm.As<JEntry>(new JImmutableEntry(getKey(), value));
        return old;
    }

    public override bool Equals(object? other) => current.Equals(other);

    public override int GetHashCode() => current.GetHashCode();

    public override string? ToString() => current.ToString();
}
