using System.Collections;
using System.Collections.Generic;

namespace Cil2Jvm.Exports;

/// <summary>Arrays and collections as the value of an <c>object</c>. Their items cross as objects do.</summary>
static class Containers
{
    static Conversion Plain => new DynamicConversion(Jvm.TypeOf<object>());

    public static object ToJava(object value)
    {
        ClrType type = Types.Of(value);
        return value switch
        {
            IView adapter => adapter.Source,
            _ when type.IsArray => JavaArrays.ToJava(Jvm.As<JvmArray>(value), type),
            _ when type.Kind != TypeKind.Named || type.Definition!.Namespace != "System.Collections.Generic" => value,
            _ when type.Definition.Name == "List`1" => new ListView(new PlainItems(value, type.Element)),
            _ when type.Definition.Name == "Dictionary`2" => new MapView(new PlainEntries(value, type.Arguments)),
            _ => value,
        };
    }

    public static object FromJava(object java) => java switch
    {
        IView view => view.Source,
        JList => new ObjectList(java, Plain),
        JSet => new JavaSet<object>(java, Plain),
        JCollection => new JavaCollection<object>(java, Plain),
        JMap map => new ObjectDictionary(map, Plain),
        _ when Jvm.As<JObject>(java).getClass() is var javaClass && javaClass.getComponentType() != null =>
            JavaArrays.FromJava(java, Tokens.Resolve(javaClass)),
        _ => java,
    };
}

/// <summary>A <c>List</c> of any type, through the interface that needs no code for that type.</summary>
sealed class PlainItems(object source, ClrType element) : Items(source)
{
    readonly Conversion conversion = new DynamicConversion(element);

    public override int Count => List.Count;

    IList List => Jvm.As<IList>(Source);

    public override JIterator Iterator() => new IteratorView(List.GetEnumerator());

    public override object? Get(int index) => conversion.ToJava(List[index]);

    public override void Clear() => List.Clear();

    public override void Set(int index, object? item) => List[index] = conversion.FromJava(item);

    public override void Insert(int index, object? item) => List.Insert(index, conversion.FromJava(item));

    public override void RemoveAt(int index) => List.RemoveAt(index);
}

/// <summary>The same for a <c>Dictionary</c>.</summary>
sealed class PlainEntries(object source, JavaArray<ClrType> arguments) : Entries(source)
{
    readonly Conversion keys = new DynamicConversion(arguments[0]), values = new DynamicConversion(arguments[1]);

    public override int Count => Dictionary.Count;

    IDictionary Dictionary => Jvm.As<IDictionary>(Source);

    public override JIterator Iterator() => new PairIterator(this, Dictionary.GetEnumerator());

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

    sealed class PairIterator(PlainEntries entries, IDictionaryEnumerator pairs) : IteratorView(pairs)
    {
        protected override object? Current =>
            new JImmutableEntry(entries.keys.ToJava(pairs.Key), entries.values.ToJava(pairs.Value));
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

    public void CopyTo(Array array, int start) => CopyTo((object?[])array, start);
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
