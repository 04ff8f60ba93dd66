namespace Cil2Jvm.Runtime;

[Flags]
enum Traits
{
    ValueType = 1,
    Enum = 2,
    Delegate = 4,
    ByRefLike = 8,
    Nullable = 16,
    VectorInterface = 32,
    FlagsEnum = 64,
    DefaultConstructor = 128,

    /// <summary>The default constructor is not public.</summary>
    HiddenConstructor = 256,
}

/// <summary>A type definition. The sections that few callers need stay as text until then.</summary>
[Untyped]
sealed class Definition
{
    const int InterfaceFlag = 0x20;

    public readonly int Number;
    public readonly string Name;
    public readonly string Namespace;
    public readonly int Flags;
    public readonly Traits Traits;

    /// <summary>The ECMA-335 element type of a primitive, or of what underlies an enum; otherwise zero.</summary>
    public readonly int Primitive;

    public readonly int Assembly;
    public readonly int Enclosing;

    /// <summary>The internal name of an interface, or of any class that Java sees; otherwise empty.</summary>
    public readonly string JvmName;

    /// <summary>One character of flags for each generic parameter.</summary>
    public readonly string Parameters;

    public readonly string ParameterDeclarations;
    public readonly string Base;
    public readonly string Interfaces;
    public readonly string Shapes;
    public readonly string Members;

    /// <summary>The record of the members and attributes, if reflection can ask for them.</summary>
    public readonly int Metadata;

    Definition(int number)
    {
        var reader = new RecordReader(Tables.Record(number));
        reader.Number();
        Number = number;
        Name = reader.Text();
        Namespace = reader.Text();
        Flags = reader.Number();
        Traits = (Traits)reader.Number();
        Primitive = reader.Number();
        Assembly = reader.Number();
        Enclosing = reader.Optional();
        JvmName = reader.Text();
        Parameters = reader.Text();
        ParameterDeclarations = reader.Text();
        Base = reader.Text();
        Interfaces = reader.Text();
        Shapes = reader.Text();
        Members = reader.Text();
        Metadata = reader.Optional();
    }

    public bool IsInterface => (Flags & InterfaceFlag) != 0;

    /// <summary>Two threads may each make one, so definitions are compared by number.</summary>
    public static Definition Get(int number) => Jvm.As<Definition>(Tables.Objects[number] ??= new Definition(number));

    public bool Has(Traits trait) => (Traits & trait) != 0;
}
