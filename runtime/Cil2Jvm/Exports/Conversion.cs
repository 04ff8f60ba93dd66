namespace Cil2Jvm.Exports;

/// <summary>How the values of one type cross to Java and back: two functions that the compiler generates.</summary>
[Untyped]
sealed class Conversion(int toJava, int fromJava, ClrType? context)
{
    public static Conversion Of(int toJava, int fromJava, ClrType? context) => new(toJava, fromJava, context);

    public object? ToJava(object? value) => Tables.Invoke(toJava, value, context);

    public object? FromJava(object? value) => Tables.Invoke(fromJava, value, context);

    /// <summary>Whether Java's value is what <paramref name="value"/> converts to, so that it need not be replaced.</summary>
    public bool Matches(object? value, object? java) => ToJava(value) is var converted && converted == java
        || converted is not Managed { Type.IsValueType: false } && JObjects.deepEquals(converted, java);
}

/// <summary>What Java holds in place of a delegate. The compiler derives a class for each delegate type.</summary>
class DelegateView
{
    object target = null!;
    ClrType? context;

    public static void Bind(DelegateView view, object target, ClrType? context) => (view.target, view.context) = (target, context);

    public static object DelegateOf(DelegateView view) => view.target;

    public static ClrType? ContextOf(DelegateView view) => view.context;

    /// <summary>The delegate behind a view, if it has the type.</summary>
    public static object? Unwrap(object function, ClrType type) => function is DelegateView view && Casts.IsInstance(view.target, type) ? view.target : null;

    public override bool Equals(object? other) => other is DelegateView view && target.Equals(view.target);

    public override int GetHashCode() => target.GetHashCode();
}

/// <summary>A Java object that stands for a .NET one, or the reverse. It crosses back as that object.</summary>
interface IView
{
    object Source { get; }
}
