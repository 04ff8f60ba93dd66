namespace Cil2Jvm.Exports;

/// <summary>Finds the runtime types that Java's <c>Class</c> objects stand for.</summary>
static class Tokens
{
    public static ClrType Resolve(JClass token) => Jvm.As<ClrType>(Resolved.Instance.get(token));

    /// <param name="template">A generic definition, or a generic method without its arguments.</param>
    public static ClrType Instantiate(ClrType template, JavaArray<ClrType> arguments) =>
        Types.Make(template.Kind == TypeKind.Definition ? TypeKind.Named : template.Kind, template.Detail, arguments);

    /// <summary>The method that the compiler gives to each exported class, and to no other.</summary>
    public static JMethod? TypeMethod(JClass javaClass)
    {
        JavaArray<JMethod> methods = javaClass.getDeclaredMethods();
        for (int index = 0; index < methods.Length; index++)
        {
            if (methods[index].getName() == "$type")
            {
                return methods[index];
            }
        }

        return null;
    }

    static ClrType Find(JClass token) => token.getName() switch
    {
        "java.lang.Object" => Jvm.TypeOf<object>(),
        "java.lang.String" => Jvm.TypeOf<string>(),
        "java.lang.Boolean" or "boolean" => Jvm.TypeOf<bool>(),
        "java.lang.Character" or "char" => Jvm.TypeOf<char>(),
        "java.lang.Byte" or "byte" => Jvm.TypeOf<byte>(),
        "java.lang.Short" or "short" => Jvm.TypeOf<short>(),
        "java.lang.Integer" or "int" => Jvm.TypeOf<int>(),
        "java.lang.Long" or "long" => Jvm.TypeOf<long>(),
        "java.lang.Float" or "float" => Jvm.TypeOf<float>(),
        "java.lang.Double" or "double" => Jvm.TypeOf<double>(),
        "java.math.BigDecimal" => Jvm.TypeOf<decimal>(),
        "java.util.UUID" => Jvm.TypeOf<Guid>(),
        "java.time.Duration" => Jvm.TypeOf<TimeSpan>(),
        "java.time.LocalDate" => Jvm.TypeOf<DateOnly>(),
        "java.time.LocalTime" => Jvm.TypeOf<TimeOnly>(),
        "java.time.OffsetDateTime" => Jvm.TypeOf<DateTimeOffset>(),
        _ => TypeMethod(token) switch
        {
            null => Types.OfJavaClass(token, ConvertedBase(token)),
            var method when method.getParameterTypes().Length == 0 => Jvm.As<ClrType>(method.invoke(null, null)),
            _ => throw new ArgumentException("The class " + token.getName() + " is generic, so it does not name one .NET type."),
        },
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
}

static class TypeAdditions
{
    public static Type Of(JClass javaClass) => Types.Reflect(Tokens.Resolve(javaClass));

    public static string GetName(Type self) => self.Name;

    public static string? GetFullName(Type self) => self.FullName;
}
