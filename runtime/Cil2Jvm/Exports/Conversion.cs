namespace Cil2Jvm.Exports;

/// <summary>How the values of one type cross to Java and back: two functions that the compiler generates.</summary>
[Untyped]
class Conversion(int toJava, int fromJava, ClrType? context)
{
    public static Conversion Of(int toJava, int fromJava, ClrType? context) => new(toJava, fromJava, context);

    public virtual object? ToJava(object? value) => Tables.Invoke(toJava, value, context);

    public virtual object? FromJava(object? value) => Tables.Invoke(fromJava, value, context);

    /// <summary>Whether Java's value is what <paramref name="value"/> converts to, and so may stay.</summary>
    public bool Matches(object? value, object? java) => ToJava(value) is var converted && converted == java
        || converted is not Managed { Type.IsValueType: false } && JObjects.deepEquals(converted, java);

    /// <summary>Java's collections may be asked about a value of any class, and simply do not have it.</summary>
    public bool TryFromJava<T>(object? java, out T value)
    {
        try
        {
            value = (T)FromJava(java)!;
            return true;
        }
        catch (SystemException failure)
            when (failure is InvalidCastException or NullReferenceException or OverflowException)
        {
            value = default!;
            return false;
        }
    }
}

/// <summary>The conversion of a type that is known only at run time.</summary>
[Untyped]
sealed class DynamicConversion(ClrType type) : Conversion(0, 0, null)
{
    public override object? ToJava(object? value) => Objects.ToJava(value, type);

    public override object? FromJava(object? value) => Objects.FromJava(value, type);
}

/// <summary>What Java holds in place of a delegate. The compiler derives a class for each delegate type.</summary>
class DelegateView
{
    object target = null!;
    ClrType? context;

    public static void Bind(DelegateView view, object target, ClrType? context) =>
        (view.target, view.context) = (target, context);

    public static object DelegateOf(DelegateView view) => view.target;

    public static ClrType? ContextOf(DelegateView view) => view.context;

    /// <summary>The delegate behind a view, if it has the type.</summary>
    public static object? Unwrap(object function, ClrType type) =>
        function is DelegateView view && Casts.IsInstance(view.target, type) ? view.target : null;

    public override bool Equals(object? other) => other is DelegateView view && target.Equals(view.target);

    public override int GetHashCode() => target.GetHashCode();
}

/// <summary>What Java holds in place of a struct whose boxes have no class in common. The box is Java's own.</summary>
[Untyped]
abstract class StructView : JObject
{
    object box = null!;

    public static void Bind(StructView view, object box)
    {
        view.box = box;
        JVarHandle.releaseFence();
    }

    /// <summary>Where Java has the struct as one of its interfaces, it holds the box itself.</summary>
    public static object? BoxOf(object? value) => value is StructView view ? view.box : value;

    public override bool Equals(object? other) => box.Equals(BoxOf(other));

    public override int GetHashCode() => box.GetHashCode();

    public override string? ToString() => box.ToString();
}

/// <summary>A Java object that stands for a .NET one, or the reverse. It crosses back as that object.</summary>
interface IView
{
    object Source { get; }
}
