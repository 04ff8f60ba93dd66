namespace Java;

[JavaClass("java/lang/Throwable")]
class JThrowable
{
    public virtual extern string? getMessage();
    public virtual extern JThrowable? getCause();
    public extern JavaArray<JStackTraceElement> getStackTrace();
    public extern void setStackTrace(JavaArray<JStackTraceElement> frames);
}

[JavaClass("java/lang/RuntimeException")]
class JRuntimeException : JThrowable;

[JavaClass("java/lang/StackTraceElement")]
sealed class JStackTraceElement
{
    public extern string getClassName();
    public extern string getMethodName();
    public extern string? getFileName();
    public extern int getLineNumber();
}

// These derive from Exception only so that C# lets a catch clause name them. Such a clause sees the JVM's exception.

[JavaClass("java/lang/ArithmeticException")]
sealed class JArithmeticException : Exception;

[JavaClass("java/lang/ClassCastException")]
sealed class JClassCastException : Exception;

[JavaClass("java/lang/IndexOutOfBoundsException")]
sealed class JIndexOutOfBoundsException : Exception;

[JavaClass("java/lang/InterruptedException")]
sealed class JInterruptedException : Exception;

[JavaClass("java/io/IOException")]
sealed class JIOException : Exception;

[JavaClass("java/lang/NegativeArraySizeException")]
sealed class JNegativeArraySizeException : Exception;

[JavaClass("java/lang/NullPointerException")]
sealed class JNullPointerException : Exception;

[JavaClass("java/lang/OutOfMemoryError")]
sealed class JOutOfMemoryError : Exception;

[JavaClass("java/lang/VirtualMachineError")]
sealed class JVirtualMachineError : Exception;

[JavaClass("java/lang/LinkageError")]
sealed class JLinkageError : Exception;

/// <summary>For a catch clause that must see everything, the JVM's errors included.</summary>
[JavaClass("java/lang/Throwable")]
sealed class JAnyThrowable : Exception;
