namespace Cil2Jvm.Runtime;

/// <summary>
/// A delegate bound to one method is an instance of a class made for that method; <c>_methodBase</c> holds the generic
/// context. A multicast delegate is an instance of the delegate type's own class.
/// </summary>
static class Delegates
{
    public static void CheckTarget(object? target)
    {
        if (target == null)
        {
            MulticastDelegate.ThrowNullThisInDelegateToInstance();
        }
    }

    public static int InvocationCount(MulticastDelegate multicast) => (int)multicast._invocationCount;

    public static object InvocationAt(MulticastDelegate multicast, int index) => Jvm.As<object[]>(multicast._invocationList)[index];

    public static object NewMulticast(ClrType type) => Types.Blank(type);
}

/// <summary>What a function pointer points to. There is one instance for each method, so that pointers compare as they should.</summary>
[Untyped]
abstract class FunctionPointer
{
    public ClrType? Context;

    /// <summary>For a static virtual method, a blank instance of the type that implements it.</summary>
    public object? Receiver;

    public static object Intern(FunctionPointer pointer) => Registry.All.putIfAbsent(pointer, pointer) ?? pointer;

    public override int GetHashCode() => JSystem.identityHashCode(Jvm.As<JObject>(this).getClass()) + (Context?.Hash ?? 0);

    public override bool Equals(object? other) =>
        Jvm.As<JObject>(this).getClass() == Jvm.As<JObject>(other).getClass() && Context == Jvm.As<FunctionPointer>(other).Context
        && Receiver == Jvm.As<FunctionPointer>(other).Receiver;

    static class Registry
    {
        public static readonly JConcurrentHashMap All = new();
    }
}
