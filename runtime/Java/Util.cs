namespace Java;

[JavaClass("java/util/Objects")]
static partial class JObjects
{
    public static extern int checkIndex(int index, int length);
}

[JavaClass("java/util/Arrays")]
static partial class JArrays
{
    public static extern void fill(JavaArray<sbyte> array, int start, int end, sbyte value);
    public static extern void fill(JavaArray<char> array, int start, int end, char value);
    public static extern void fill(JavaArray<int> array, int start, int end, int value);
    public static extern void fill(JavaArray<long> array, int start, int end, long value);
    public static extern void fill(JavaArray<float> array, int start, int end, float value);
    public static extern void fill(JavaArray<double> array, int start, int end, double value);
    public static extern void fill(JavaArray<object?> array, int start, int end, object? value);
    public static extern int mismatch(JavaArray<sbyte> left, int leftStart, int leftEnd, JavaArray<sbyte> right, int rightStart, int rightEnd);
    public static extern int mismatch(JavaArray<char> left, int leftStart, int leftEnd, JavaArray<char> right, int rightStart, int rightEnd);
}

[JavaClass("java/util/ArrayList")]
sealed class JArrayList
{
    public extern JArrayList();
    public extern bool add(object? item);
    public extern bool contains(object? item);
    public extern object get(int index);
    public extern bool remove(object? item);
    public extern int size();
}

[JavaClass("java/util/concurrent/ConcurrentHashMap")]
sealed class JConcurrentHashMap
{
    public extern JConcurrentHashMap();
    public extern JConcurrentHashMap(JMap entries);
    public extern object? get(object key);
    public extern JEnumeration keys();
    public extern object? put(object key, object value);
    public extern object? putIfAbsent(object key, object value);
    public extern object? remove(object key);
}

[JavaClass("java/util/concurrent/locks/ReentrantLock")]
sealed class JReentrantLock
{
    public extern JReentrantLock();
    public extern void @lock();
    public extern bool tryLock();
    public extern bool tryLock(long time, JTimeUnit unit);
    public extern void unlock();
    public extern bool isHeldByCurrentThread();
    public extern JCondition newCondition();
}

[JavaClass("java/util/concurrent/locks/Condition")]
interface JCondition
{
    void await();
    long awaitNanos(long nanoseconds);
    void awaitUninterruptibly();
    bool await(long time, JTimeUnit unit);
    void signal();
    void signalAll();
}

[JavaClass("java/util/concurrent/TimeUnit")]
sealed class JTimeUnit
{
    public static extern JTimeUnit MILLISECONDS { get; }
}

[JavaClass("java/util/concurrent/ThreadLocalRandom")]
sealed class JThreadLocalRandom
{
    public static extern JThreadLocalRandom current();
    public extern int nextInt();
}

[JavaClass("java/security/SecureRandom")]
sealed class JSecureRandom
{
    public extern JSecureRandom();
    public extern void nextBytes(JavaArray<sbyte> bytes);
}

[JavaClass("java/time/Instant")]
sealed class JInstant
{
    public static extern JInstant now();
    public static extern JInstant ofEpochSecond(long seconds);
    public static extern JInstant ofEpochSecond(long seconds, long nanoseconds);
    public extern long getEpochSecond();
    public extern int getNano();
}
