namespace Cil2Jvm.Exports;

/// <summary>The Java class of each runtime type's values, and the reverse for the JDK's classes.</summary>
static class JavaClasses
{
    /// <summary>As a type argument, so a primitive has its box.</summary>
    public static JClass Of(ClrType type) => type.JavaClass ?? Find(type.Boxed);

    public static JClass OfElement(ClrType type) => type.Primitive != 0 && !type.Has(Traits.Enum)
        ? Jvm.As<JClass>(Of(type).getField("TYPE").get(null))
        : Of(type);

    public static ClrType? TypeNamed(string name) => name switch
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
        _ => null,
    };

    static JClass Find(ClrType type)
    {
        if (!type.IsArray)
        {
            return JClass.forName(Recipes.Find(type)?.JavaName ?? NameOf(type.Definition!));
        }

        JClass array = OfElement(type.Element);
        for (int dimension = 0; dimension < type.Detail; dimension++)
        {
            array = array.arrayType();
        }

        return array;
    }

    static string NameOf(Definition definition) => (definition.Namespace == "System" ? definition.Name : "") switch
    {
        "String" => "java.lang.String",
        "Boolean" => "java.lang.Boolean",
        "Char" => "java.lang.Character",
        "Byte" or "SByte" => "java.lang.Byte",
        "Int16" or "UInt16" => "java.lang.Short",
        "Int32" or "UInt32" => "java.lang.Integer",
        "Int64" or "UInt64" or "IntPtr" or "UIntPtr" => "java.lang.Long",
        "Single" => "java.lang.Float",
        "Double" => "java.lang.Double",
        "Decimal" => "java.math.BigDecimal",
        "Guid" => "java.util.UUID",
        "TimeSpan" => "java.time.Duration",
        "DateOnly" => "java.time.LocalDate",
        "TimeOnly" => "java.time.LocalTime",
        "DateTimeOffset" => "java.time.OffsetDateTime",
        _ when definition.JvmName.Length > 0 && Jvm.As<JString>(definition.JvmName).replace('/', '.') is var name
            && Tokens.TypeMethod(JClass.forName(name)) != null => name,
        _ => "java.lang.Object",
    };
}
