using System.Collections;
using System.Collections.Generic;

namespace Cil2Jvm.Exports;

/// <summary>Arrays and collections as the value of an <c>object</c>. Their items cross as objects do.</summary>
static class Containers
{
    public static Conversion Plain => new DynamicConversion(Jvm.TypeOf<object>());

    public static object ToJava(object value)
    {
        ClrType type = Types.Of(value);
        return value switch
        {
            IView adapter => adapter.Source,
            _ when type.IsArray => JavaArrays.ToJava(Jvm.As<JvmArray>(value), type),
            _ when type.Kind != TypeKind.Named || type.Definition!.Namespace != "System.Collections.Generic" => value,
            _ when type.Definition.Name == "List`1" =>
                new ListView(new PlainItems(value, new DynamicConversion(type.Element))),
            _ when type.Definition.Name == "Dictionary`2" => new MapView(new PlainEntries(
                value, new DynamicConversion(type.Arguments[0]), new DynamicConversion(type.Arguments[1]))),
            _ => value,
        };
    }

    public static object FromJava(object java) => java switch
    {
        IView view => view.Source,
        JList => new ObjectList(java, Plain),
        JSet => new JavaSet<object>(java, Plain),
        JCollection => new ObjectCollection(java, Plain),
        JMap map => new ObjectDictionary(map, Plain),
        _ when Jvm.As<JObject>(java).getClass() is var javaClass && javaClass.getComponentType() != null =>
            JavaArrays.FromJava(java, Tokens.Resolve(javaClass)),
        _ => java,
    };

    public static void Copy(IEnumerable items, Array array, int start)
    {
        foreach (object? item in items)
        {
            array.SetValue(item, start++);
        }
    }
}

/// <summary>A collection or a list of any type, through the interfaces that need no code for that type.</summary>
sealed class PlainItems(object source, Conversion conversion) : Items(source)
{
    public override int Count => Jvm.As<ICollection>(Source).Count;

    IList List => Source as IList ?? throw ReadOnly();

    public override JIterator Iterator() => new IteratorView(Jvm.As<IEnumerable>(Source).GetEnumerator());

    public override object? Get(int index) => conversion.ToJava(List[index]);

    public override void Clear() => List.Clear();

    public override void Set(int index, object? item) => List[index] = conversion.FromJava(item);

    public override void Insert(int index, object? item) => List.Insert(index, conversion.FromJava(item));

    public override void RemoveAt(int index) => List.RemoveAt(index);
}

/// <summary>The same for a dictionary.</summary>
sealed class PlainEntries(object source, Conversion keys, Conversion values) : Entries(source)
{
    public override int Count => Dictionary.Count;

    IDictionary Dictionary => Jvm.As<IDictionary>(Source);

    public override JIterator Iterator() => new PairIterator(Dictionary.GetEnumerator(), keys, values);

    public override bool Find(object javaKey, out object? javaValue)
    {
        bool isFound = keys.TryFromJava(javaKey, out object key) && Dictionary.Contains(key);
        javaValue = isFound ? values.ToJava(Dictionary[key]) : null;
        return isFound;
    }

    public override void Clear() => Dictionary.Clear();

    public override void Put(object? javaKey, object? javaValue) =>
        Dictionary[keys.FromJava(javaKey)!] = values.FromJava(javaValue);

    public override void RemoveKey(object? javaKey) => Dictionary.Remove(keys.FromJava(javaKey)!);

    sealed class PairIterator(IDictionaryEnumerator pairs, Conversion keys, Conversion values) : IteratorView(pairs)
    {
        protected override object? Current => new JImmutableEntry(keys.ToJava(pairs.Key), values.ToJava(pairs.Value));
    }
}

/// <summary>Code that takes an <c>object</c> tests it for the interfaces that are not generic.</summary>
sealed class ObjectList(object source, Conversion conversion) : JavaList<object?>(source, conversion), IList
{
    public bool IsFixedSize => false;

    public bool IsSynchronized => false;

    public object SyncRoot => Source;

    int IList.Add(object? item)
    {
        Add(item);
        return Count - 1;
    }

    void IList.Remove(object? item) => Remove(item);

    public void CopyTo(Array array, int start) => Containers.Copy(this, array, start);
}

sealed class ObjectCollection(object source, Conversion conversion)
    : JavaCollection<object?>(source, conversion), ICollection
{
    public bool IsSynchronized => false;

    public object SyncRoot => Source;

    public void CopyTo(Array array, int start) => Containers.Copy(this, array, start);
}

sealed class ObjectDictionary(JMap map, Conversion items)
    : JavaDictionary<object, object?>(map, items, items), IDictionary
{
    public bool IsFixedSize => false;

    public bool IsSynchronized => false;

    public object SyncRoot => Source;

    ICollection IDictionary.Keys => new List<object>(Keys);

    ICollection IDictionary.Values => new List<object?>(Values);

    object? IDictionary.this[object key]
    {
        get => TryGetValue(key, out object? value) ? value : null;
        set => this[key] = value;
    }

    public bool Contains(object key) => ContainsKey(key);

    void IDictionary.Remove(object key) => Remove(key);

    IDictionaryEnumerator IDictionary.GetEnumerator() => new Enumerator(GetEnumerator());

    public void CopyTo(Array array, int start)
    {
        foreach (DictionaryEntry entry in (IDictionary)this)
        {
            array.SetValue(entry, start++);
        }
    }

    sealed class Enumerator(IEnumerator<KeyValuePair<object, object?>> pairs) : IDictionaryEnumerator
    {
        public object Current => Entry;

        public DictionaryEntry Entry => new(Key, Value);

        public object Key => pairs.Current.Key;

        public object? Value => pairs.Current.Value;

        public bool MoveNext() => pairs.MoveNext();

        public void Reset() => pairs.Reset();
    }
}
