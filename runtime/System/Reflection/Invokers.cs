using System.Reflection;

namespace Cil2Jvm.Runtime;

/// <summary>The original caches a stub that the CLR generates.</summary>
[Replace(typeof(MethodInvoker))]
sealed class MethodInvokerObject(MethodBase method)
{
    public static MethodInvokerObject Create(MethodBase method) => new(method ?? throw new ArgumentNullException(nameof(method)));

    public object? Invoke(object? obj) => Invoke(obj, []);

    public object? Invoke(object? obj, object? arg1) => Invoke(obj, [arg1]);

    public object? Invoke(object? obj, object? arg1, object? arg2) => Invoke(obj, [arg1, arg2]);

    public object? Invoke(object? obj, object? arg1, object? arg2, object? arg3) => Invoke(obj, [arg1, arg2, arg3]);

    public object? Invoke(object? obj, object? arg1, object? arg2, object? arg3, object? arg4) => Invoke(obj, [arg1, arg2, arg3, arg4]);

    public object? Invoke(object? obj, Span<object?> arguments)
    {
        object?[] copy = arguments.ToArray();
        object? result = obj == null && method is ConstructorInfo constructor
            ? constructor.Invoke(BindingFlags.DoNotWrapExceptions, null, copy, null)
            : method.Invoke(obj, BindingFlags.DoNotWrapExceptions, null, copy, null);
        copy.CopyTo(arguments);
        return result;
    }
}

/// <summary>The original caches a stub that the CLR generates.</summary>
[Replace(typeof(ConstructorInvoker))]
sealed class ConstructorInvokerObject(MethodInvokerObject invoker)
{
    public static ConstructorInvokerObject Create(ConstructorInfo constructor) =>
        new(new MethodInvokerObject(constructor ?? throw new ArgumentNullException(nameof(constructor))));

    public object Invoke() => Invoke([]);

    public object Invoke(object? arg1) => Invoke([arg1]);

    public object Invoke(object? arg1, object? arg2) => Invoke([arg1, arg2]);

    public object Invoke(object? arg1, object? arg2, object? arg3) => Invoke([arg1, arg2, arg3]);

    public object Invoke(object? arg1, object? arg2, object? arg3, object? arg4) => Invoke([arg1, arg2, arg3, arg4]);

    public object Invoke(Span<object?> arguments) => invoker.Invoke(null, arguments)!;
}
