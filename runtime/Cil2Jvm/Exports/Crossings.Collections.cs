using System.Collections;
using System.Collections.Generic;
using System.Collections.ObjectModel;

namespace Cil2Jvm.Exports;

partial class Crossings
{
    public static void ArrayToJava<T>(T[] array, object java, Conversion element)
    {
        for (int index = 0; index < array.Length; index++)
        {
            JReflectedArray.set(java, index, element.ToJava(array[index]));
        }
    }

    public static T[] ArrayFromJava<T>(object java, Conversion element)
    {
        var array = new T[JReflectedArray.getLength(java)];
        for (int index = 0; index < array.Length; index++)
        {
            array[index] = (T)element.FromJava(JReflectedArray.get(java, index))!;
        }

        return array;
    }

    public static void ArrayWriteBack<T>(T[] array, object java, Conversion element)
    {
        for (int index = 0; index < array.Length; index++)
        {
            if (!element.Matches(array[index], JReflectedArray.get(java, index)))
            {
                JReflectedArray.set(java, index, element.ToJava(array[index]));
            }
        }
    }

    public static void ArrayReadBack<T>(T[] array, object java, Conversion element)
    {
        for (int index = 0; index < array.Length; index++)
        {
            if (JReflectedArray.get(java, index) is var item && !element.Matches(array[index], item))
            {
                array[index] = (T)element.FromJava(item)!;
            }
        }
    }

    public static Span<T> ToSpan<T>(T[]? array) => array;

    public static ReadOnlySpan<T> ToReadOnlySpan<T>(T[]? array) => array;

    public static ReadOnlySpan<char> ToCharacters(string? text) => text;

    public static object DisposableToJava(IDisposable value) => Unwrapped(value) as JAutoCloseable ?? new CloseableView(value);

    public static IDisposable DisposableFromJava(object java) => Original<IDisposable>(java) ?? new JavaDisposable((JAutoCloseable)java);

    public static object ComparableToJava<T>(IComparable<T> value, Conversion other) =>
        Unwrapped(Objects.ToJava(value)!) as JComparable ?? new ComparableView<T>(value, other);

    public static IComparable<T> ComparableFromJava<T>(object java, Conversion other) =>
        Original<IComparable<T>>(java) ?? new JavaComparable<T>((JComparable)java, other);

    public static object ComparerToJava<T>(IComparer<T> value, Conversion item) => Unwrapped(value) as JComparator ?? new ComparatorView<T>(value, item);

    public static IComparer<T> ComparerFromJava<T>(object java, Conversion item) => Original<IComparer<T>>(java) ?? new JavaComparer<T>((JComparator)java, item);

    public static object EnumerableToJava<T>(IEnumerable<T> value, Conversion item) => Unwrapped(value) as JIterable ?? new IterableView<T>(value, item);

    public static IEnumerable<T> EnumerableFromJava<T>(object java, Conversion item) => Original<IEnumerable<T>>(java) ?? new JavaEnumerable<T>(java, item);

    public static object EnumeratorToJava<T>(IEnumerator<T> value, Conversion item) => new IteratorView<T>(value, item);

    public static IEnumerator<T> EnumeratorFromJava<T>(object java, Conversion item) => new JavaEnumerator<T>((JIterator)java, item);

    public static object PlainEnumerableToJava(IEnumerable value) => Unwrapped(value) as JIterable ?? new PlainIterableView(value);

    public static IEnumerable PlainEnumerableFromJava(object java) => Original<IEnumerable>(java) ?? new JavaEnumerable<object>(java, null);

    public static object PlainEnumeratorToJava(IEnumerator value) => new IteratorView(value);

    public static IEnumerator PlainEnumeratorFromJava(object java) => new JavaEnumerator<object>((JIterator)java, null);

    public static object CollectionToJava<T>(ICollection<T> value, Conversion item) =>
        (object?)(Unwrapped(value) as JCollection) ?? new CollectionView(new MutableItems<T>(value, item));

    public static ICollection<T> CollectionFromJava<T>(object java, Conversion item) => Original<ICollection<T>>(java) ?? new JavaCollection<T>(java, item);

    public static object ReadOnlyCollectionToJava<T>(IReadOnlyCollection<T> value, Conversion item) =>
        (object?)(Unwrapped(value) as JCollection) ?? new CollectionView(new ReadOnlyItems<T>(value, item));

    public static IReadOnlyCollection<T> ReadOnlyCollectionFromJava<T>(object java, Conversion item) =>
        Original<IReadOnlyCollection<T>>(java) ?? new JavaCollection<T>(java, item);

    public static object ListToJava<T>(IList<T> value, Conversion item) => (object?)(Unwrapped(value) as JList) ?? new ListView(new ListItems<T>(value, item));

    public static IList<T> ListFromJava<T>(object java, Conversion item) => Original<IList<T>>(java) ?? new JavaList<T>(java, item);

    public static object ReadOnlyListToJava<T>(IReadOnlyList<T> value, Conversion item) =>
        (object?)(Unwrapped(value) as JList) ?? new ListView(new ReadOnlyListItems<T>(value, item));

    public static IReadOnlyList<T> ReadOnlyListFromJava<T>(object java, Conversion item) => Original<IReadOnlyList<T>>(java) ?? new JavaList<T>(java, item);

    public static object WrappedListToJava<T>(ReadOnlyCollection<T> value, Conversion item) => ReadOnlyListToJava(value, item);

    public static ReadOnlyCollection<T> WrappedListFromJava<T>(object java, Conversion item) =>
        Original<ReadOnlyCollection<T>>(java) ?? new ReadOnlyCollection<T>(new JavaList<T>(java, item));

