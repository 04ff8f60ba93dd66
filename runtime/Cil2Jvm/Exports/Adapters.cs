using System.Collections;
using System.Collections.Generic;

namespace Cil2Jvm.Exports;

// What .NET code holds in place of Java objects that implement the JDK's interfaces.

sealed class JavaDisposable(JAutoCloseable source) : IDisposable, IView
{
    public object Source => source;

    public void Dispose() => source.close();
}

sealed class JavaComparable<T>(JComparable source, Conversion item) : IComparable<T>, IView
{
    public object Source => source;

    public int CompareTo(T? other) => source.compareTo(item.ToJava(other));
}

sealed class JavaComparer<T>(JComparator source, Conversion item) : IComparer<T>, IView
{
    public object Source => source;

    public int Compare(T? left, T? right) => source.compare(item.ToJava(left), item.ToJava(right));
}

/// <param name="item">Null if the items are of type <c>object</c>.</param>
sealed class JavaEnumerator<T>(JIterator source, Conversion? item) : IEnumerator<T>
{
    public T Current { get; private set; } = default!;

    object? IEnumerator.Current => Current;

    public bool MoveNext()
    {
        bool hasNext = source.hasNext();
        if (hasNext)
        {
            object next = source.next();
            Current = (T)(item == null ? Objects.FromJava(next, Jvm.TypeOf<object>()) : item.FromJava(next))!;
        }

        return hasNext;
    }

    public void Reset() => throw new NotSupportedException();

    public void Dispose() => (source as JAutoCloseable)?.close();
}

class JavaEnumerable<T>(object source, Conversion? conversion) : IEnumerable<T>, IView
{
    public object Source => source;

    public IEnumerator<T> GetEnumerator() => new JavaEnumerator<T>(((JIterable)source).iterator(), conversion);

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public override bool Equals(object? other) => source.Equals(other is IView view ? view.Source : other);

    public override int GetHashCode() => source.GetHashCode();

    protected object? ToJava(T item) => conversion!.ToJava(item);

    protected T FromJava(object? item) => (T)conversion!.FromJava(item)!;
}

class JavaCollection<T>(object source, Conversion conversion)
    : JavaEnumerable<T>(source, conversion), ICollection<T>, IReadOnlyCollection<T>
{
    public int Count => Collection.size();

    public bool IsReadOnly => false;

    JCollection Collection => (JCollection)Source;

    public bool Add(T item) => Collection.add(ToJava(item));

    void ICollection<T>.Add(T item) => Add(item);

    public void Clear() => Collection.clear();

    public bool Contains(T item) => Collection.contains(ToJava(item));

    public bool Remove(T item) => Collection.remove(ToJava(item));

    public void CopyTo(T[] array, int start)
    {
        foreach (T item in this)
        {
            array[start++] = item;
        }
    }
}

class JavaList<T>(object source, Conversion conversion)
    : JavaCollection<T>(source, conversion), IList<T>, IReadOnlyList<T>
{
    JList List => (JList)Source;

    public T this[int index]
    {
        get => FromJava(List.get(Checked(index, Count)));
        set => List.set(Checked(index, Count), ToJava(value));
    }

    public int IndexOf(T item) => List.indexOf(ToJava(item));

    public void Insert(int index, T item) => List.add(Checked(index, Count + 1), ToJava(item));

    public void RemoveAt(int index) => List.remove(Checked(index, Count));

    static int Checked(int index, int limit) =>
        (uint)index < (uint)limit
            ? index
            : throw new ArgumentOutOfRangeException(nameof(index), SR.ArgumentOutOfRange_IndexMustBeLess);
}

