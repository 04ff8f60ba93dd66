extern alias CollectionsLibrary;
extern alias Concurrent;
extern alias Immutable;

using System.Collections.Generic;
using System.Collections.ObjectModel;
using Concurrent::System.Collections.Concurrent;
using Immutable::System.Collections.Frozen;
using Immutable::System.Collections.Immutable;
using More = CollectionsLibrary::System.Collections.Generic;

namespace Cil2Jvm.Exports;

// The collections that no adapter can stand for. Java's is copied into one, unless it is a view of one.
partial class Crossings
{
    public static List<T> ConcreteListFromJava<T>(object java, Conversion item) =>
        Original<List<T>>(java) ?? new(Each<T>(java, item));

    public static Collection<T> ListWrapperFromJava<T>(object java, Conversion item) =>
        Original<Collection<T>>(java) ?? new(new JavaList<T>(java, item));

    public static ReadOnlyCollection<T> ReadOnlyListWrapperFromJava<T>(object java, Conversion item) =>
        Original<ReadOnlyCollection<T>>(java) ?? new(new JavaList<T>(java, item));

    public static object? ImmutableArrayToJava<T>(ImmutableArray<T> value, Conversion item) =>
        value.IsDefault ? null : new ListView(new ReadOnlyListItems<T>(value, item));

    public static ImmutableArray<T> ImmutableArrayFromJava<T>(object? java, Conversion item) => java == null ? default
        : Unwrapped(java) is ImmutableArray<T> original ? original
        : new ImmutableArray<T>(new List<T>(Each<T>(java, item)).ToArray());

    public static IImmutableList<T> AnyImmutableListFromJava<T>(object java, Conversion item) =>
        Original<IImmutableList<T>>(java) ?? ImmutableListFromJava<T>(java, item);

    public static ImmutableList<T> ImmutableListFromJava<T>(object java, Conversion item) =>
        Original<ImmutableList<T>>(java) ?? ImmutableList.CreateRange(Each<T>(java, item));

    public static HashSet<T> ConcreteSetFromJava<T>(object java, Conversion item) =>
        Original<HashSet<T>>(java) ?? new(Each<T>(java, item));

    public static More.SortedSet<T> SortedSetFromJava<T>(object java, Conversion item) =>
        Original<More.SortedSet<T>>(java) ?? new(Each<T>(java, item));

    public static object AnyImmutableSetToJava<T>(IImmutableSet<T> value, Conversion item) =>
        new SetView(new ReadOnlyItems<T>(value, item));

    public static IImmutableSet<T> AnyImmutableSetFromJava<T>(object java, Conversion item) =>
        Original<IImmutableSet<T>>(java) ?? ImmutableSetFromJava<T>(java, item);

    public static ImmutableHashSet<T> ImmutableSetFromJava<T>(object java, Conversion item) =>
        Original<ImmutableHashSet<T>>(java) ?? ImmutableHashSet.CreateRange(Each<T>(java, item));

    public static ImmutableSortedSet<T> ImmutableSortedSetFromJava<T>(object java, Conversion item) =>
        Original<ImmutableSortedSet<T>>(java) ?? ImmutableSortedSet.CreateRange(Each<T>(java, item));

    public static FrozenSet<T> FrozenSetFromJava<T>(object java, Conversion item) =>
        Original<FrozenSet<T>>(java) ?? Each<T>(java, item).ToFrozenSet();

    public static Dictionary<K, V> ConcreteDictionaryFromJava<K, V>(object java, Conversion key, Conversion value)
        where K : notnull => Original<Dictionary<K, V>>(java) ?? Fill<Dictionary<K, V>, K, V>([], java, key, value);

    public static More.SortedDictionary<K, V> SortedDictionaryFromJava<K, V>(
        object java, Conversion key, Conversion value) where K : notnull =>
        Original<More.SortedDictionary<K, V>>(java) ?? Fill<More.SortedDictionary<K, V>, K, V>([], java, key, value);

    public static More.SortedList<K, V> SortedListFromJava<K, V>(object java, Conversion key, Conversion value)
        where K : notnull =>
        Original<More.SortedList<K, V>>(java) ?? Fill<More.SortedList<K, V>, K, V>([], java, key, value);

