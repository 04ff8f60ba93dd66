namespace Cil2Jvm.Runtime;

/// <summary>Finds and makes runtime types.</summary>
static class Types
{
    public static ClrType Closed(int record) => Tables.Types[record] ?? LoadClosed(record);

    /// <summary>A type that depends on the generic arguments of <paramref name="context"/>.</summary>
    public static ClrType Open(ClrType context, int slot, int record)
    {
        JavaArray<ClrType?> cache = context.Cache;
        return (slot < cache.Length ? cache[slot] : null) ?? LoadOpen(context, slot, record);
    }

    public static ClrType Of(object value) => value is Managed managed ? managed.Type : value is string ? Jvm.TypeOf<string>() : OfOther(value);

    public static Type Reflect(ClrType type) => Jvm.As<Type>(type.Reflected ?? NewReflected(type));

    /// <summary>The runtime type behind a <see cref="Type"/> that the runtime made.</summary>
    public static ClrType Behind(Type? type) => (type as TypeObject ?? type?.UnderlyingSystemType) is TypeObject reflected
        ? reflected.Handle
        : throw new ArgumentException(SR.Arg_MustBeType, nameof(type));

    public static ClrType Make(TypeKind kind, int detail, JavaArray<ClrType> parts) =>
        kind == TypeKind.Named && AreOwnParameters(detail, parts) ? parts[0].Element : Intern(new ClrType(kind, detail, parts));

    public static ClrType Make(TypeKind kind, int detail, ClrType element) => Make(kind, detail, new JavaArray<ClrType>(1) { [0] = element });

    public static JavaArray<ClrType> ParametersOf(ClrType definition)
    {
        var parameters = new JavaArray<ClrType>(definition.Definition!.Parameters.Length);
        for (int position = 0; position < parameters.Length; position++)
        {
            parameters[position] = Make(TypeKind.Parameter, position, definition);
        }

        return parameters;
    }

    /// <summary>The context of a generic virtual method: its class's arguments, then the last few of the call's.</summary>
    public static ClrType Combine(ClrType method, ClrType owner, ClrType call, int count)
    {
        var arguments = new JavaArray<ClrType>(owner.Arguments.Length + count);
        JSystem.arraycopy(owner.Arguments, 0, arguments, 0, owner.Arguments.Length);
        JSystem.arraycopy(call.Arguments, call.Arguments.Length - count, arguments, owner.Arguments.Length, count);
        return Make(TypeKind.Method, method.Detail, arguments);
    }

    /// <summary>An instance of a class, of its own shape if that was compiled.</summary>
    public static object Allocate(ClrType type, int universal) =>
        Tables.Invoke(type.Shape.Allocator == RecordReader.None ? universal : type.Shape.Allocator, type, null)!;

    /// <summary>A blank instance, on which the type's static virtual methods are called.</summary>
    public static object Prototype(ClrType type) => type == Jvm.TypeOf<string>() ? "" : type.Shape.Prototype ??= Blank(type);

    /// <summary>Creates an object or a box with its default constructor; null if it has none.</summary>
    public static object? Construct(ClrType type)
    {
        if (type.Shape.Constructor == RecordReader.None)
        {
            return type.IsValueType ? Boxes.NewBox(type) : null;
        }

        object created = Blank(type);
        Tables.Invoke(type.Shape.Constructor, created, type);
        return created;
    }

    /// <summary>The compiler gives types their allocators according to which of this method's callers are reached.</summary>
    public static object Blank(ClrType type) => type.Shape.Allocator != RecordReader.None
        ? Tables.Invoke(type.Shape.Allocator, type, null)!
        : throw new NotSupportedException("The conversion did not include the code that creates a " + TypeNames.Display(type) + ".");

    public static JavaArray<ClrType> ToArray(JArrayList types)
    {
        var array = new JavaArray<ClrType>(types.size());
        for (int index = 0; index < array.Length; index++)
        {
            array[index] = Jvm.As<ClrType>(types.get(index));
        }

        return array;
    }

    /// <summary>The type of a Java class whose nearest converted superclass has the type <paramref name="parent"/>.</summary>
    public static ClrType OfJavaClass(JClass javaClass, ClrType parent)
    {
        JConcurrentHashMap byParent = Jvm.As<JConcurrentHashMap>(Registry.Foreign.get(javaClass));
        if (byParent.get(parent) == null)
        {
            byParent.putIfAbsent(parent, new ClrType(javaClass, parent));
        }

        return Jvm.As<ClrType>(byParent.get(parent));
    }

    /// <summary>A generic definition over its own parameters is the definition.</summary>
    static bool AreOwnParameters(int definition, JavaArray<ClrType> parts)
    {
        bool are = parts.Length > 0;
        for (int index = 0; are && index < parts.Length; index++)
        {
            are = parts[index].Kind == TypeKind.Parameter && parts[index].Detail == index && parts[index].Element.Detail == definition;
        }

        return are;
    }

    [MethodImpl(NoInlining)]
    static ClrType OfOther(object value) =>
        value is ManagedThrowable thrown ? thrown.Type : OfJavaClass(Jvm.As<JObject>(value).getClass(), Jvm.TypeOf<object>());

    static ClrType Intern(ClrType candidate) => Jvm.As<ClrType?>(Registry.All.putIfAbsent(candidate, candidate)) ?? candidate;

    [MethodImpl(NoInlining)]
    static ClrType LoadClosed(int record)
    {
        string text = Tables.Record(record);
        return Tables.Types[record] = new RecordReader(text).Number() == (int)TypeKind.DefinitionRecord
            ? Make(TypeKind.Named, record, new JavaArray<ClrType>(0))
            : new RecordReader(text).Type(null);
    }

    [MethodImpl(NoInlining)]
    static ClrType LoadOpen(ClrType context, int slot, int record)
    {
        var reader = new RecordReader(Tables.Record(record));
        ClrType owner = context;
        for (int definition = reader.Optional(); definition != RecordReader.None && (owner.Definition?.Number ?? -1) != definition;)
        {
            owner = owner.Base!;
        }

        ClrType found = reader.Type(owner.Arguments);
        JavaArray<ClrType?> cache = context.Cache;
        if (slot >= cache.Length)
        {
            var larger = new JavaArray<ClrType?>(slot + 4);
            JSystem.arraycopy(cache, 0, larger, 0, cache.Length);
            context.Cache = cache = larger;
        }

        return cache[slot] = found;
    }

    [MethodImpl(Synchronized | NoInlining)]
    static object NewReflected(ClrType type)
    {
        object reflected = type.Reflected ?? new TypeObject(type);
        JVarHandle.releaseFence();
        return type.Reflected = reflected;
    }

    static class Registry
    {
        public static readonly JConcurrentHashMap All = new();

        public static JClassValue Foreign => ForeignClasses.Instance;
    }

    [Untyped]
    sealed class ForeignClasses : JClassValue
    {
        public static readonly ForeignClasses Instance = new();

        public override object computeValue(JClass key) => new JConcurrentHashMap();
    }
}