sealed class JavaSet<T>(object source, Conversion conversion)
    : JavaCollection<T>(source, conversion), ISet<T>, IReadOnlySet<T>
{
    HashSet<T> Snapshot => new(this);

    public bool IsProperSubsetOf(IEnumerable<T> other) => Snapshot.IsProperSubsetOf(other);

    public bool IsProperSupersetOf(IEnumerable<T> other) => Snapshot.IsProperSupersetOf(other);

    public bool IsSubsetOf(IEnumerable<T> other) => Snapshot.IsSubsetOf(other);

    public bool IsSupersetOf(IEnumerable<T> other) => Snapshot.IsSupersetOf(other);

    public bool Overlaps(IEnumerable<T> other) => Snapshot.Overlaps(other);

    public bool SetEquals(IEnumerable<T> other) => Snapshot.SetEquals(other);

    public void UnionWith(IEnumerable<T> other) => new List<T>(other).ForEach(item => Add(item));

    public void ExceptWith(IEnumerable<T> other) => new List<T>(other).ForEach(item => Remove(item));

    public void IntersectWith(IEnumerable<T> other)
    {
        HashSet<T> unwanted = Snapshot;
        unwanted.ExceptWith(other);
        ExceptWith(unwanted);
    }

    public void SymmetricExceptWith(IEnumerable<T> other)
    {
        foreach (T item in new HashSet<T>(other))
        {
            _ = Remove(item) || Add(item);
        }
    }
}

class JavaDictionary<TKey, TValue>(JMap map, Conversion keys, Conversion values)
    : IDictionary<TKey, TValue>, IReadOnlyDictionary<TKey, TValue>, IView
{
    public object Source => map;

    public int Count => map.size();

    public bool IsReadOnly => false;

    public ICollection<TKey> Keys => new JavaCollection<TKey>(map.keySet(), keys);

    public ICollection<TValue> Values => new JavaCollection<TValue>(map.values(), values);

    IEnumerable<TKey> IReadOnlyDictionary<TKey, TValue>.Keys => Keys;

    IEnumerable<TValue> IReadOnlyDictionary<TKey, TValue>.Values => Values;

    public TValue this[TKey key]
    {
        get => TryGetValue(key, out TValue value)
            ? value
            : throw new KeyNotFoundException(SR.Format(SR.Arg_KeyNotFoundWithKey, key));
        set => map.put(keys.ToJava(key), values.ToJava(value));
    }

    public static IEnumerable<KeyValuePair<TKey, TValue>> Pairs(JMap map, Conversion keys, Conversion values)
    {
        for (JIterator entries = Jvm.As<JIterable>(map.entrySet()).iterator(); entries.hasNext();)
        {
            yield return Crossings.PairFromJava<TKey, TValue>((JEntry)entries.next(), keys, values);
        }
    }

    public override bool Equals(object? other) => map.Equals(other is IView view ? view.Source : other);

    public override int GetHashCode() => map.GetHashCode();

    public bool ContainsKey(TKey key) => map.containsKey(keys.ToJava(key));

    public bool TryGetValue(TKey key, out TValue value)
    {
        object? found = map.get(keys.ToJava(key));
        bool isFound = found != null || ContainsKey(key);
        value = isFound ? (TValue)values.FromJava(found)! : default!;
        return isFound;
    }

    public void Add(TKey key, TValue value) =>
        this[key] = ContainsKey(key)
            ? throw new ArgumentException(SR.Format(SR.Argument_AddingDuplicateWithKey, key))
            : value;

    public bool Remove(TKey key)
    {
        int before = Count;
        map.remove(keys.ToJava(key));
        return Count != before;
    }

    public void Clear() => map.clear();

    public void Add(KeyValuePair<TKey, TValue> pair) => Add(pair.Key, pair.Value);

    public bool Contains(KeyValuePair<TKey, TValue> pair) =>
        TryGetValue(pair.Key, out TValue value) && Equals(value, pair.Value);

    public bool Remove(KeyValuePair<TKey, TValue> pair) => Contains(pair) && Remove(pair.Key);

    public void CopyTo(KeyValuePair<TKey, TValue>[] array, int start)
    {
        foreach (KeyValuePair<TKey, TValue> pair in this)
        {
            array[start++] = pair;
        }
    }

    public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator() => Pairs(map, keys, values).GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}