    public static More.OrderedDictionary<K, V> OrderedDictionaryFromJava<K, V>(
        object java, Conversion key, Conversion value) where K : notnull =>
        Original<More.OrderedDictionary<K, V>>(java) ?? Fill<More.OrderedDictionary<K, V>, K, V>([], java, key, value);

    public static ConcurrentDictionary<K, V> ConcurrentDictionaryFromJava<K, V>(
        object java, Conversion key, Conversion value) where K : notnull =>
        Original<ConcurrentDictionary<K, V>>(java) ?? Fill<ConcurrentDictionary<K, V>, K, V>([], java, key, value);

    public static ReadOnlyDictionary<K, V> DictionaryWrapperFromJava<K, V>(
        object java, Conversion key, Conversion value) where K : notnull =>
        Original<ReadOnlyDictionary<K, V>>(java) ?? new(new JavaDictionary<K, V>((JMap)java, key, value));

    public static IImmutableDictionary<K, V> AnyImmutableDictionaryFromJava<K, V>(
        object java, Conversion key, Conversion value) where K : notnull =>
        Original<IImmutableDictionary<K, V>>(java) ?? ImmutableDictionaryFromJava<K, V>(java, key, value);

    public static ImmutableDictionary<K, V> ImmutableDictionaryFromJava<K, V>(
        object java, Conversion key, Conversion value) where K : notnull =>
        Original<ImmutableDictionary<K, V>>(java) ?? ImmutableDictionary.CreateRange(Pairs<K, V>(java, key, value));

    public static ImmutableSortedDictionary<K, V> ImmutableSortedDictionaryFromJava<K, V>(
        object java, Conversion key, Conversion value) where K : notnull =>
        Original<ImmutableSortedDictionary<K, V>>(java)
        ?? ImmutableSortedDictionary.CreateRange(Pairs<K, V>(java, key, value));

    public static FrozenDictionary<K, V> FrozenDictionaryFromJava<K, V>(object java, Conversion key, Conversion value)
        where K : notnull =>
        Original<FrozenDictionary<K, V>>(java) ?? Pairs<K, V>(java, key, value).ToFrozenDictionary();

    public static void ListWriteBack<T>(IList<T> copy, object java, Conversion item)
    {
        if (Unwrapped(java) == copy)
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

    public static void SetWriteBack<T>(ISet<T> copy, object java, Conversion item)
    {
        if (Unwrapped(java) != copy && new JavaSet<T>(java, item) is var set && !copy.SetEquals(set))
        {
            set.IntersectWith(copy);
            set.UnionWith(copy);
        }
    }

    public static void DictionaryWriteBack<K, V>(IDictionary<K, V> copy, object java, Conversion key, Conversion value)
    {
        if (Unwrapped(java) == copy)
        {
            return;
        }

        var map = (JMap)java;
        JavaArray<object> keys = map.keySet().toArray();
        for (int index = 0; index < keys.Length; index++)
        {
            if (!copy.ContainsKey((K)key.FromJava(keys[index])!))
            {
                map.remove(keys[index]);
            }
        }

        foreach (KeyValuePair<K, V> pair in copy)
        {
            object? javaKey = key.ToJava(pair.Key);
            if (!map.containsKey(javaKey) || !value.Matches(pair.Value, map.get(javaKey)))
            {
                map.put(javaKey, value.ToJava(pair.Value));
            }
        }
    }

    static JavaEnumerable<T> Each<T>(object java, Conversion item) => new(java, item);

    static IEnumerable<KeyValuePair<K, V>> Pairs<K, V>(object java, Conversion key, Conversion value) =>
        JavaDictionary<K, V>.Pairs((JMap)java, key, value);

    static TCopy Fill<TCopy, K, V>(TCopy copy, object java, Conversion key, Conversion value)
        where TCopy : class, IDictionary<K, V>
    {
        foreach (KeyValuePair<K, V> pair in Pairs<K, V>(java, key, value))
        {
            copy.Add(pair.Key, pair.Value);
        }

        return copy;
    }
}
