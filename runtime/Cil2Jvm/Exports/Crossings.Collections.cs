using System.Collections;
using System.Collections.Generic;

namespace Cil2Jvm.Exports;

partial class Crossings
{
    public static void ArrayToJava<T>(T[] array, object java, Conversion element)
    {
        for (int index = 0; index < array.Length; index++)
        {
            JavaArrays.Set(java, index, element.ToJava(array[index]));
        }
    }

    public static T[] ArrayFromJava<T>(object java, Conversion element)
    {
        var array = new T[JReflectedArray.getLength(java)];
        for (int index = 0; index < array.Length; index++)
        {
            array[index] = (T)element.FromJava(JavaArrays.Get(java, index))!;
        }

        return array;
    }

    public static void ArrayWriteBack<T>(T[] array, object java, Conversion element)
    {
        for (int index = 0; index < array.Length; index++)
        {
            if (!element.Matches(array[index], JavaArrays.Get(java, index)))
            {
                JavaArrays.Set(java, index, element.ToJava(array[index]));
            }
        }
    }

    public static void ArrayReadBack<T>(T[] array, object java, Conversion element)
    {
        for (int index = 0; index < array.Length; index++)
        {
            if (JavaArrays.Get(java, index) is var item && !element.Matches(array[index], item))
            {
                array[index] = (T)element.FromJava(item)!;
            }
        }
    }

    public static object DisposableToJava(IDisposable value) =>
        Unwrapped(value) as JAutoCloseable ?? new CloseableView(value);

    public static IDisposable DisposableFromJava(object java) =>
        Original<IDisposable>(java) ?? new JavaDisposable((JAutoCloseable)java);

    public static object ComparableToJava<T>(IComparable<T> value, Conversion other) =>
        Unwrapped(Objects.ToJava(value, Types.Of(value))!) as JComparable ?? new ComparableView<T>(value, other);

    public static IComparable<T> ComparableFromJava<T>(object java, Conversion other) =>
        Original<IComparable<T>>(java) ?? new JavaComparable<T>((JComparable)java, other);

    public static object ComparerToJava<T>(IComparer<T> value, Conversion item) =>
        Unwrapped(value) as JComparator ?? new ComparatorView<T>(value, item);

    public static IComparer<T> ComparerFromJava<T>(object java, Conversion item) =>
        Original<IComparer<T>>(java) ?? new JavaComparer<T>((JComparator)java, item);

    public static object EnumerableToJava<T>(IEnumerable<T> value, Conversion item) =>
        Unwrapped(value) as JIterable ?? new IterableView<T>(value, item);

    public static IEnumerable<T> EnumerableFromJava<T>(object java, Conversion item) =>
        Original<IEnumerable<T>>(java) ?? new JavaEnumerable<T>(java, item);

    public static object EnumeratorToJava<T>(IEnumerator<T> value, Conversion item) => new IteratorView<T>(value, item);

    public static IEnumerator<T> EnumeratorFromJava<T>(object java, Conversion item) =>
        new JavaEnumerator<T>((JIterator)java, item);

    public static object PlainEnumerableToJava(IEnumerable value) =>
        Unwrapped(value) as JIterable ?? new PlainIterableView(value);

    public static IEnumerable PlainEnumerableFromJava(object java) =>
        Original<IEnumerable>(java) ?? new JavaEnumerable<object>(java, null);

    public static object PlainEnumeratorToJava(IEnumerator value) => new IteratorView(value);

    public static IEnumerator PlainEnumeratorFromJava(object java) => new JavaEnumerator<object>((JIterator)java, null);

    public static object PlainCollectionToJava(ICollection value) =>
        (object?)(Unwrapped(value) as JCollection) ?? new CollectionView(new PlainItems(value, Containers.Plain));

    public static ICollection PlainCollectionFromJava(object java) =>
        Original<ICollection>(java) ?? new ObjectCollection(java, Containers.Plain);

    public static object PlainListToJava(IList value) =>
        (object?)(Unwrapped(value) as JList) ?? new ListView(new PlainItems(value, Containers.Plain));

    public static IList PlainListFromJava(object java) =>
        Original<IList>(java) ?? new ObjectList(java, Containers.Plain);

    public static object PlainDictionaryToJava(IDictionary value) =>
        (object?)(Unwrapped(value) as JMap) ?? new MapView(new PlainEntries(value, Containers.Plain, Containers.Plain));

    public static IDictionary PlainDictionaryFromJava(object java) =>
        Original<IDictionary>(java) ?? new ObjectDictionary((JMap)java, Containers.Plain);

