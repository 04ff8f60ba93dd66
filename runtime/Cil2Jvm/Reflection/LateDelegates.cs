using System.Reflection;

namespace Cil2Jvm.Runtime;

/// <summary>What a delegate that was bound at run time calls, with its target and its arguments.</summary>
interface ILateTarget
{
    object? Call(object? target, JavaArray<object?> frame);
}

/// <summary>Binds delegates to methods that reflection found, and finds the methods of delegates.</summary>
static class LateDelegates
{
    public static Routine InvokeOf(ClrType type) => ((MethodObject)Types.Reflect(type).GetMethod(nameof(Action.Invoke))!).Routine;

    public static ClrType DelegateType(Type type)
    {
        ArgumentNullException.ThrowIfNull(type);
        ClrType handle = Types.Behind(type);
        return handle.Has(Traits.Delegate) ? handle : throw new ArgumentException(SR.Arg_MustBeDelegate, nameof(type));
    }

    /// <summary>Null if the signatures do not fit (ECMA-335 II.14.6).</summary>
    public static Delegate? Bind(ClrType type, object? target, MethodObject method, bool mayBeClosed)
    {
        Routine routine = method.Routine;
        ClrType[] given = InvokeOf(type).Signature, wanted = routine.Signature;
        ClrType receiver = routine.Owner.IsValueType ? Types.Make(TypeKind.ByRef, 0, routine.Owner) : routine.Owner;
        ClrType[] parameters = routine.IsStatic ? wanted[1..] : [receiver, .. wanted.AsSpan(1)];
        int bound = parameters.Length - (given.Length - 1);
        bool fits = !routine.IsOpen && Passes(wanted[0], given[0]) && bound switch
        {
            0 => target == null,
            1 when routine.IsStatic => mayBeClosed && parameters[0].IsReference && (target == null || Casts.IsInstance(target, parameters[0])),
            1 => mayBeClosed && (target == null || Casts.IsInstance(target, routine.Owner)),
            _ => false,
        };
        for (int index = 1; fits && index < given.Length; index++)
        {
            fits = Passes(given[index], parameters[index - 1 + bound]);
        }

        if (fits)
        {
            Metadata.RequireMethod(routine);
        }

        return fits ? Metadata.NewLateDelegate(type, target, method.Canonical) : null;
    }

    public static MethodInfo MethodOf(Delegate bound)
    {
        if (bound._methodBase is ILateTarget late)
        {
            return late as MethodInfo ?? MethodOf(((BoxingTarget)late).Handler);
        }

        string className = Jvm.As<JObject>(bound).getClass().getName(), key = className[(className.LastIndexOf('$') + 1)..];
        for (RecordReader reader = Metadata.Closures(); reader.HasMore;)
        {
            var (name, row, definition, isVirtual, arguments) = (reader.Text(), reader.Number(), reader.Number(), reader.Number() != 0, reader.Text());
            if (name == key)
            {
                MethodObject declared = Find(bound, row, Definition.Get(definition), new RecordReader(arguments));
                return isVirtual ? declared.OverrideIn(Types.Of(bound._target!)) : declared;
            }
        }

        throw Exceptions.Unsupported("it asks for the method of a delegate that Java implements");
    }

    /// <summary>The arguments are in the record, in the delegate's context, or else in the type of its target.</summary>
    static MethodObject Find(Delegate bound, int row, Definition owner, RecordReader closed)
    {
        var found = new JArrayList();
        while (closed.HasMore)
        {
            found.add(closed.Type(null));
        }

        JavaArray<ClrType> arguments = Jvm.As<ClrType?>(bound._methodBase)?.Arguments ?? Types.ToArray(found);
        for (ClrType? level = arguments.Length < owner.Parameters.Length ? Types.Of(bound._target!) : null; level != null; level = level.Base)
        {
            arguments = level.Definition?.Number == owner.Number ? level.Arguments : arguments;
        }

        var outer = new JavaArray<ClrType>(owner.Parameters.Length);
        JSystem.arraycopy(arguments, 0, outer, 0, outer.Length);
        var method = (MethodObject)TypeObject.Of(Types.Make(TypeKind.Named, owner.Number, outer)).Members.Declared(row);
        return method.IsGenericMethod ? method.Instantiate(Generics.After(arguments, outer.Length)) : method;
    }

    static bool Passes(ClrType from, ClrType to) =>
        from == to || (from.IsReference ? Casts.IsAssignable(from, to) : from.Primitive != 0 && from.Primitive == to.Primitive);
}

/// <summary>Hands a delegate's arguments, boxed, to a function that takes them in an array.</summary>
sealed class BoxingTarget(ClrType[] signature, Func<object?[], object?> handler) : ILateTarget
{
    public readonly Func<object?[], object?> Handler = handler;

    readonly bool returnsNothing = signature[0] == Types.Behind(typeof(void));

    public object? Call(object? target, JavaArray<object?> frame)
    {
        var arguments = new object?[frame.Length];
        for (int index = 0; index < arguments.Length; index++)
        {
            arguments[index] = Frames.ToBox(frame[index], signature[index + 1]);
        }

        try
        {
            object? result = Handler(arguments);
            return returnsNothing ? null : Frames.FromBox(result, signature[0]);
        }
        finally
        {
            for (int index = 0; index < arguments.Length; index++)
            {
                if (signature[index + 1].Kind == TypeKind.ByRef)
                {
                    Frames.StoreThrough(frame[index], signature[index + 1].Element, arguments[index]);
                }
            }
        }
    }
}
