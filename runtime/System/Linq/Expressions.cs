namespace Cil2Jvm.Overlay;

/// <summary>The original emits the thunk that enters the interpreter, even when dynamic code is off.</summary>
[Patch("System.Dynamic.Utils.DelegateHelpers, System.Linq.Expressions")]
static class InterpreterDelegatesPatch
{
    public static Delegate CreateObjectArrayDelegate(Type delegateType, Func<object?[], object?> handler)
    {
        ClrType type = Types.Behind(delegateType);
        return Metadata.NewLateDelegate(type, handler, new BoxingTarget(LateDelegates.InvokeOf(type).Signature, handler));
    }
}

/// <summary>Without dynamic code the original lifts only primitives, for fear that the instantiation has no code.</summary>
[Patch("System.Dynamic.Utils.TypeUtils, System.Linq.Expressions")]
static class LiftingPatch
{
    public static Type LiftPrimitiveOrThrow(Type type) =>
        type.IsValueType && Nullable.GetUnderlyingType(type) == null ? typeof(Nullable<>).MakeGenericType(type) : type;
}
