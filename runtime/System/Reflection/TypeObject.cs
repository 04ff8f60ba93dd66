using System.Reflection;

namespace Cil2Jvm.Runtime;

/// <summary>The <see cref="Type"/> of a runtime type. The original is a view of the CLR's own type structures.</summary>
[Replace(typeof(RuntimeType))]
sealed partial class TypeObject(ClrType handle) : TypeInfo, ICloneable
{
    const int SerializableFlag = 0x2000;

    public readonly ClrType Handle = handle;

    /// <summary>The names and values of an enum, once they have been read.</summary>
    public object? EnumInfo;

    public override string Name => TypeNames.Simple(Handle);

    public override string? FullName => ContainsGenericParameters && !IsGenericTypeDefinition ? null : TypeNames.Full(Handle);

    public override string? AssemblyQualifiedName => FullName is { } name ? name + ", " + TypeNames.AssemblyOf(Handle) : null;

    public override string? Namespace
    {
        get
        {
            Definition outermost = Root.Definition!;
            while (outermost.Enclosing != RecordReader.None)
            {
                outermost = Definition.Get(outermost.Enclosing);
            }

            return outermost.Namespace.Length == 0 ? null : outermost.Namespace;
        }
    }

    public override Assembly Assembly => AssemblyObject.Get(Root.Definition!.Assembly);

    public override Type? BaseType => IsGenericParameter ? ParameterBase() : Reflect(Handle.Base);

    public override Type? DeclaringType => Handle switch
    {
        { Kind: TypeKind.Parameter } => Reflect(Root),
        { Definition.Enclosing: not RecordReader.None and int enclosing } => Reflect(Declared(enclosing)),
        _ => null,
    };

    public override Type? ReflectedType => DeclaringType;

    public override Type UnderlyingSystemType => this;

    public override RuntimeTypeHandle TypeHandle => new(Jvm.As<RuntimeType>(this));

    public override MemberTypes MemberType => IsPublic || IsNotPublic ? MemberTypes.TypeInfo : MemberTypes.NestedType;

    public override bool IsCollectible => false;

    public override bool IsSecurityCritical => true;

    public override bool IsSecuritySafeCritical => false;

    public override bool IsSecurityTransparent => false;

    public override bool IsEnum => Handle.Has(Traits.Enum);

    public override bool IsByRefLike => Handle.Has(Traits.ByRefLike);

    public override bool IsSZArray => Handle.Kind == TypeKind.Vector;

    public override bool IsFunctionPointer => Handle.Kind == TypeKind.FunctionPointer;

    public override bool IsTypeDefinition => Handle.Definition != null && Handle.Arguments.Length == 0;

    public override bool IsGenericType => Handle.Definition is { Parameters.Length: > 0 };

    public override bool IsGenericTypeDefinition => Handle.Kind == TypeKind.Definition;

    public override bool IsConstructedGenericType => IsGenericType && !IsGenericTypeDefinition;

    public override bool IsGenericParameter => Handle.Kind == TypeKind.Parameter;

    public override int GenericParameterPosition => IsGenericParameter ? Handle.Detail : throw new InvalidOperationException(SR.Arg_NotGenericParameter);

    public override bool ContainsGenericParameters => IsOpen(Handle);

    public bool IsActualEnum => IsEnum;

    public bool IsActualValueType => Handle.IsValueType;

    public bool IsActualInterface => Handle.IsInterface;

    public bool IsNullableOfT => Handle.Has(Traits.Nullable);

    /// <summary>The type that this one is an array of, a pointer to, a parameter of or a Java subclass of.</summary>
    ClrType Root
    {
        get
        {
            ClrType root = Handle;
            while (root.Definition == null)
            {
                root = root.Kind == TypeKind.Foreign ? root.Base! : root.Element;
            }

            return root;
        }
    }

    public static TypeObject Of(ClrType type) => Jvm.As<TypeObject>(Types.Reflect(type));

