namespace Cil2Jvm.Runtime;

/// <summary>A Java exception, as .NET code sees it. It turns back into itself when it is thrown again.</summary>
sealed class JavaException(JThrowable thrown) : Exception(thrown.ToString())
{
    public readonly JThrowable Thrown = thrown;
}

/// <summary>Translates between what the JVM throws and what .NET code throws and catches.</summary>
static class Exceptions
{
    /// <summary>What Java code has thrown into .NET code, which is no fault of the JVM's whatever its class.</summary>
    public static JMap? ThrownByJava;

    public static Exception Catch(JThrowable thrown)
    {
        if ((object)thrown is not ManagedThrowable own)
        {
            return Translate(thrown);
        }

        own.WasThrown = true;
        return Jvm.As<Exception>(own);
    }

    public static JThrowable ToThrow(object? value)
    {
        Exception exception = value as Exception ?? (value == null ? new NullReferenceException() : new RuntimeWrappedException(value));
        Jvm.As<ManagedThrowable>(exception).WasThrown = true;
        return Rethrow(exception);
    }

    public static JThrowable Rethrow(object exception) => exception is JavaException foreign ? foreign.Thrown : Jvm.As<JThrowable>(exception);

    /// <summary>What leaves for a Java caller: the JVM's faults become .NET's exceptions, and the rest stay as they are.</summary>
    public static JThrowable ToJava(JThrowable thrown) => Rethrow(Catch(thrown));

    public static Exception Unsupported(string reason) => new PlatformNotSupportedException("This code could not be converted for the JVM: " + reason + ".");

    public static Exception Unimplemented(string method) => new EntryPointNotFoundException("The object has no implementation of " + method + ".");

    public static void NoHardware() => throw new PlatformNotSupportedException();

    static Exception Translate(JThrowable thrown)
    {
        Exception translated = (object)thrown switch
        {
            not (JVirtualMachineError or JLinkageError) when ThrownByJava?.containsKey(thrown) == true => new JavaException(thrown),
            JNullPointerException => new NullReferenceException(),
            JIndexOutOfBoundsException => new IndexOutOfRangeException(),
            JArithmeticException => new DivideByZeroException(),
            JClassCastException => new InvalidCastException(thrown.getMessage()),
            JNegativeArraySizeException => new OverflowException(),
            JOutOfMemoryError => new OutOfMemoryException(),
            // .NET code cannot catch a stack overflow, and must not hide a broken class path.
            JVirtualMachineError or JLinkageError => throw Jvm.Throw(thrown),
            _ => new JavaException(thrown),
        };
        Jvm.As<JThrowable>(translated).setStackTrace(thrown.getStackTrace());
        Jvm.As<ManagedThrowable>(translated).WasThrown = true;
        return translated;
    }
}
