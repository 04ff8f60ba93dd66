namespace Cil2Jvm;

/// <summary>Operations that the compiler expands.</summary>
static class Jvm
{
    /// <summary>The same reference, without a test. A wrong guess throws where the result is first used.</summary>
    public static extern T As<T>(object? value);

    public static extern object? BaseOf<T>(ref readonly T location);

    public static extern long OffsetOf<T>(ref readonly T location);

    public static extern ref T At<T>(object? memory, long offset);

    public static extern ClrType TypeOf<T>() where T : allows ref struct;

    /// <summary>Throws a Java exception as it is. It is declared with a result so that a <c>throw</c> can follow.</summary>
    public static extern Exception Throw(object throwable);

    /// <summary>Code that cannot be converted, for a literal reason. Those who lead here are warned at build time.</summary>
    public static extern Exception Unsupported(string reason);

    /// <summary>A blank instance of the class, with another runtime type than its own.</summary>
    public static extern T New<T>(ClrType type);

    /// <summary>The JVM's division, which does not check for overflow.</summary>
    public static extern T Divide<T>(T left, T right);

    public static extern T Remainder<T>(T left, T right);

    /// <summary>Sets a static field whose name C# cannot spell.</summary>
    public static extern void SetStatic<TOwner>(string name, object? value);

    /// <summary>A new exception of the type that the user has mapped exactly this Java class to, if there is one.</summary>
    public static extern Exception? MapException(string javaClass, string? message, Exception inner);

    /// <summary>Whether the type is one that a user has bound to a Java class, and the object is of that class.</summary>
    public static extern bool IsBoundInstance(object value, ClrType type);

    /// <summary>Whether any of the user's assemblies has a way into native code, as a constant.</summary>
    public static extern bool CallsNativeCode();

    /// <summary>A native function pointer for the delegate; zero if its type cannot be marshalled.</summary>
    public static extern long CallbackAddress(Delegate target);

    /// <summary>A delegate that calls the native function; null if the type cannot be marshalled.</summary>
    public static extern Delegate? NativeDelegate(ClrType type, long address);

    public static extern void KeepAlive(object? value);

    /// <summary>Whether a library's own API has values of any type, as a constant.</summary>
    public static extern bool ExportsObjects();

    /// <summary>Calls <see cref="Exports.Recipes.Add"/> for each recipe of the API.</summary>
    public static extern void AddRecipes();

    /// <summary>The conversion's <c>invariantGlobalization</c> option, as a constant.</summary>
    public static extern bool IsGlobalizationInvariant();
}
