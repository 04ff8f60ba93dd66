using System.Reflection;

namespace Cil2Jvm.Runtime;

// Generic parameters, and instantiation.
sealed partial class TypeObject
{
    public override bool IsGenericTypeParameter => IsGenericParameter && !IsGenericMethodParameter;

    public override bool IsGenericMethodParameter => IsGenericParameter && Handle.Element.Kind == TypeKind.Method;

    public override GenericParameterAttributes GenericParameterAttributes => new GenericParameter(Parameter).Flags;

    ClrType Parameter => IsGenericParameter ? Handle : throw new InvalidOperationException(SR.Arg_NotGenericParameter);

    public override Type[] GetGenericParameterConstraints() => Reflect(Generics.ConstraintsOf(Parameter));

    public override Type MakeGenericType(params Type[] typeArguments)
    {
        ArgumentNullException.ThrowIfNull(typeArguments);
        if (!IsGenericTypeDefinition)
        {
            throw new InvalidOperationException(SR.Format(SR.Arg_NotGenericTypeDefinition, this));
        }

        if (typeArguments.Length != Handle.OwnArguments.Length)
        {
            throw new ArgumentException(SR.Argument_GenericArgsCount, nameof(typeArguments));
        }

        return Array.Exists(typeArguments, argument => argument is { IsSignatureType: true })
            ? MakeGenericSignatureType(this, typeArguments)
            : Types.Reflect(Metadata.MakeType(Handle, Generics.Check(this, Handle.OwnArguments, Handle.Arguments, typeArguments)));
    }

    /// <summary>The class that a parameter is constrained to derive from.</summary>
    Type ParameterBase()
    {
        JavaArray<ClrType> constraints = Generics.ConstraintsOf(Handle);
        for (int index = 0; index < constraints.Length; index++)
        {
            if (!constraints[index].IsInterface && constraints[index].Kind != TypeKind.Parameter)
            {
                return Types.Reflect(constraints[index]);
            }
        }

        return typeof(object);
    }
}
