namespace Java;

[JavaClass("java/lang/AutoCloseable")]
interface JAutoCloseable
{
    void close();
}

[JavaClass("java/lang/Comparable")]
interface JComparable
{
    int compareTo(object? other);
}

[JavaClass("java/util/Comparator")]
interface JComparator
{
    int compare(object? left, object? right);
}

[JavaClass("java/lang/Iterable")]
interface JIterable
{
    JIterator iterator();
}

[JavaClass("java/util/Collection")]
interface JCollection : JIterable
{
    bool add(object? item);
    void clear();
    bool contains(object? item);
    bool remove(object? item);
    int size();
}

partial interface JList
{
    void add(int index, object? item);
    int indexOf(object? item);
    object? remove(int index);
    object? set(int index, object? item);
}

partial interface JMap
{
    bool containsKey(object? key);
    JSet entrySet();
    JSet keySet();
    object? remove(object? key);
    int size();
    JCollection values();
}

[JavaClass("java/util/Map$Entry")]
interface JEntry
{
    object? getKey();
    object? getValue();
    object? setValue(object? value);
}

[JavaClass("java/util/AbstractMap$SimpleImmutableEntry")]
sealed class JImmutableEntry
{
    public extern JImmutableEntry(object? key, object? value);
}

// Declaring Object's methods keeps the JDK's in the classes that derive from these.

[JavaClass("java/util/AbstractCollection")]
abstract class JAbstractCollection
{
    public virtual extern bool add(object? item);
    public virtual extern void clear();
    public virtual extern bool contains(object? item);
    public virtual extern JIterator iterator();
    public virtual extern bool remove(object? item);
    public abstract int size();
    public override extern bool Equals(object? other);
    public override extern int GetHashCode();
    public override extern string ToString();
}

[JavaClass("java/util/AbstractSet")]
abstract class JAbstractSet : JAbstractCollection;

[JavaClass("java/util/AbstractList")]
abstract class JAbstractList : JAbstractCollection
{
    public virtual extern void add(int index, object? item);
    public abstract object? get(int index);
    public virtual extern object? remove(int index);
    public virtual extern object? set(int index, object? item);
}

[JavaClass("java/util/AbstractMap")]
abstract class JAbstractMap
{
    public virtual extern void clear();
    public virtual extern bool containsKey(object? key);
    public abstract JSet entrySet();
    public virtual extern object? get(object? key);
    public virtual extern object? put(object? key, object? value);
    public virtual extern object? remove(object? key);
    public override extern bool Equals(object? other);
    public override extern int GetHashCode();
    public override extern string ToString();
}

[JavaClass("java/util/WeakHashMap")]
sealed class JWeakHashMap
{
    public extern JWeakHashMap();
}

[JavaClass("java/util/NoSuchElementException")]
sealed class JNoSuchElementException
{
    public extern JNoSuchElementException();
}

[JavaClass("java/lang/UnsupportedOperationException")]
sealed class JUnsupportedOperationException : Exception
{
    public extern JUnsupportedOperationException(string message);
}

[JavaClass("java/lang/IllegalArgumentException")]
sealed class JIllegalArgumentException : Exception
{
    public extern JIllegalArgumentException(string message);
}

[JavaClass("java/lang/IllegalStateException")]
sealed class JIllegalStateException
{
    public extern JIllegalStateException();
}

[JavaClass("java/util/RandomAccess")]
interface JRandomAccess;

[JavaClass("java/lang/reflect/Array")]
static class JReflectedArray
{
    public static extern object? get(object array, int index);
    public static extern int getLength(object array);
    public static extern object newInstance(JClass component, int length);
    public static extern object newInstance(JClass component, JavaArray<int> lengths);
    public static extern void set(object array, int index, object? value);
}

partial class JObjects
{
    public static extern bool deepEquals(object? left, object? right);
}

[JavaClass("java/util/Collections")]
static class JCollections
{
    public static extern JMap synchronizedMap(JMap map);
}

partial class JArrays
{
    public static extern bool equals(JavaArray<object?> left, JavaArray<object?> right);
    public static extern int hashCode(JavaArray<object?> items);
    public static extern string toString(JavaArray<object?> items);
}
