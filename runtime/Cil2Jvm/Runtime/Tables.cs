namespace Cil2Jvm.Runtime;

/// <summary>The tables that the compiler generates for each conversion.</summary>
static class Tables
{
    /// <summary>A cache with an element for each record.</summary>
    public static extern JavaArray<ClrType?> Types { get; }

    /// <summary>Another, for what is not a type.</summary>
    public static extern JavaArray<object?> Objects { get; }

    public static extern string Record(int number);

    /// <summary>Calls a generated function with as many of the arguments as it takes.</summary>
    public static extern object? Invoke(int thunk, object? first, object? second);
}

/// <summary>Reads a record, in the format of the compiler's <c>link/records</c>.</summary>
[Untyped]
sealed class RecordReader(string text)
{
    public const int None = -1;

    int position;

    public bool HasMore => position < text.Length;

    public int Number()
    {
        int first = text[position++];
        return first < 0x8000 ? first - 1 : text[position++] << 16 | text[position++];
    }

    public int Optional() => Number() - 1;

    public string Text()
    {
        int length = Number();
        return Jvm.As<JString>(text).substring(position, position += length);
    }

    /// <summary>A type, whose parameters stand for parts of <paramref name="arguments"/>.</summary>
    public ClrType Type(JavaArray<ClrType>? arguments)
    {
        var kind = (TypeKind)Number();
        int detail = Number();
        if (kind == TypeKind.Parameter)
        {
            ClrType found = arguments![Number()];
            while (--detail > 0)
            {
                found = found.Arguments[Number()];
            }

            return found;
        }

        var parts = new JavaArray<ClrType>(Number());
        for (int index = 0; index < parts.Length; index++)
        {
            parts[index] = Type(arguments);
        }

        return Runtime.Types.Make(kind, detail, parts);
    }

    public void SkipType()
    {
        var (kind, detail) = ((TypeKind)Number(), Number());
        position += kind == TypeKind.Parameter ? detail : 0;
        for (int parts = kind == TypeKind.Parameter ? 0 : Number(); parts > 0; parts--)
        {
            SkipType();
        }
    }

    /// <summary>Whether the next type is the shape of <paramref name="type"/>. A parameter is any reference type.</summary>
    public bool Matches(ClrType type)
    {
        var kind = (TypeKind)Number();
        int detail = Number();
        if (kind == TypeKind.Parameter)
        {
            position += detail;
            return !type.IsValueType;
        }

        bool matches = type.Kind == kind && type.Detail == detail;
        for (int index = 0, count = Number(); matches && index < count; index++)
        {
            matches = Matches(type.Arguments[index]);
        }

        return matches;
    }
}