    public static CorElementType ElementTypeOf(ClrType type) => type.Kind switch
    {
        _ when type.Primitive != 0 => (CorElementType)type.Primitive,
        TypeKind.Vector => CorElementType.ELEMENT_TYPE_SZARRAY,
        TypeKind.Array => CorElementType.ELEMENT_TYPE_ARRAY,
        TypeKind.Pointer => CorElementType.ELEMENT_TYPE_PTR,
        TypeKind.ByRef => CorElementType.ELEMENT_TYPE_BYREF,
        TypeKind.FunctionPointer => CorElementType.ELEMENT_TYPE_FNPTR,
        _ => type.IsValueType ? CorElementType.ELEMENT_TYPE_VALUETYPE : CorElementType.ELEMENT_TYPE_CLASS,
    };

    public static bool operator ==(TypeObject? left, TypeObject? right) => (object?)left == right;

    public static bool operator !=(TypeObject? left, TypeObject? right) => (object?)left != right;

    public override bool Equals(object? other) => (object)this == other;

    public override int GetHashCode() => Handle.Hash;

    public override string ToString() => TypeNames.Display(Handle);

    public object Clone() => this;

    public bool IsDelegate() => Handle.Has(Traits.Delegate);

    public CorElementType GetCorElementType() => IsEnum ? CorElementType.ELEMENT_TYPE_VALUETYPE : ElementTypeOf(Handle);

    public CorElementType GetUnderlyingCorElementType() => ElementTypeOf(Handle);

    public override Type? GetElementType() => HasElementType ? Reflect(Handle.Element) : null;

    public override int GetArrayRank() => IsArray ? Handle.Detail : throw new ArgumentException(SR.Argument_HasToBeArrayClass);

    public override Type[] GetGenericArguments() => GetRootElementType().IsGenericParameter ? EmptyTypes : Reflect(Root.OwnArguments);

    public override Type GetGenericTypeDefinition() =>
        IsGenericType ? Types.Reflect(Declared(Handle.Detail)) : throw new InvalidOperationException(SR.InvalidOperation_NotGenericType);

    public override Type[] GetInterfaces() => Reflect(Handle.Interfaces);

    public override Type MakeArrayType() => Types.Reflect(Types.Make(TypeKind.Vector, 1, Handle));

    public override Type MakeArrayType(int rank) => Types.Reflect(Types.Make(TypeKind.Array, rank > 0 ? rank : throw new IndexOutOfRangeException(), Handle));

    public override Type MakeByRefType() => Types.Reflect(Types.Make(TypeKind.ByRef, 0, Handle));

    public override Type MakePointerType() => Types.Reflect(Types.Make(TypeKind.Pointer, 0, Handle));

    public override bool IsInstanceOfType(object? value) => Casts.IsInstance(value, Handle);

    public override bool IsAssignableFrom(TypeInfo? other) => IsAssignableFrom((Type?)other);

    public override bool IsAssignableFrom(Type? other) => other?.UnderlyingSystemType is TypeObject that && Generics.IsAssignable(that.Handle, Handle);

    public override string? GetEnumName(object value) => Enum.GetName(EnumType(value), Enum.ToUInt64(value));

    public override string[] GetEnumNames() => (string[])Enum.GetNamesNoCopy(EnumType()).Clone();

    public override Type GetEnumUnderlyingType() => Enum.InternalGetUnderlyingType(EnumType());

    public override Array GetEnumValuesAsUnderlyingType() => Enum.GetValuesAsUnderlyingType(EnumType());

    public override Array GetEnumValues()
    {
        Array numbers = Enum.GetValuesAsUnderlyingTypeNoCopy(EnumType()), values = Array.CreateInstance(this, numbers.Length);
        Array.Copy(numbers, values, numbers.Length);
        return values;
    }

    public override bool IsEnumDefined(object value)
    {
        if (value is string name)
        {
            return Array.IndexOf(Enum.GetNamesNoCopy(EnumType()), name) >= 0;
        }

        RuntimeType type = EnumType(value);
        return value.GetType() == this || value.GetType() == GetEnumUnderlyingType()
            ? Enum.GetName(type, Enum.ToUInt64(value)) != null
            : throw new ArgumentException(value is Enum
                ? SR.Format(SR.Arg_EnumAndObjectMustBeSameType, value.GetType(), this)
                : SR.Format(SR.Arg_EnumUnderlyingTypeAndObjectMustBeSameType, value.GetType(), GetEnumUnderlyingType()));
    }

