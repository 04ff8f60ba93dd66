using System.Reflection;

namespace Cil2Jvm.Overlay;

/// <summary>The originals have the CLR bind and look up code addresses.</summary>
[Patch(typeof(Delegate))]
static class DelegateReflectionPatch
{
    const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    public static object? DynamicInvokeImpl(Delegate self, object?[]? args) => self.GetType().GetMethod(nameof(Action.Invoke))!.Invoke(self, args);

    public static MethodInfo GetMethodImpl(Delegate self) => LateDelegates.MethodOf(self);

    public static Delegate? CreateDelegate(Type type, MethodInfo method, bool throwOnBindFailure) =>
        Require(LateDelegates.Bind(LateDelegates.DelegateType(type), null, Own(method), mayBeClosed: false), throwOnBindFailure);

    public static Delegate? CreateDelegate(Type type, object? firstArgument, MethodInfo method, bool throwOnBindFailure) =>
        Require(LateDelegates.Bind(LateDelegates.DelegateType(type), firstArgument, Own(method), mayBeClosed: true), throwOnBindFailure);

    public static Delegate? CreateDelegate(Type type, object target, string method, bool ignoreCase, bool throwOnBindFailure)
    {
        ArgumentNullException.ThrowIfNull(target);
        return Require(BindByName(type, target.GetType(), target, method, ignoreCase), throwOnBindFailure);
    }

    public static Delegate? CreateDelegate(Type type, Type target, string method, bool ignoreCase, bool throwOnBindFailure)
    {
        ArgumentNullException.ThrowIfNull(target);
        return Require(BindByName(type, target, null, method, ignoreCase), throwOnBindFailure);
    }

    static Delegate? BindByName(Type type, Type owner, object? target, string method, bool ignoreCase)
    {
        ArgumentNullException.ThrowIfNull(method);
        BindingFlags flags = Any | (target == null ? BindingFlags.Static : BindingFlags.Instance) | (ignoreCase ? BindingFlags.IgnoreCase : 0);
        Delegate? bound = null;
        for (Type? level = owner; bound == null && level != null; level = level.BaseType)
        {
            foreach (MemberInfo candidate in level.GetMember(method, MemberTypes.Method, flags))
            {
                bound ??= LateDelegates.Bind(LateDelegates.DelegateType(type), target, (MethodObject)candidate, mayBeClosed: target != null);
            }
        }

        return bound;
    }

    static MethodObject Own(MethodInfo method) => (method ?? throw new ArgumentNullException(nameof(method))) as MethodObject
        ?? throw new ArgumentException(SR.Argument_MustBeRuntimeMethodInfo, nameof(method));

    static Delegate? Require(Delegate? bound, bool isRequired) => bound == null && isRequired ? throw new ArgumentException(SR.Arg_DlgtTargMeth) : bound;
}

[Patch(typeof(MulticastDelegate))]
static class MulticastReflectionPatch
{
    public static MethodInfo GetMethodImpl(MulticastDelegate self) => LateDelegates.MethodOf(self.GetInvocationList()[^1]);
}
