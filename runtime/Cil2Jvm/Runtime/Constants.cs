namespace Cil2Jvm.Runtime;

/// <summary>The bytes that assemblies carry: the initial values of fields, and resources.</summary>
static class Constants
{
    public static object Data(int record, Element element) => Tables.Objects[record] ?? LoadData(record, element);

    /// <summary>The name and the record of each of an assembly's resources. The compiler includes them if this is reached.</summary>
    [MethodImpl(NoInlining)]
    public static RecordReader Resources(int assembly)
    {
        var reader = new RecordReader(Tables.Record(assembly));
        reader.Text();
        reader.Text();
        return reader;
    }

    /// <summary>The neutral language and its location, then the culture and the record of each satellite. It is empty for the framework.</summary>
    public static RecordReader Translations(int assembly)
    {
        var reader = new RecordReader(Tables.Record(assembly));
        reader.Text();
        return new RecordReader(reader.Text());
    }

    public static byte[] Resource(int record)
    {
        JavaArray<sbyte> bytes = Decode(record);
        return Jvm.As<byte[]>(Arrays.NewVector(Jvm.TypeOf<byte[]>(), bytes.Length, bytes));
    }

    [MethodImpl(Synchronized)]
    static object LoadData(int record, Element element)
    {
        if (Tables.Objects[record] is { } loaded)
        {
            return loaded;
        }

        JavaArray<sbyte> bytes = Decode(record);
        object data = Cells.NewBits(element, bytes.Length);
        Memory.Move(data, 0, bytes, 0, bytes.Length);
        JVarHandle.releaseFence();
        return Tables.Objects[record] = data;
    }

    /// <summary>Each character is one more than its byte.</summary>
    static JavaArray<sbyte> Decode(int record)
    {
        string text = Tables.Record(record);
        var bytes = new JavaArray<sbyte>(text.Length);
        for (int index = 0; index < bytes.Length; index++)
        {
            bytes[index] = (sbyte)(text[index] - 1);
        }

        return bytes;
    }
}
