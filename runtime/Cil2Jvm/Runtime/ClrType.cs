namespace Cil2Jvm.Runtime;

/// <summary>The first ten are the tags of the compiler's records.</summary>
enum TypeKind
{
    Named,
    Definition,
    Vector,
    Array,
    Pointer,
    ByRef,
    FunctionPointer,
    Parameter,
    Method,
    DefinitionRecord,

    /// <summary>A class that Java defines.</summary>
    Foreign,
}

/// <summary>
/// A runtime type, or the generic arguments of a method. There is one instance for each; <see cref="System.Type"/>
/// objects are made from these on demand. Lazy fields may be computed twice, always with the same result.
/// </summary>
[Untyped]
sealed class ClrType
{
    public readonly TypeKind Kind;

    /// <summary>The number of the definition or the method, the rank of an array, or a parameter's position.</summary>
    public readonly int Detail;

    /// <summary>The generic arguments, or the element type.</summary>
    public readonly JavaArray<ClrType> Arguments;

    public readonly Definition? Definition;
    public readonly int Hash;
    public readonly bool IsReference;

    /// <summary>The definition's, as shared and universal code ask for them often.</summary>
    public readonly int Primitive;

    readonly Traits traits;

    /// <summary>The types that shared code has looked up in this context.</summary>
    public JavaArray<ClrType?> Cache;

    public Statics? Holder;
    public object? Reflected;
    public object? EnumNames;
    public JClass? JavaClass;

    /// <summary>Recent answers of <see cref="Casts"/>.</summary>
    public JavaArray<ClrType?>? Verdicts;

    /// <summary>For an array type, a kind of object that <see cref="Arrays.CheckStore"/> has found to fit.</summary>
    public object? FirstStored;

    ClrType? baseType;
    JavaArray<ClrType>? interfaces;
    Shape? shape;
    nint address;

    public ClrType(TypeKind kind, int detail, JavaArray<ClrType> arguments)
    {
        (Kind, Detail, Arguments) = (kind, detail, arguments);
        Definition = kind <= TypeKind.Definition ? Definition.Get(detail) : null;
        (traits, Primitive) = Definition == null ? (0, 0) : (Definition.Traits, Definition.Primitive);
        IsReference = kind is not (TypeKind.Pointer or TypeKind.ByRef or TypeKind.FunctionPointer) && !IsValueType;
        Cache = new JavaArray<ClrType?>(0);
        Hash = detail * 11 + (int)kind;
        for (int index = 0; index < arguments.Length; index++)
        {
            Hash = Hash * 1_000_003 + arguments[index].Hash;
        }
    }

    /// <summary>The type of a Java class, which is otherwise like <paramref name="parent"/>.</summary>
    public ClrType(JClass javaClass, ClrType parent) : this(TypeKind.Foreign, JSystem.identityHashCode(javaClass), new JavaArray<ClrType>(0))
    {
        (JavaClass, baseType) = (javaClass, parent);
    }

    public bool IsValueType => Has(Traits.ValueType);

    public bool IsArray => Kind is TypeKind.Vector or TypeKind.Array;

    public bool IsInterface => Definition is { IsInterface: true };

    public ClrType Element => Arguments[0];

    /// <summary>The type that a box of this one has.</summary>
    public ClrType Boxed => Has(Traits.Nullable) ? Element : this;

    /// <summary>A number that no other type has. Libraries use it as a fast dictionary key.</summary>
    public nint Address => address != 0 ? address : address = (nint)Pointers.Address(Types.Reflect(this), 0);

    public Shape Shape => shape ??= Shape.Of(this);

    public ClrType? Base => baseType ??= Definition switch
    {
        { Base.Length: > 0 } => new RecordReader(Definition.Base).Type(OwnArguments),
        _ => IsArray ? Jvm.TypeOf<Array>() : null,
    };

    /// <summary>Every interface, inherited ones included.</summary>
    public JavaArray<ClrType> Interfaces => interfaces ??= FindInterfaces();

    /// <summary>The arguments, which for a generic definition are its parameters.</summary>
    public JavaArray<ClrType> OwnArguments => Kind == TypeKind.Definition ? Types.ParametersOf(this) : Arguments;

    public bool Has(Traits trait) => (traits & trait) != 0;

    public override int GetHashCode() => Hash;

    /// <summary>Only for interning, when the parts are already unique.</summary>
    public override bool Equals(object? other)
    {
        ClrType that = Jvm.As<ClrType>(other);
        bool equal = Kind == that.Kind && Detail == that.Detail && Arguments.Length == that.Arguments.Length && JavaClass == that.JavaClass;
        for (int index = 0; equal && index < Arguments.Length; index++)
        {
            equal = Arguments[index] == that.Arguments[index];
        }

        return equal;
    }

    public override string ToString() => Definition?.Name ?? "";

    JavaArray<ClrType> FindInterfaces()
    {
        var found = new JArrayList();
        if (Base != null)
        {
            AddAll(found, Base.Interfaces);
        }

        if (Kind == TypeKind.Vector && Element.Kind is not (TypeKind.Pointer or TypeKind.FunctionPointer))
        {
            Add(found, Types.Make(TypeKind.Named, Jvm.TypeOf<System.Collections.Generic.IList<object>>().Detail, Arguments));
            Add(found, Types.Make(TypeKind.Named, Jvm.TypeOf<System.Collections.Generic.IReadOnlyList<object>>().Detail, Arguments));
        }

        for (var reader = new RecordReader(Definition?.Interfaces ?? ""); reader.HasMore;)
        {
            Add(found, reader.Type(OwnArguments));
        }

        return Types.ToArray(found);
    }

    static void Add(JArrayList found, ClrType candidate)
    {
        if (!found.contains(candidate))
        {
            found.add(candidate);
            AddAll(found, candidate.Interfaces);
        }
    }

    static void AddAll(JArrayList found, JavaArray<ClrType> candidates)
    {
        for (int index = 0; index < candidates.Length; index++)
        {
            Add(found, candidates[index]);
        }
    }
}
