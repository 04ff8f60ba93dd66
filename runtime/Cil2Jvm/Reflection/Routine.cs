using System.Globalization;
using System.Reflection;
using System.Text;

namespace Cil2Jvm.Runtime;

/// <summary>A method or a constructor, with all its generic arguments: its signature, and how it is called.</summary>
sealed class Routine(ClrType owner, MethodRecord record, JavaArray<ClrType> ownArguments)
{
    public readonly ClrType Owner = owner;
    public readonly MethodRecord Record = record;
    public readonly JavaArray<ClrType> OwnArguments = ownArguments;
    ClrType[]? signature;
    ClrType? context;

    public Routine(ClrType owner, MethodRecord record)
        : this(owner, record, record.Number == RecordReader.None ? new JavaArray<ClrType>(0) : Generics.ParametersOf(owner, record))
    {
    }

    public Routine(ClrType owner, MethodRecord record, ClrType[] signature)
        : this(owner, record) => this.signature = signature;

    public MethodAttributes Flags => (MethodAttributes)Record.Flags;

    public bool IsStatic { get; } = ((MethodAttributes)record.Flags).HasFlag(MethodAttributes.Static);

    public CallingConventions Convention => CallingConventions.Standard | (IsStatic ? 0 : CallingConventions.HasThis);

    /// <summary>The result, then the parameters.</summary>
    public ClrType[] Signature => signature ?? Once.Publish(ref signature, ReadSignature());

    /// <summary>What the invoker finds the generic arguments in.</summary>
    public ClrType Context => context ??= OwnArguments.Length == 0
        ? Owner
        : Types.Make(TypeKind.Method, Record.Number, Generics.Join(Owner.OwnArguments, OwnArguments));

    public bool IsOpen => TypeObject.IsOpen(Owner) || TypeObject.IsOpen(Context);

    public bool IsSameAs(Routine other) => Context == other.Context && Owner == other.Owner && Record.Row == other.Record.Row;

    /// <summary>The result's, then the parameters'.</summary>
    public ParameterInfo[] Describe(MemberInfo member)
    {
        var (reader, described) = (new RecordReader(Record.Parameters), new ParameterInfo[Signature.Length]);
        for (int index = 0; index < described.Length; index++)
        {
            described[index] = new ParameterObject(member, index - 1, Signature[index], Next(), Next());
        }

        return described;

        string Next() => reader.HasMore ? reader.Text() : "";
    }

    public object? Call(JavaArray<object?> frame) =>
        Record.Invoker == ArrayMethods.Invoker ? ArrayMethods.Call(Owner, frame) : Tables.Invoke(Record.Invoker, frame, Context);

    public void CheckTarget(object? target)
    {
        if (!IsStatic && !Casts.IsInstance(target, Owner))
        {
            throw new TargetException(target == null
                ? SR.RFLCT_Targ_StatMethReqTarg
                : SR.Format(SR.RFLCT_Targ_ITargMismatch_WithType, Types.Reflect(Owner), target.GetType()));
        }
    }

    /// <summary>Calls with reflection's conversions, and writes by-reference arguments back. Returns a frame's value.</summary>
    public object? Invoke(MethodBase member, object? receiver, BindingFlags flags, Binder? binder, object?[]? arguments, CultureInfo? culture)
    {
        if ((arguments?.Length ?? 0) != Record.ParameterCount)
        {
            throw new TargetParameterCountException(SR.Arg_ParmCnt);
        }

        ClrType[] types = Signature;
        int first = IsStatic ? 0 : 1;
        var frame = new JavaArray<object?>(first + Record.ParameterCount);
        if (!IsStatic)
        {
            frame[0] = receiver;
        }

        bool hasConverted = false;
        for (int index = 0; index < Record.ParameterCount; index++)
        {
            bool isReady = Frames.IsReady(arguments![index], types[index + 1]);
            frame[first + index] = isReady ? arguments[index] : Convert(member, arguments, index, binder, culture);
            hasConverted |= !isReady;
        }

        object? result = flags.HasFlag(BindingFlags.DoNotWrapExceptions) ? Call(frame) : CallWrapped(frame);
        for (int index = 0; hasConverted && index < Record.ParameterCount; index++)
        {
            if (types[index + 1].Kind == TypeKind.ByRef)
            {
                arguments![index] = Frames.ToBox(frame[first + index], types[index + 1]);
            }
        }

        return result;
    }

    public override string ToString()
    {
        var text = new StringBuilder(ShortName(Signature[0])).Append(' ').Append(Record.Name);
        for (int index = 0; index < OwnArguments.Length; index++)
        {
            text.Append(index == 0 ? '[' : ',').Append(TypeNames.Simple(OwnArguments[index])).Append(index == OwnArguments.Length - 1 ? "]" : "");
        }

        return text.Append('(').Append(ParameterList(Signature.AsSpan(1))).Append(')').ToString();
    }

    public static string ParameterList(ReadOnlySpan<ClrType> types)
    {
        var text = new StringBuilder();
        foreach (ClrType type in types)
        {
            text.Append(text.Length > 0 ? ", " : "").Append(type.Kind == TypeKind.ByRef ? ShortName(type)[..^1] + " ByRef" : ShortName(type));
        }

        return text.ToString();
    }

    /// <summary>In a member's text, primitives and nested types go without their namespace.</summary>
    public static string ShortName(ClrType type)
    {
        Type root = Types.Reflect(type).GetRootElementType();
        return root.IsPrimitive || root.IsNested || root == typeof(void) ? TypeNames.Simple(type) : TypeNames.Display(type);
    }

    static object? DefaultOf(ParameterInfo parameter)
    {
        ClrType type = Types.Behind(parameter.ParameterType).Boxed;
        return parameter.DefaultValue switch
        {
            DBNull => throw new ArgumentException(SR.Arg_VarMissNull, "parameters"),
            { } number when type.Has(Traits.Enum) => Frames.Coerce(number, type, null, null),
            var other => other,
        };
    }

    [MethodImpl(NoInlining)]
    object? Convert(MethodBase member, object?[] arguments, int index, Binder? binder, CultureInfo? culture)
    {
        if (arguments[index] is Missing && arguments[index] == Type.Missing)
        {
            arguments[index] = DefaultOf(member.GetParametersAsSpan()[index]!);
        }

        return Frames.FromBox(Frames.Coerce(arguments[index], Signature[index + 1], binder, culture), Signature[index + 1]);
    }

    object? CallWrapped(JavaArray<object?> frame)
    {
        try
        {
            return Call(frame);
        }
        catch (Exception error)
        {
            throw new TargetInvocationException(error);
        }
    }

    ClrType[] ReadSignature()
    {
        var (reader, types) = (new RecordReader(Record.Parameters), new ClrType[Record.ParameterCount + 1]);
        JavaArray<ClrType> arguments = Generics.Join(Owner.OwnArguments, OwnArguments);
        for (int index = 0; index < types.Length; index++, reader.Text())
        {
            types[index] = new RecordReader(reader.Text()).Type(arguments);
        }

        return types;
    }
}
