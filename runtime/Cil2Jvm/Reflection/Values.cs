using System.Collections.ObjectModel;
using System.Reflection;

namespace Cil2Jvm.Runtime;

/// <summary>Reads constants and the arguments of attributes. Each is a type and a payload.</summary>
static class Values
{
    enum Payload
    {
        Null,
        Bits,
        String,
        Type,
        Array,
        MissingType,
    }

    public static object? Read(RecordReader reader)
    {
        ClrType type = reader.Type(null);
        var payload = (Payload)reader.Number();
        if (payload != Payload.Array)
        {
            return Scalar(reader, type, payload);
        }

        Array array = Array.CreateInstance(Types.Reflect(type.Element), reader.Number());
        for (int index = 0; index < array.Length; index++)
        {
            array.SetValue(Read(reader), index);
        }

        return array;
    }

    /// <summary>The value as metadata has it: an enum is its number, and an array is a list of typed values.</summary>
    public static CustomAttributeTypedArgument ReadTyped(RecordReader reader)
    {
        ClrType type = reader.Type(null);
        var payload = (Payload)reader.Number();
        if (payload != Payload.Array)
        {
            ClrType stored = type.Has(Traits.Enum) ? Types.Behind(Types.Reflect(type).GetEnumUnderlyingType()) : type;
            return new(Types.Reflect(type), Scalar(reader, stored, payload));
        }

        var items = new CustomAttributeTypedArgument[reader.Number()];
        for (int index = 0; index < items.Length; index++)
        {
            items[index] = ReadTyped(reader);
        }

        return new(Types.Reflect(type), new ReadOnlyCollection<CustomAttributeTypedArgument>(items));
    }

    /// <summary>The constant of a field or a parameter whose type is <paramref name="declared"/>.</summary>
    public static object? Constant(string section, ClrType declared, bool isRaw)
    {
        object? value = Read(new RecordReader(section));
        return value != null && !isRaw && declared.Has(Traits.Enum) ? Frames.BoxOfBits(declared, Memory.Read(value, 0, Types.Of(value).Shape.Size)) : value;
    }

    /// <summary>The custom modifiers that follow a type.</summary>
    public static Type[] Modifiers(string typed, bool areRequired)
    {
        var (reader, found) = (new RecordReader(typed), new System.Collections.Generic.List<Type>());
        if (reader.HasMore)
        {
            reader.SkipType();
        }

        while (reader.HasMore)
        {
            if ((reader.Number() != 0, reader.Number()) is var (isRequired, definition) && isRequired == areRequired)
            {
                found.Insert(0, Types.Reflect(TypeObject.Declared(definition)));
            }
        }

        return found.ToArray();
    }

    static object? Scalar(RecordReader reader, ClrType type, Payload payload) => payload switch
    {
        Payload.Bits => Frames.BoxOfBits(type, (long)reader.Number() << 32 | (uint)reader.Number()),
        Payload.String => reader.Text(),
        Payload.Type => Types.Reflect(reader.Type(null)),
        Payload.MissingType => throw new TypeLoadException(SR.Format(SR.TypeLoad_ResolveType, reader.Text())),
        _ => null,
    };
}
