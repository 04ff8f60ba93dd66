namespace Java;

[JavaClass("java/lang/ThreadGroup")]
sealed class JThreadGroup;

[JavaClass("java/lang/Thread$State")]
sealed class JThreadState
{
    public static extern JThreadState RUNNABLE { get; }
}

[JavaClass("java/util/concurrent/Semaphore")]
sealed class JSemaphore
{
    public extern JSemaphore(int permits);
    public extern void acquireUninterruptibly();
    public extern void release();
}

/// <summary><c>Object</c>, as the base of a class that has a Java finalizer.</summary>
[JavaClass("java/lang/Object")]
abstract class JFinalizable
{
    public abstract void finalize();
}

[JavaClass("java/util/ArrayDeque")]
sealed class JArrayDeque
{
    public extern JArrayDeque();
    public extern void addLast(object item);
    public extern bool isEmpty();
    public extern object? pollFirst();
}

[JavaClass("java/util/Enumeration")]
interface JEnumeration
{
    bool hasMoreElements();
    object nextElement();
}

[JavaClass("java/util/Map")]
partial interface JMap
{
    void clear();
    object? get(object? key);
    object? put(object? key, object? value);
}
