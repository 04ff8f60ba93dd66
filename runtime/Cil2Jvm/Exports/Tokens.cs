namespace Cil2Jvm.Exports;

/// <summary>Finds the runtime types that Java's <c>Class</c> objects and generic types stand for.</summary>
static class Tokens
{
    /// <param name="token">A Java class, or a runtime type already.</param>
    public static ClrType Resolve(object token) =>
        token as ClrType ?? Jvm.As<ClrType>(Resolved.Instance.get(Jvm.As<JClass>(token)));

    /// <param name="template">A generic definition, or a generic method without its arguments.</param>
    public static ClrType Instantiate(ClrType template, JavaArray<ClrType> arguments) =>
        Types.Make(template.Kind == TypeKind.Definition ? TypeKind.Named : template.Kind, template.Detail, arguments);

    public static ClrType OverObjects(ClrType definition)
    {
        var arguments = new JavaArray<ClrType>(definition.Definition!.Parameters.Length);
        for (int index = 0; index < arguments.Length; index++)
        {
            arguments[index] = Jvm.TypeOf<object>();
        }

        return Instantiate(definition, arguments);
    }

    /// <summary>The first instantiation of a generic interface that the object implements.</summary>
    public static ClrType InterfaceOf(object self, ClrType definition)
    {
        ClrType type = Types.Of(self);
        // A Java lambda does not record its type arguments.
        return Among(type.Interfaces, definition)
            ?? (type.JavaClass == null ? null : DeclaredBy(type.JavaClass, definition, new JConcurrentHashMap()))
            ?? OverObjects(definition);
    }

    /// <summary>The method that the compiler gives to each exported class, and to no other.</summary>
    public static JMethod? TypeMethod(JClass javaClass) => TypeMethods.Instance.get(javaClass) as JMethod;

    static ClrType? Among(JavaArray<ClrType> types, ClrType definition)
    {
        for (int index = 0; index < types.Length; index++)
        {
            if (types[index].Detail == definition.Detail)
            {
                return types[index];
            }
        }

        return null;
    }

    /// <summary>Searches a Java type and its supertypes.</summary>
    static ClrType? DeclaredBy(object javaType, ClrType definition, JConcurrentHashMap variables)
    {
        var generic = javaType as JParameterizedType;
        JClass raw = Jvm.As<JClass>(generic?.getRawType() ?? javaType);
        if (TypeMethod(raw) is { } method)
        {
            bool isRaw = generic == null && method.getParameterTypes().Length > 0;
            ClrType? type = isRaw ? null : OfGenericType(javaType, variables);
            return type == null || type.Detail == definition.Detail ? type : Among(type.Interfaces, definition);
        }

        for (int index = 0; generic != null && index < raw.getTypeParameters().Length; index++)
        {
            ClrType argument = OfGenericType(generic.getActualTypeArguments()[index], variables);
            variables.put(raw.getTypeParameters()[index], argument);
        }

        ClrType? found = raw.getGenericSuperclass() is { } parent ? DeclaredBy(parent, definition, variables) : null;
        for (int index = 0; found == null && index < raw.getGenericInterfaces().Length; index++)
        {
            found = DeclaredBy(raw.getGenericInterfaces()[index], definition, variables);
        }

        return found;
    }

    /// <param name="variables">What Java's type variables stand for. Null in a token, which may have none.</param>
    static ClrType OfGenericType(object javaType, JConcurrentHashMap? variables) => javaType switch
    {
        JClass => Resolve(javaType),
        JParameterizedType generic => OfInstantiation(generic, variables),
        JGenericArrayType array =>
            Types.Make(TypeKind.Vector, 1, OfGenericType(array.getGenericComponentType(), variables)),
        JWildcardType wildcard => OfGenericType(
            wildcard.getLowerBounds() is { Length: > 0 } lower ? lower[0] : wildcard.getUpperBounds()[0], variables),
        _ when variables != null => Jvm.As<ClrType?>(variables.get(javaType)) ?? Jvm.TypeOf<object>(),
        _ => throw new ArgumentException("A TypeToken cannot mention the type variable " + javaType + "."),
    };

    static ClrType OfInstantiation(JParameterizedType generic, JConcurrentHashMap? variables)
    {
        JClass raw = Jvm.As<JClass>(generic.getRawType());
        JavaArray<JType> given = generic.getActualTypeArguments();
        var arguments = new JavaArray<ClrType>(given.Length);
        for (int index = 0; index < given.Length; index++)
        {
            arguments[index] = OfGenericType(given[index], variables);
        }

        return TypeMethod(raw) is { } method
            ? Jvm.As<ClrType>(method.invoke(null, Jvm.As<JavaArray<object?>>(arguments)))
            : Recipes.Find(raw, given.Length) is { } recipe ? Instantiate(recipe.Definition, arguments)
            : Resolve(raw);
    }

    static ClrType Find(JClass token) => JavaClasses.TypeNamed(token.getName()) ?? TypeMethod(token) switch
    {
        null when token.getComponentType() is { } element => Types.Make(TypeKind.Vector, 1, Resolve(element)),
        null when token.getSuperclass()?.getSimpleName() == "TypeToken" => token.getGenericSuperclass()
            is JParameterizedType generic
            ? OfGenericType(generic.getActualTypeArguments()[0], null)
            : throw new ArgumentException("A TypeToken needs a type argument."),
        null => Recipes.Find(token, 0)?.Definition ?? Types.OfJavaClass(token, ConvertedBase(token)),
        var method when method.getParameterTypes().Length == 0 => Jvm.As<ClrType>(method.invoke(null, null)),
        _ => throw new ArgumentException(
            "The class " + token.getName() + " is generic, so it does not name one .NET type. Use a TypeToken."),
    };

    static ClrType ConvertedBase(JClass javaClass) => javaClass.getSuperclass() switch
    {
        null => Jvm.TypeOf<object>(),
        var parent when TypeMethod(parent) is { } method && method.getParameterTypes().Length == 0 => Resolve(parent),
        var parent => ConvertedBase(parent),
    };

    [Untyped]
    sealed class Resolved : JClassValue
    {
        public static readonly Resolved Instance = new();

        public override object computeValue(JClass key) => Find(key);
    }

    [Untyped]
    sealed class TypeMethods : JClassValue
    {
        public static readonly TypeMethods Instance = new();

        public override object computeValue(JClass key)
        {
            JavaArray<JMethod> methods = key.getDeclaredMethods();
            for (int index = 0; index < methods.Length; index++)
            {
                if (methods[index].getName() == "$type")
                {
                    return methods[index];
                }
            }

            return "";
        }
    }
}

static class TypeAdditions
{
    public static Type Of(JClass javaClass) => Types.Reflect(Tokens.Resolve(javaClass));

    public static string GetName(Type self) => self.Name;

    public static string? GetFullName(Type self) => self.FullName;
}
