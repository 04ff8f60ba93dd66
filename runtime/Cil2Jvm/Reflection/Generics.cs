using System.Reflection;

namespace Cil2Jvm.Runtime;

/// <summary>
/// The declaration of a generic parameter. The element of its runtime type is the type that declares it, or stands for
/// the method that does: its detail is the complement of the row, and it holds the declarations in place of a Type.
/// </summary>
[Untyped]
sealed class GenericParameter
{
    public readonly string Name;
    public readonly GenericParameterAttributes Flags;
    public readonly string Constraints;
    public readonly string Attributes;

    public GenericParameter(ClrType parameter)
    {
        var reader = new RecordReader(parameter.Element.Definition?.ParameterDeclarations ?? Jvm.As<string>(parameter.Element.Reflected));
        int position = 0;
        do
        {
            (Name, Flags, Constraints, Attributes) = (reader.Text(), (GenericParameterAttributes)reader.Number(), reader.Text(), reader.Text());
        }
        while (position++ < parameter.Detail);
    }
}

/// <summary>Generic parameters, and the arguments that their constraints allow (ECMA-335 II.9.11).</summary>
static class Generics
{
    public static JavaArray<ClrType> ParametersOf(ClrType owner, MethodRecord method)
    {
        ClrType scope = Types.Make(TypeKind.Method, ~method.Row, TypeObject.Declared(owner.Detail));
        scope.Reflected = method.GenericParameters;
        return ParametersIn(scope);
    }

    public static JavaArray<ClrType> Join(JavaArray<ClrType> first, JavaArray<ClrType> second)
    {
        var joined = new JavaArray<ClrType>(first.Length + second.Length);
        JSystem.arraycopy(first, 0, joined, 0, first.Length);
        JSystem.arraycopy(second, 0, joined, first.Length, second.Length);
        return joined;
    }

    public static JavaArray<ClrType> After(JavaArray<ClrType> all, int skipped)
    {
        var rest = new JavaArray<ClrType>(all.Length - skipped);
        JSystem.arraycopy(all, skipped, rest, 0, rest.Length);
        return rest;
    }

    /// <summary>A parameter's constraints, in the terms of its own declaration.</summary>
    public static JavaArray<ClrType> ConstraintsOf(ClrType parameter) => ConstraintsOf(parameter, parameter.Element.Definition != null
        ? parameter.Element.OwnArguments
        : Join(parameter.Element.Element.OwnArguments, ParametersIn(parameter.Element)));

    public static bool IsAssignable(ClrType from, ClrType to)
    {
        if (from.Kind != TypeKind.Parameter || from == to)
        {
            return Casts.IsAssignable(from, to);
        }

        JavaArray<ClrType> constraints = ConstraintsOf(from);
        bool holds = to == Jvm.TypeOf<object>();
        for (int index = 0; !holds && index < constraints.Length; index++)
        {
            holds = IsAssignable(constraints[index], to);
        }

        return holds;
    }

    /// <summary>The runtime types of a caller's arguments for <paramref name="parameters"/>, which they must suit.</summary>
    /// <param name="outer">The arguments of a method's type.</param>
    public static JavaArray<ClrType> Check(MemberInfo definition, JavaArray<ClrType> parameters, JavaArray<ClrType> outer, Type[] given)
    {
        var arguments = new JavaArray<ClrType>(given.Length);
        for (int index = 0; index < given.Length; index++)
        {
            arguments[index] = Types.Behind(given[index] ?? throw new ArgumentNullException());
            if (given[index].IsPointer || given[index].IsByRef || given[index].IsFunctionPointer || given[index] == typeof(void))
            {
                throw new ArgumentException(SR.Format(SR.Argument_NeverValidGenericArgument, given[index]));
            }
        }

        for (int index = 0; index < given.Length; index++)
        {
            if (!given[index].ContainsGenericParameters && !Suits(arguments[index], parameters[index], Join(outer, arguments)))
            {
                throw new ArgumentException(
                    SR.Format(SR.Argument_GenConstraintViolation, index, given[index], definition, TypeNames.Display(parameters[index])));
            }
        }

        return arguments;
    }

    static bool Suits(ClrType argument, ClrType parameter, JavaArray<ClrType> arguments)
    {
        GenericParameterAttributes flags = new GenericParameter(parameter).Flags;
        bool isConstructible = argument.IsValueType
            || argument.Has(Traits.DefaultConstructor) && !argument.Has(Traits.HiddenConstructor) && !Types.Reflect(argument).IsAbstract;
        bool suits = (argument.IsReference || !flags.HasFlag(GenericParameterAttributes.ReferenceTypeConstraint))
            && (argument.IsValueType && !argument.Has(Traits.Nullable) || !flags.HasFlag(GenericParameterAttributes.NotNullableValueTypeConstraint))
            && (isConstructible || !flags.HasFlag(GenericParameterAttributes.DefaultConstructorConstraint))
            && (!argument.Has(Traits.ByRefLike) || flags.HasFlag(GenericParameterAttributes.AllowByRefLike));
        JavaArray<ClrType> constraints = ConstraintsOf(parameter, arguments);
        for (int index = 0; suits && index < constraints.Length; index++)
        {
            suits = Casts.IsAssignable(argument, constraints[index]);
        }

        return suits;
    }

    static JavaArray<ClrType> ConstraintsOf(ClrType parameter, JavaArray<ClrType> arguments)
    {
        var constraints = new JArrayList();
        for (RecordReader reader = Metadata.ConstraintsOf(new GenericParameter(parameter)); reader.HasMore;)
        {
            constraints.add(reader.Type(arguments));
        }

        return Types.ToArray(constraints);
    }

    static JavaArray<ClrType> ParametersIn(ClrType scope)
    {
        var parameters = new JArrayList();
        for (var reader = new RecordReader(Jvm.As<string>(scope.Reflected)); reader.HasMore;)
        {
            _ = (reader.Text(), reader.Number(), reader.Text(), reader.Text());
            parameters.add(Types.Make(TypeKind.Parameter, parameters.size(), scope));
        }

        return Types.ToArray(parameters);
    }
}