    public static object ConcreteListToJava<T>(List<T> value, Conversion item) => ListToJava(value, item);

    public static List<T> ConcreteListFromJava<T>(object java, Conversion item) => Original<List<T>>(java) ?? new List<T>(new JavaEnumerable<T>(java, item));

    public static void ConcreteListWriteBack<T>(List<T> copy, object java, Conversion item)
    {
        if (Original<List<T>>(java) == copy)
        {
            return;
        }

        var list = (JList)java;
        while (list.size() > copy.Count)
        {
            list.remove(list.size() - 1);
        }

        for (int index = 0; index < copy.Count; index++)
        {
            if (index == list.size())
            {
                list.add(index, item.ToJava(copy[index]));
            }
            else if (!item.Matches(copy[index], list.get(index)))
            {
                list.set(index, item.ToJava(copy[index]));
            }
        }
    }

    public static object SetToJava<T>(ISet<T> value, Conversion item) => (object?)(Unwrapped(value) as JSet) ?? new SetView(new MutableItems<T>(value, item));

    public static ISet<T> SetFromJava<T>(object java, Conversion item) => Original<ISet<T>>(java) ?? new JavaSet<T>(java, item);

    public static object ReadOnlySetToJava<T>(IReadOnlySet<T> value, Conversion item) =>
        (object?)(Unwrapped(value) as JSet) ?? new SetView(new ReadOnlySetItems<T>(value, item));

    public static IReadOnlySet<T> ReadOnlySetFromJava<T>(object java, Conversion item) => Original<IReadOnlySet<T>>(java) ?? new JavaSet<T>(java, item);

    public static object ConcreteSetToJava<T>(HashSet<T> value, Conversion item) => SetToJava(value, item);

    public static HashSet<T> ConcreteSetFromJava<T>(object java, Conversion item) =>
        Original<HashSet<T>>(java) ?? new HashSet<T>(new JavaEnumerable<T>(java, item));

    public static void ConcreteSetWriteBack<T>(HashSet<T> copy, object java, Conversion item)
    {
        if (Original<HashSet<T>>(java) != copy && new JavaSet<T>(java, item) is var set && !copy.SetEquals(set))
        {
            set.IntersectWith(copy);
            set.UnionWith(copy);
        }
    }

    public static object PairToJava<TKey, TValue>(KeyValuePair<TKey, TValue> pair, Conversion key, Conversion value) =>
        new JImmutableEntry(key.ToJava(pair.Key), value.ToJava(pair.Value));

    public static KeyValuePair<TKey, TValue> PairFromJava<TKey, TValue>(JEntry java, Conversion key, Conversion value) =>
        new((TKey)key.FromJava(java.getKey())!, (TValue)value.FromJava(java.getValue())!);

    public static object DictionaryToJava<TKey, TValue>(IDictionary<TKey, TValue> source, Conversion key, Conversion value) =>
        (object?)(Unwrapped(source) as JMap) ?? new MapView(new MutableEntries<TKey, TValue>(source, key, value));

    public static IDictionary<TKey, TValue> DictionaryFromJava<TKey, TValue>(object java, Conversion key, Conversion value) =>
        Original<IDictionary<TKey, TValue>>(java) ?? new JavaDictionary<TKey, TValue>((JMap)java, key, value);

    public static object ReadOnlyDictionaryToJava<TKey, TValue>(IReadOnlyDictionary<TKey, TValue> source, Conversion key, Conversion value) =>
        (object?)(Unwrapped(source) as JMap) ?? new MapView(new ReadOnlyEntries<TKey, TValue>(source, key, value));

    public static IReadOnlyDictionary<TKey, TValue> ReadOnlyDictionaryFromJava<TKey, TValue>(object java, Conversion key, Conversion value) =>
        Original<IReadOnlyDictionary<TKey, TValue>>(java) ?? new JavaDictionary<TKey, TValue>((JMap)java, key, value);

    public static object ConcreteDictionaryToJava<TKey, TValue>(Dictionary<TKey, TValue> source, Conversion key, Conversion value)
        where TKey : notnull => DictionaryToJava(source, key, value);

    public static Dictionary<TKey, TValue> ConcreteDictionaryFromJava<TKey, TValue>(object java, Conversion key, Conversion value)
        where TKey : notnull =>
        Original<Dictionary<TKey, TValue>>(java) ?? new Dictionary<TKey, TValue>(JavaDictionary<TKey, TValue>.Pairs((JMap)java, key, value));

    public static void ConcreteDictionaryWriteBack<TKey, TValue>(Dictionary<TKey, TValue> copy, object java, Conversion key, Conversion value)
        where TKey : notnull
    {
        if (Original<Dictionary<TKey, TValue>>(java) == copy)
        {
            return;
        }

        var map = (JMap)java;
        JavaArray<object> keys = map.keySet().toArray();
        for (int index = 0; index < keys.Length; index++)
        {
            if (!copy.ContainsKey((TKey)key.FromJava(keys[index])!))
            {
                map.remove(keys[index]);
            }
        }

        foreach (KeyValuePair<TKey, TValue> pair in copy)
        {
            if (key.ToJava(pair.Key) is var javaKey && !(map.containsKey(javaKey) && value.Matches(pair.Value, map.get(javaKey))))
            {
                map.put(javaKey, value.ToJava(pair.Value));
            }
        }
    }

    /// <summary>The object itself, or what it is a view of, if the other side can use that as it is.</summary>
    static T? Original<T>(object value) where T : class => Unwrapped(value) as T;

    static object Unwrapped(object value) => value is IView view ? view.Source : value;
}