    public static object CollectionToJava<T>(ICollection<T> value, Conversion item) =>
        (object?)(Unwrapped(value) as JCollection) ?? new CollectionView(new MutableItems<T>(value, item));

    public static ICollection<T> CollectionFromJava<T>(object java, Conversion item) =>
        Original<ICollection<T>>(java) ?? new JavaCollection<T>(java, item);

    public static object ReadOnlyCollectionToJava<T>(IReadOnlyCollection<T> value, Conversion item) =>
        (object?)(Unwrapped(value) as JCollection) ?? new CollectionView(new ReadOnlyItems<T>(value, item));

    public static IReadOnlyCollection<T> ReadOnlyCollectionFromJava<T>(object java, Conversion item) =>
        Original<IReadOnlyCollection<T>>(java) ?? new JavaCollection<T>(java, item);

    public static object ListToJava<T>(IList<T> value, Conversion item) =>
        (object?)(Unwrapped(value) as JList) ?? new ListView(new ListItems<T>(value, item));

    public static IList<T> ListFromJava<T>(object java, Conversion item) =>
        Original<IList<T>>(java) ?? new JavaList<T>(java, item);

    public static object ReadOnlyListToJava<T>(IReadOnlyList<T> value, Conversion item) =>
        (object?)(Unwrapped(value) as JList) ?? new ListView(new ReadOnlyListItems<T>(value, item));

    public static IReadOnlyList<T> ReadOnlyListFromJava<T>(object java, Conversion item) =>
        Original<IReadOnlyList<T>>(java) ?? new JavaList<T>(java, item);

    public static object SetToJava<T>(ISet<T> value, Conversion item) =>
        (object?)(Unwrapped(value) as JSet) ?? new SetView(new MutableItems<T>(value, item));

    public static ISet<T> SetFromJava<T>(object java, Conversion item) =>
        Original<ISet<T>>(java) ?? new JavaSet<T>(java, item);

    public static object ReadOnlySetToJava<T>(IReadOnlySet<T> value, Conversion item) =>
        (object?)(Unwrapped(value) as JSet) ?? new SetView(new ReadOnlySetItems<T>(value, item));

    public static IReadOnlySet<T> ReadOnlySetFromJava<T>(object java, Conversion item) =>
        Original<IReadOnlySet<T>>(java) ?? new JavaSet<T>(java, item);

    public static object PairToJava<K, V>(KeyValuePair<K, V> pair, Conversion key, Conversion value) =>
        new JImmutableEntry(key.ToJava(pair.Key), value.ToJava(pair.Value));

    public static KeyValuePair<K, V> PairFromJava<K, V>(
        JEntry java, Conversion key, Conversion value) =>
        new((K)key.FromJava(java.getKey())!, (V)value.FromJava(java.getValue())!);

    public static object DictionaryToJava<K, V>(
        IDictionary<K, V> source, Conversion key, Conversion value) =>
        (object?)(Unwrapped(source) as JMap) ?? new MapView(new MutableEntries<K, V>(source, key, value));

    public static IDictionary<K, V> DictionaryFromJava<K, V>(
        object java, Conversion key, Conversion value) =>
        Original<IDictionary<K, V>>(java) ?? new JavaDictionary<K, V>((JMap)java, key, value);

    public static object ReadOnlyDictionaryToJava<K, V>(
        IReadOnlyDictionary<K, V> source, Conversion key, Conversion value) =>
        (object?)(Unwrapped(source) as JMap) ?? new MapView(new ReadOnlyEntries<K, V>(source, key, value));

    public static IReadOnlyDictionary<K, V> ReadOnlyDictionaryFromJava<K, V>(
        object java, Conversion key, Conversion value) =>
        Original<IReadOnlyDictionary<K, V>>(java) ?? new JavaDictionary<K, V>((JMap)java, key, value);

    public static object AsyncEnumerableToJava<T>(IAsyncEnumerable<T> value, Conversion item) =>
        Unwrapped(value) as JPublisher ?? new PublisherView<T>(value, item);

    public static IAsyncEnumerable<T> AsyncEnumerableFromJava<T>(object java, Conversion item) =>
        Original<IAsyncEnumerable<T>>(java) ?? new JavaAsyncEnumerable<T>((JPublisher)java, item);

    /// <summary>The object itself, or what it is a view of, if the other side can use that as it is.</summary>
    static T? Original<T>(object value) where T : class => Unwrapped(value) as T;

    static object Unwrapped(object value) => value is IView view ? view.Source : value;
}
