using System.IO;
using System.Reflection;

namespace Cil2Jvm.Runtime;

/// <summary>The <see cref="Assembly"/> of a converted assembly: its name and its resources.</summary>
[Replace(typeof(RuntimeAssembly))]
sealed partial class AssemblyObject(int record) : Assembly
{
    int Record => record;

    public override string FullName => new RecordReader(Tables.Record(record)).Text();

    /// <summary>Empty, as in a single-file program, unless the original lies in the program's folder.</summary>
    public override string Location => Path.Join(AppContext.BaseDirectory, GetSimpleName() + ".dll") is var path && File.Exists(path) ? path : "";

    public override bool IsDynamic => false;

    [MethodImpl(Synchronized)]
    public static AssemblyObject Get(int record) => Jvm.As<AssemblyObject>(Tables.Objects[record] ??= new AssemblyObject(record));

    public override AssemblyName GetName(bool copiedName) => new(FullName);

    public string GetSimpleName() => FullName[..FullName.IndexOf(',')];

    public override string[] GetManifestResourceNames()
    {
        var names = new System.Collections.Generic.List<string>();
        for (RecordReader reader = Resources(); reader.HasMore; reader.Number())
        {
            names.Add(reader.Text());
        }

        return names.ToArray();
    }

    public override Stream? GetManifestResourceStream(string name)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        for (RecordReader reader = Resources(); reader.HasMore; reader.Number())
        {
            if (reader.Text() == name)
            {
                return new MemoryStream(Constants.Resource(reader.Number()), writable: false);
            }
        }

        return null;
    }

    public override Stream? GetManifestResourceStream(Type? type, string? name) =>
        GetManifestResourceStream(type?.Namespace is { } prefix ? (name == null ? prefix : prefix + "." + name) : name!);

    RecordReader Resources() => Constants.Resources(record);
}