    public object? CreateInstanceDefaultCtor(bool publicOnly, bool wrapExceptions)
    {
        RequireClosed();
        if (IsAbstract || publicOnly && Handle.Has(Traits.HiddenConstructor))
        {
            string? reason = IsAbstract ? $"Cannot create {(IsInterface ? "an instance of an interface" : "an abstract class")}." : null;
            throw new MissingMethodException(reason == null ? SR.Format(SR.Arg_NoDefCTor, this) : SR.Format(SR.Activator_CannotCreateInstance, this, reason));
        }

        if (Handle.Has(Traits.DefaultConstructor) && Handle.Shape.Constructor == RecordReader.None)
        {
            throw Metadata.Trimmed("The constructor of " + this, Metadata.PatternOf(Handle));
        }

        object? created;
        try
        {
            created = IsNullableOfT ? null : Types.Construct(Handle);
        }
        catch (Exception error)
        {
            if (wrapExceptions)
            {
                throw new TargetInvocationException(error);
            }

            throw;
        }

        return created != null || IsNullableOfT ? created : throw new MissingMethodException(SR.Format(SR.Arg_NoDefCTor, this));
    }

    protected override TypeAttributes GetAttributeFlagsImpl() =>
        Handle.Definition is { } definition ? (TypeAttributes)definition.Flags : IsArray ? TypeAttributes.Public | TypeAttributes.Sealed : TypeAttributes.Public;

    protected override TypeCode GetTypeCodeImpl() => GetRuntimeTypeCode(Jvm.As<RuntimeType>(this));

    protected override bool HasElementTypeImpl() => IsArray || IsPointer || IsByRef;

    protected override bool IsArrayImpl() => Handle.IsArray;

    protected override bool IsByRefImpl() => Handle.Kind == TypeKind.ByRef;

    protected override bool IsPointerImpl() => Handle.Kind == TypeKind.Pointer;

    protected override bool IsPrimitiveImpl() => Handle.Primitive != 0 && !IsEnum;

    protected override bool IsValueTypeImpl() => Handle.IsValueType;

    protected override bool IsCOMObjectImpl() => false;

    static Type? Reflect(ClrType? type) => type == null ? null : Types.Reflect(type);

    public static Type[] Reflect(JavaArray<ClrType> types)
    {
        var reflected = new Type[types.Length];
        for (int index = 0; index < reflected.Length; index++)
        {
            reflected[index] = Types.Reflect(types[index]);
        }

        return reflected;
    }

    public static ClrType Declared(int definition) =>
        Types.Make(Definition.Get(definition).Parameters.Length > 0 ? TypeKind.Definition : TypeKind.Named, definition, new JavaArray<ClrType>(0));

    public static bool IsVisibleEverywhere(ClrType type)
    {
        TypeObject own = Of(type);
        bool isVisible = type.Definition == null || own.IsPublic || own.IsNestedPublic && IsVisibleEverywhere(Types.Behind(own.DeclaringType));
        for (int index = 0; isVisible && !own.IsGenericParameter && index < type.Arguments.Length; index++)
        {
            isVisible = IsVisibleEverywhere(type.Arguments[index]);
        }

        return isVisible;
    }

    public static bool IsOpen(ClrType type)
    {
        bool isOpen = type.Kind is TypeKind.Definition or TypeKind.Parameter;
        for (int index = 0; !isOpen && index < type.Arguments.Length; index++)
        {
            isOpen = IsOpen(type.Arguments[index]);
        }

        return isOpen;
    }

    void RequireClosed()
    {
        if (ContainsGenericParameters)
        {
            throw new ArgumentException(SR.Format(SR.Acc_CreateGenericEx, this));
        }
    }

    RuntimeType EnumType() => IsEnum ? Jvm.As<RuntimeType>(this) : throw new ArgumentException(SR.Arg_MustBeEnum, "enumType");

    RuntimeType EnumType(object value)
    {
        ArgumentNullException.ThrowIfNull(value);
        RuntimeType type = EnumType();
        return value is Enum || IsIntegerType(value.GetType()) ? type : throw new ArgumentException(SR.Arg_MustBeEnumBaseTypeOrEnum, nameof(value));
    }
}
