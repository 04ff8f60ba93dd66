namespace Java;

[JavaClass("java/lang/Object")]
class JObject
{
    public extern JClass getClass();
    public extern object clone();
}

[JavaClass("java/lang/Cloneable")]
interface JCloneable;

[JavaClass("java/lang/Runnable")]
interface JRunnable
{
    void run();
}

[JavaClass("java/lang/Class")]
sealed partial class JClass
{
    public static extern JClass forName(string name);
    public extern string getName();
    public extern JProtectionDomain getProtectionDomain();
    public extern bool isAssignableFrom(JClass other);
    public extern JField getField(string name);
}

[JavaClass("java/lang/reflect/Field")]
sealed partial class JField;

[JavaClass("java/lang/ClassValue")]
abstract class JClassValue
{
    public extern object get(JClass key);
    public abstract object computeValue(JClass key);
}

[JavaClass("java/lang/String")]
sealed class JString
{
    public extern JString(string original);
    public extern JString(JavaArray<char> characters);
    public extern JString(JavaArray<char> characters, int start, int count);
    public extern JString(JavaArray<sbyte> bytes, int start, int count, JCharset charset);
    public extern JavaArray<sbyte> getBytes(JCharset charset);
    public extern int indexOf(string text, int start);
    public extern int lastIndexOf(int character);
    public extern string replace(JCharSequence old, JCharSequence replacement);
    public extern char charAt(int index);
    public extern int compareTo(string other);
    public extern string concat(string other);
    public extern bool equals(object? other);
    public extern void getChars(int start, int end, JavaArray<char> target, int position);
    public extern int hashCode();
    public extern int indexOf(int character, int start);
    public extern string intern();
    public extern int length();
    public extern string replace(char old, char replacement);
    public extern string substring(int start, int end);
}

[JavaClass("java/lang/StringBuilder")]
sealed class JStringBuilder
{
    public extern JStringBuilder();
    public extern JStringBuilder append(string? text);
    public extern JStringBuilder append(char character);
    public extern JStringBuilder append(int number);
    public extern JStringBuilder append(long number);
    public extern string toString();
}

[JavaClass("java/lang/System")]
static class JSystem
{
    public static extern JInputStream @in { get; }
    public static extern JPrintStream @out { get; }
    public static extern JPrintStream err { get; }
    public static extern void arraycopy(object source, int from, object target, int to, int count);
    public static extern long currentTimeMillis();
    public static extern JConsole? console();
    public static extern void exit(int status);
    public static extern void gc();
    public static extern JMap getenv();
    public static extern string? getenv(string name);
    public static extern string? getProperty(string name);
    public static extern int identityHashCode(object? value);
    public static extern long nanoTime();
}

[JavaClass("java/lang/Runtime")]
sealed partial class JRuntime
{
    public static extern JRuntime getRuntime();
    public extern int availableProcessors();
    public extern void addShutdownHook(JThread hook);
    public extern long freeMemory();
    public extern void halt(int status);
    public extern long maxMemory();
    public extern long totalMemory();
}

[JavaClass("java/lang/Thread")]
sealed class JThread
{
    public extern JThread(JThreadGroup? group, JRunnable body, string name, long stackSize);
    public static extern JThread currentThread();
    public static extern JMap getAllStackTraces();
    public static extern bool interrupted();
    public static extern void onSpinWait();
    public static extern void sleep(long milliseconds);
    public static extern void yield();
    public extern JThreadState getState();
    public extern void interrupt();
    public extern bool isAlive();
    public extern bool isDaemon();
    public extern void join(long milliseconds);
    public extern void setDaemon(bool isDaemon);
    public extern void setName(string name);
    public extern void setPriority(int priority);
    public extern void start();
}

[JavaClass("java/lang/ThreadLocal")]
sealed class JThreadLocal
{
    public extern JThreadLocal();
    public extern object? get();
    public extern void set(object? value);
}

[JavaClass("java/lang/ref/WeakReference")]
sealed class JWeakReference
{
    public extern JWeakReference(object? referent);
    public extern void clear();
    public extern bool refersTo(object? referent);
    public extern object? get();
}

[JavaClass("java/lang/Long")]
sealed partial class JLong
{
    public static extern long divideUnsigned(long dividend, long divisor);
    public static extern long remainderUnsigned(long dividend, long divisor);
    public static extern int bitCount(long value);
    public static extern long reverseBytes(long value);
    public static extern int numberOfLeadingZeros(long value);
    public static extern int numberOfTrailingZeros(long value);
}

[JavaClass("java/lang/Integer")]
sealed class JInteger
{
    public static extern JInteger valueOf(int value);
    public static extern int bitCount(int value);
    public static extern int reverseBytes(int value);
    public static extern int numberOfLeadingZeros(int value);
    public static extern int numberOfTrailingZeros(int value);
}

[JavaClass("java/lang/Math")]
static class JMath
{
    public static extern double acos(double value);
    public static extern double asin(double value);
    public static extern double atan(double value);
    public static extern double atan2(double y, double x);
    public static extern double cbrt(double value);
    public static extern double ceil(double value);
    public static extern double cos(double value);
    public static extern double cosh(double value);
    public static extern double exp(double value);
    public static extern double floor(double value);
    public static extern double fma(double left, double right, double addend);
    public static extern float fma(float left, float right, float addend);
    public static extern int getExponent(double value);
    public static extern double log(double value);
    public static extern double log10(double value);
    public static extern double log1p(double value);
    public static extern long multiplyHigh(long left, long right);
    public static extern double pow(double value, double power);
    public static extern double rint(double value);
    public static extern double scalb(double value, int exponent);
    public static extern double sin(double value);
    public static extern double sinh(double value);
    public static extern double sqrt(double value);
    public static extern double tan(double value);
    public static extern double tanh(double value);
}
