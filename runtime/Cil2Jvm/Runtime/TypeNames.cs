namespace Cil2Jvm.Runtime;

/// <summary>The names of runtime types, as reflection spells them.</summary>
static class TypeNames
{
    public static string Simple(ClrType type) => type.Kind switch
    {
        TypeKind.Named or TypeKind.Definition => type.Definition!.Name,
        TypeKind.Parameter => ParameterName(type),
        TypeKind.Foreign => AfterLastDot(type.JavaClass!.getName()),
        TypeKind.FunctionPointer => "",
        _ => Simple(type.Element) + Suffix(type),
    };

    /// <summary><see cref="Type.ToString"/>.</summary>
    public static string Display(ClrType type) => Append(new JStringBuilder(), type, false).toString();

    /// <summary><see cref="Type.FullName"/>.</summary>
    public static string Full(ClrType type) => Append(new JStringBuilder(), type, true).toString();

    public static string AssemblyOf(ClrType type) => type.Kind switch
    {
        TypeKind.Named or TypeKind.Definition => new RecordReader(Tables.Record(type.Definition!.Assembly)).Text(),
        _ => AssemblyOf(type.Kind == TypeKind.Foreign ? type.Base! : type.Element),
    };

    static JStringBuilder Append(JStringBuilder text, ClrType type, bool qualifies)
    {
        if (type.Definition == null)
        {
            return type.Kind switch
            {
                TypeKind.Parameter => text.append(ParameterName(type)),
                TypeKind.Foreign => text.append(type.JavaClass!.getName()),
                TypeKind.FunctionPointer => AppendList(Append(text, type.Element, false).append('('), type.Arguments, 1, ", ", false).append(')'),
                _ => Append(text, type.Element, qualifies).append(Suffix(type)),
            };
        }

        AppendDefinition(text, type.Definition);
        JavaArray<ClrType> arguments = qualifies ? type.Arguments : type.OwnArguments;
        return arguments.Length == 0 ? text : AppendList(text.append('['), arguments, 0, ",", qualifies).append(']');
    }

    static JStringBuilder AppendList(JStringBuilder text, JavaArray<ClrType> types, int start, string separator, bool qualifies)
    {
        for (int index = start; index < types.Length; index++)
        {
            Append(text.append(index > start ? separator : "").append(qualifies ? "[" : ""), types[index], qualifies);
            if (qualifies)
            {
                text.append(", ").append(AssemblyOf(types[index])).append(']');
            }
        }

        return text;
    }

    static void AppendDefinition(JStringBuilder text, Definition definition)
    {
        if (definition.Enclosing != RecordReader.None)
        {
            AppendDefinition(text, Definition.Get(definition.Enclosing));
            text.append('+');
        }

        text.append(definition.Namespace).append(definition.Namespace.Length > 0 ? "." : "").append(definition.Name);
    }

    static string Suffix(ClrType type) => type.Kind switch
    {
        TypeKind.Pointer => "*",
        TypeKind.ByRef => "&",
        TypeKind.Array when type.Detail == 1 => "[*]",
        _ => "[" + new string(',', type.Detail - 1) + "]",
    };

    static string ParameterName(ClrType parameter) => new GenericParameter(parameter).Name;

    static string AfterLastDot(string name) => name[(name.LastIndexOf('.') + 1)..];
}
