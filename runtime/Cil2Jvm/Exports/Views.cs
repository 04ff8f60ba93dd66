using System.Collections;
using System.Collections.Generic;

namespace Cil2Jvm.Exports;

// What Java holds in place of .NET objects that implement the framework's interfaces.

sealed class CloseableView(IDisposable source) : JAutoCloseable, IView
{
    public object Source => source;

    public void close() => source.Dispose();
}

sealed class ComparableView<T>(IComparable<T> source, Conversion item) : JComparable, IView
{
    public object Source => source;

    public int compareTo(object? other) => source.CompareTo((T)item.FromJava(other)!);
}

sealed class ComparatorView<T>(IComparer<T> source, Conversion item) : JComparator, IView
{
    public object Source => source;

    public int compare(object? left, object? right) =>
        source.Compare((T)item.FromJava(left)!, (T)item.FromJava(right)!);
}

sealed class PlainIterableView(IEnumerable source) : JIterable, IView
{
    public object Source => source;

    public JIterator iterator() => new IteratorView(source.GetEnumerator());
}

sealed class IterableView<T>(IEnumerable<T> source, Conversion item) : JIterable, IView
{
    public object Source => source;

    public JIterator iterator() => new IteratorView<T>(source.GetEnumerator(), item);
}

/// <summary>Disposes of the enumerator at its end, or when it is closed.</summary>
class IteratorView(IEnumerator source) : JIterator, JAutoCloseable
{
    bool isAhead, isClosed;

    protected IEnumerator Source => source;

    protected virtual object? Current => Objects.ToJava(source.Current, Jvm.TypeOf<object>());

    public bool hasNext()
    {
        try
        {
            if (!isAhead && !isClosed && !(isAhead = source.MoveNext()))
            {
                close();
            }
        }
        catch (Exception failure)
        {
            // Catching has turned a fault of the JVM's into .NET's exception.
            close();
            throw Jvm.Throw(Exceptions.Rethrow(failure));
        }

        return isAhead;
    }

    public object next()
    {
        object? item = hasNext() ? Current : throw Jvm.Throw(new JNoSuchElementException());
        isAhead = false;
        return item!;
    }

    public void remove() => throw Jvm.Throw(new JUnsupportedOperationException("A .NET enumerator cannot remove."));

    public void close()
    {
        (isAhead, isClosed) = (false, true);
        (source as IDisposable)?.Dispose();
    }
}

sealed class IteratorView<T>(IEnumerator<T> source, Conversion item) : IteratorView(source)
{
    protected override object? Current => item.ToJava(Jvm.As<IEnumerator<T>>(Source).Current);
}

// A subclass of a JDK class has no runtime type, and so cannot be generic: these leave the work to Items and Entries.

[Untyped]
sealed class CollectionView(Items items) : JAbstractCollection, IView
{
    public object Source => items.Source;

    public override bool add(object? item) => items.Add(item);

    public override void clear() => items.Clear();

    public override JIterator iterator() => new Cursor(items);

    public override bool remove(object? item) => items.Remove(item);

    public override int size() => items.Count;
}

[Untyped]
sealed class SetView(Items items) : JAbstractSet, IView
{
    public object Source => items.Source;

    public override bool add(object? item) => items.Add(item);

    public override void clear() => items.Clear();

    public override bool contains(object? item) => items.Contains(item) ?? Search(item);

    public override JIterator iterator() => new Cursor(items);

    public override bool remove(object? item) => items.Remove(item);

    public override int size() => items.Count;

    bool Search(object? item)
    {
        bool isFound = false;
        for (JIterator candidates = iterator(); !isFound && candidates.hasNext();)
        {
            isFound = JObjects.deepEquals(item, candidates.next());
        }

        return isFound;
    }
}

[Untyped]
sealed class ListView(Items items) : JAbstractList, JRandomAccess, IView
{
    public object Source => items.Source;

    public override void add(int index, object? item) =>
        items.Insert(JObjects.checkIndex(index, items.Count + 1), item);

    public override void clear() => items.Clear();

    public override object? get(int index) => items.Get(JObjects.checkIndex(index, items.Count));

    public override object? remove(int index)
    {
        object? old = get(index);
        items.RemoveAt(index);
        return old;
    }

    public override object? set(int index, object? item)
    {
        object? old = get(index);
        items.Set(index, item);
        return old;
    }

    public override int size() => items.Count;
}

[Untyped]
sealed class MapView(Entries entries) : JAbstractMap, IView
{
    public object Source => entries.Source;

    public override void clear() => entries.Clear();

    public override bool containsKey(object? key) => key != null && entries.Find(key, out _);

    public override JSet entrySet() => Jvm.As<JSet>(new SetView(entries));

    public override object? get(object? key) => key != null && entries.Find(key, out object? value) ? value : null;

    public override object? put(object? key, object? value)
    {
        object? old = get(key);
        entries.Put(key, value);
        return old;
    }

    public override object? remove(object? key)
    {
        object? old = get(key);
        if (containsKey(key))
        {
            entries.RemoveKey(key);
        }

        return old;
    }
}
