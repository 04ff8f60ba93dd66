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

    protected static Exception ReadOnly() => Jvm.Throw(new JUnsupportedOperationException("The .NET collection is read-only."));
}

abstract class Items<T>(IEnumerable<T> source, Conversion conversion) : Items(source)
{
    public override JIterator Iterator() => new IteratorView<T>(Jvm.As<IEnumerable<T>>(Source).GetEnumerator(), conversion);

    protected object? ToJava(T item) => conversion.ToJava(item);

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
    public override bool? Contains(object? item) => Jvm.As<IReadOnlySet<T>>(Source).Contains(FromJava(item));
}

class MutableItems<T>(ICollection<T> source, Conversion conversion) : Items<T>(source, conversion)
{
    public override int Count => Collection.Count;

    ICollection<T> Collection => Jvm.As<ICollection<T>>(Source);

    public override bool? Contains(object? item) => Collection.Contains(FromJava(item));

    public override bool Add(object? item)
    {
        int before = Count;
        Collection.Add(FromJava(item));
        return Count != before;
    }

    public override bool Remove(object? item) => Collection.Remove(FromJava(item));

    public override void Clear() => Collection.Clear();
}

sealed class ListItems<T>(IList<T> source, Conversion conversion) : MutableItems<T>(source, conversion)
{
    IList<T> List => Jvm.As<IList<T>>(Source);

    public override object? Get(int index) => ToJava(List[index]);

    public override void Set(int index, object? item) => List[index] = FromJava(item);

    public override void Insert(int index, object? item) => List.Insert(index, FromJava(item));

    public override void RemoveAt(int index) => List.RemoveAt(index);
}

/// <summary>A .NET dictionary, whose items are Java's <c>Map.Entry</c>.</summary>
abstract class Entries(object source) : Items(source)
{
    public abstract bool Find(object javaKey, out object? javaValue);

    public virtual void Put(object? javaKey, object? javaValue) => throw ReadOnly();

    public virtual void RemoveKey(object? javaKey) => throw ReadOnly();
}

abstract class Entries<TKey, TValue>(object source, Conversion key, Conversion value) : Entries(source)
{
    public override JIterator Iterator() => new EntryIterator(Jvm.As<IEnumerable<KeyValuePair<TKey, TValue>>>(Source).GetEnumerator(), key, value);

    public override bool Find(object javaKey, out object? javaValue)
    {
        bool isFound = TryGetValue(Key(javaKey), out TValue found);
        javaValue = isFound ? value.ToJava(found) : null;
        return isFound;
    }

    protected abstract bool TryGetValue(TKey wanted, out TValue found);

    protected TKey Key(object? java) => (TKey)key.FromJava(java)!;

    protected TValue Value(object? java) => (TValue)value.FromJava(java)!;

    sealed class EntryIterator(IEnumerator<KeyValuePair<TKey, TValue>> pairs, Conversion key, Conversion value) : IteratorView(pairs)
    {
        protected override object? Current => Crossings.PairToJava(Jvm.As<IEnumerator<KeyValuePair<TKey, TValue>>>(Source).Current, key, value);
    }
}

sealed class ReadOnlyEntries<TKey, TValue>(IReadOnlyDictionary<TKey, TValue> source, Conversion key, Conversion value)
    : Entries<TKey, TValue>(source, key, value)
{
    public override int Count => Dictionary.Count;

    IReadOnlyDictionary<TKey, TValue> Dictionary => Jvm.As<IReadOnlyDictionary<TKey, TValue>>(Source);

    protected override bool TryGetValue(TKey wanted, out TValue found) => Dictionary.TryGetValue(wanted, out found!);
}

sealed class MutableEntries<TKey, TValue>(IDictionary<TKey, TValue> source, Conversion key, Conversion value) : Entries<TKey, TValue>(source, key, value)
{
    public override int Count => Dictionary.Count;

    IDictionary<TKey, TValue> Dictionary => Jvm.As<IDictionary<TKey, TValue>>(Source);

    public override void Clear() => Dictionary.Clear();

    public override void Put(object? javaKey, object? javaValue) => Dictionary[Key(javaKey)] = Value(javaValue);

    public override void RemoveKey(object? javaKey) => Dictionary.Remove(Key(javaKey));

    protected override bool TryGetValue(TKey wanted, out TValue found) => Dictionary.TryGetValue(wanted, out found!);
}
