using System.Collections.Generic;

namespace Cil2Jvm.Runtime;

/// <summary>A definition's members, from the compiler's <c>link/records/members.rs</c>. Each list is read on first use.</summary>
sealed class TypeMetadata
{
    public readonly int Row;
    public readonly int LateAllocator;
    public readonly string Attributes;
    public readonly string Properties;
    public readonly string Events;
    public readonly string NestedTypes;
    public readonly string InterfaceMaps;
    readonly string fieldRecords;
    readonly string methodRecords;
    List<FieldRecord>? fields;
    List<MethodRecord>? methods;

    public TypeMetadata(int record)
    {
        var reader = new RecordReader(Tables.Record(record));
        (Row, LateAllocator, Attributes) = (reader.Number(), reader.Optional(), reader.Text());
        (fieldRecords, methodRecords, Properties, Events) = (reader.Text(), reader.Text(), reader.Text(), reader.Text());
        (NestedTypes, InterfaceMaps) = (reader.Text(), reader.Text());
        JVarHandle.releaseFence();
    }

    public List<FieldRecord> Fields => fields ?? Once.Publish(ref fields, Read(fieldRecords, reader => new FieldRecord(reader)));

    /// <summary>In the order of their rows, which are consecutive.</summary>
    public List<MethodRecord> Methods => methods ?? Once.Publish(ref methods, Read(methodRecords, reader => new MethodRecord(reader)));

    public MethodRecord Method(int row) => Methods[row - Methods[0].Row];

    public static List<T> Read<T>(string section, Func<RecordReader, T> read)
    {
        var items = new List<T>();
        for (var reader = new RecordReader(section); reader.HasMore;)
        {
            items.Add(read(reader));
        }

        return items;
    }
}

sealed class FieldRecord(RecordReader reader)
{
    public readonly string Name = reader.Text();
    public readonly int Flags = reader.Number();
    public readonly int Row = reader.Number();
    public readonly int Invoker = reader.Optional();
    public readonly string Type = reader.Text();
    public readonly string Constant = reader.Text();
    public readonly string Attributes = reader.Text();
}

sealed class MethodRecord(string name, int flags, int row, int invoker, int parameterCount)
{
    public readonly string Name = name;
    public readonly int Flags = flags;
    public readonly int Row = row;
    public readonly int Invoker = invoker;
    public readonly int ParameterCount = parameterCount;
    public readonly int ImplementationFlags;

    /// <summary>The same for a virtual method and all that override it.</summary>
    public readonly int Slot = RecordReader.None;

    /// <summary>What identifies a generic method in its contexts.</summary>
    public readonly int Number = RecordReader.None;

    public readonly string GenericParameters = "";

    /// <summary>Two sections, its type and its row, for the result and then for each parameter.</summary>
    public readonly string Parameters = "";

    public readonly string Attributes = "";

    public MethodRecord(RecordReader reader)
        : this(reader.Text(), reader.Number(), reader.Number(), reader.Optional(), reader.Number())
    {
        (ImplementationFlags, Slot, Number) = (reader.Number(), reader.Optional(), reader.Optional());
        (GenericParameters, Parameters, Attributes) = (reader.Text(), reader.Text(), reader.Text());
    }
}

/// <summary>Lazy fields whose values are compared by identity, so that the first thread's must win.</summary>
static class Once
{
    [MethodImpl(Synchronized)]
    public static T Publish<T>(ref T? field, T value)
        where T : class
    {
        JVarHandle.releaseFence();
        return field ??= value;
    }
}
