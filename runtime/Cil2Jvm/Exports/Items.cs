using System.Collections.Generic;

namespace Cil2Jvm.Exports;

/// <summary>A .NET collection, in terms of Java's values. What a subclass does not override is not supported.</summary>
abstract class Items(object source)
{
    public object Source => source;

    public abstract int Count { get; }

    public abstract JIterator Iterator();

    /// <summary>Null if the collection has no quick way to tell.</summary>
    public virtual bool? Contains(object? item) => null;

    public virtual object? Get(int index) => throw ReadOnly();

    public virtual bool Add(object? item) => throw ReadOnly();

    public virtual bool Remove(object? item) => throw ReadOnly();

    public virtual void Clear() => throw ReadOnly();

    public virtual void Set(int index, object? item) => throw ReadOnly();

    public virtual void Insert(int index, object? item) => throw ReadOnly();

    public virtual void RemoveAt(int index) => throw ReadOnly();

    protected static Exception ReadOnly() =>
        Jvm.Throw(new JUnsupportedOperationException("The .NET collection is read-only."));
}

abstract class Items<T>(IEnumerable<T> source, Conversion conversion) : Items(source)
{
    public override JIterator Iterator() =>
        new IteratorView<T>(Jvm.As<IEnumerable<T>>(Source).GetEnumerator(), conversion);

    protected object? ToJava(T item) => conversion.ToJava(item);

    protected bool Fits(object? item, out T value) => conversion.TryFromJava(item, out value);

    protected T FromJava(object? item) => (T)conversion.FromJava(item)!;
}

class ReadOnlyItems<T>(IReadOnlyCollection<T> source, Conversion conversion) : Items<T>(source, conversion)
{
    public override int Count => Jvm.As<IReadOnlyCollection<T>>(Source).Count;
}

sealed class ReadOnlyListItems<T>(IReadOnlyList<T> source, Conversion conversion) : ReadOnlyItems<T>(source, conversion)
{
    public override object? Get(int index) => ToJava(Jvm.As<IReadOnlyList<T>>(Source)[index]);
}

sealed class ReadOnlySetItems<T>(IReadOnlySet<T> source, Conversion conversion) : ReadOnlyItems<T>(source, conversion)
{
    public override bool? Contains(object? item) =>
        Fits(item, out T value) && Jvm.As<IReadOnlySet<T>>(Source).Contains(value);
}

class MutableItems<T>(ICollection<T> source, Conversion conversion) : Items<T>(source, conversion)
{
    public override int Count => Collection.Count;

    protected ICollection<T> Resizable => Collection.IsReadOnly ? throw ReadOnly() : Collection;

    ICollection<T> Collection => Jvm.As<ICollection<T>>(Source);

    public override bool? Contains(object? item) => Fits(item, out T value) && Collection.Contains(value);

    public override bool Add(object? item)
    {
        int before = Count;
        Resizable.Add(FromJava(item));
        return Count != before;
    }

    public override bool Remove(object? item) => Fits(item, out T value) && Resizable.Remove(value);

    public override void Clear() => Resizable.Clear();
}

sealed class ListItems<T>(IList<T> source, Conversion conversion) : MutableItems<T>(source, conversion)
{
    IList<T> List => Jvm.As<IList<T>>(Source);

    public override object? Get(int index) => ToJava(List[index]);

    public override void Set(int index, object? item) =>
        (Source is Array ? List : Jvm.As<IList<T>>(Resizable))[index] = FromJava(item);

    public override void Insert(int index, object? item) => Jvm.As<IList<T>>(Resizable).Insert(index, FromJava(item));

    public override void RemoveAt(int index) => Jvm.As<IList<T>>(Resizable).RemoveAt(index);
}

/// <summary>A .NET dictionary, whose items are Java's <c>Map.Entry</c>.</summary>
abstract class Entries(object source) : Items(source)
{
    public abstract bool Find(object javaKey, out object? javaValue);

    public override bool? Contains(object? item) => item is JEntry entry && entry.getKey() is { } key
        && Find(key, out object? value)
        && (item is EntryView own && own.IsOf(this) || JObjects.deepEquals(value, entry.getValue()));

    public override bool Remove(object? item)
    {
        bool isPresent = Contains(item) == true;
        if (isPresent)
        {
            RemoveKey(Jvm.As<JEntry>(item).getKey());
        }

        return isPresent;
    }

    public virtual void Put(object? javaKey, object? javaValue) => throw ReadOnly();

    public virtual void RemoveKey(object? javaKey) => throw ReadOnly();
}

abstract class Entries<TKey, TValue>(object source, Conversion key, Conversion value) : Entries(source)
{
    public override JIterator Iterator() =>
        new EntryIterator(Jvm.As<IEnumerable<KeyValuePair<TKey, TValue>>>(Source).GetEnumerator(), key, value);

    public override bool Find(object javaKey, out object? javaValue)
    {
        TValue found = default!;
        bool isFound = key.TryFromJava(javaKey, out TKey wanted) && TryGetValue(wanted, out found);
        javaValue = isFound ? value.ToJava(found) : null;
        return isFound;
    }

    protected abstract bool TryGetValue(TKey wanted, out TValue found);

    protected TKey Key(object? java) => (TKey)key.FromJava(java)!;

    protected TValue Value(object? java) => (TValue)value.FromJava(java)!;

    sealed class EntryIterator(IEnumerator<KeyValuePair<TKey, TValue>> pairs, Conversion key, Conversion value)
        : IteratorView(pairs)
    {
        protected override object? Current =>
            Crossings.PairToJava(Jvm.As<IEnumerator<KeyValuePair<TKey, TValue>>>(Source).Current, key, value);
    }
}

sealed class ReadOnlyEntries<TKey, TValue>(IReadOnlyDictionary<TKey, TValue> source, Conversion key, Conversion value)
    : Entries<TKey, TValue>(source, key, value)
{
    public override int Count => Dictionary.Count;

    IReadOnlyDictionary<TKey, TValue> Dictionary => Jvm.As<IReadOnlyDictionary<TKey, TValue>>(Source);

    protected override bool TryGetValue(TKey wanted, out TValue found) => Dictionary.TryGetValue(wanted, out found!);
}

sealed class MutableEntries<TKey, TValue>(IDictionary<TKey, TValue> source, Conversion key, Conversion value)
    : Entries<TKey, TValue>(source, key, value)
{
    public override int Count => Dictionary.Count;

    IDictionary<TKey, TValue> Dictionary => Jvm.As<IDictionary<TKey, TValue>>(Source);

    IDictionary<TKey, TValue> Writable => Dictionary.IsReadOnly ? throw ReadOnly() : Dictionary;

    public override void Clear() => Writable.Clear();

    public override void Put(object? javaKey, object? javaValue) => Writable[Key(javaKey)] = Value(javaValue);

    public override void RemoveKey(object? javaKey) => Writable.Remove(Key(javaKey));

    protected override bool TryGetValue(TKey wanted, out TValue found) => Dictionary.TryGetValue(wanted, out found!);
}
