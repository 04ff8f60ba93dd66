using System.Collections.Generic;
using System.IO;
using System.Reflection;

namespace Cil2Jvm.Runtime;

/// <summary>An assembly in the compiler's catalog (<c>link/records/catalog.rs</c>), and its types by name.</summary>
sealed class Manifest(RecordReader catalog)
{
    static readonly List<Manifest> All = ReadAll();

    public readonly string Name = catalog.Text();

    /// <summary>Whether it is the user's, and so has all its types.</summary>
    public readonly bool IsWhole = catalog.Number() != 0;

    readonly int assembly = catalog.Number();
    readonly int record = catalog.Number();
    Index? index;

    public AssemblyObject Assembly => AssemblyObject.Get(assembly);

    public string ModuleName => Read().ModuleName;

    public Guid ModuleVersion => new(System.Runtime.InteropServices.MemoryMarshal.AsBytes(Read().ModuleVersion.AsSpan()));

    public string AssemblyAttributes => Read().AssemblyAttributes;

    public string ModuleAttributes => Read().ModuleAttributes;

    public MethodInfo? EntryPoint => new RecordReader(Read().EntryPoint) is { HasMore: true } reader
        ? (MethodInfo)TypeObject.Of(TypeObject.Declared(reader.Number())).Members.Declared(reader.Number())
        : null;

    Index Names => index ?? Once.Publish(ref index, new Index(Metadata.TypeNamesOf(Read().TypeNames)));

    public static Manifest Of(int assembly) => All.Find(candidate => candidate.assembly == assembly)!;

    public static Assembly? Load(AssemblyName name, bool isRequired) =>
        All.Find(candidate => candidate.Name.Equals(name.Name, StringComparison.OrdinalIgnoreCase))?.Assembly
        ?? (isRequired ? throw new FileNotFoundException(SR.Format(SR.IO_FileNotFound_FileName, name.FullName), name.FullName) : null);

    /// <summary>The user's assemblies. The framework's are left out, because their types cannot be listed.</summary>
    public static Assembly[] Loaded() => All.FindAll(candidate => candidate.IsWhole).ConvertAll(whole => (Assembly)whole.Assembly).ToArray();

    public AssemblyName[] References() => IsWhole
        ? TypeMetadata.Read(Read().References, reader => new AssemblyName(reader.Text())).ToArray()
        : throw Unlisted("references");

    public Type[] AllTypes()
    {
        var types = new List<Type>();
        foreach (int definition in IsWhole ? Names.Definitions.Values : throw Unlisted("types"))
        {
            if (definition != RecordReader.None)
            {
                types.Add(Types.Reflect(TypeObject.Declared(definition)));
            }
        }

        return types.ToArray();
    }

    public Type? Find(string name, bool ignoreCase)
    {
        Type? found = FindOwn(name, ignoreCase);
        for (int position = 0; found == null && Names.Forwards && position < All.Count; position++)
        {
            found = All[position].FindOwn(name, ignoreCase);
        }

        return found == null && Names.IsUnused ? throw Metadata.Trimmed("The assembly " + Name, name) : found;
    }

    static List<Manifest> ReadAll()
    {
        var all = new List<Manifest>();
        for (RecordReader reader = Metadata.Catalog(); reader.HasMore;)
        {
            all.Add(new Manifest(reader));
        }

        return all;
    }

    PlatformNotSupportedException Unlisted(string what) =>
        new("The " + what + " of " + Name + " cannot be listed, because the framework is trimmed; see docs/compatibility.md.");

    Details Read() => new(new RecordReader(Tables.Record(record)));

    Type? FindOwn(string name, bool ignoreCase)
    {
        if (ignoreCase && !Names.Definitions.ContainsKey(name))
        {
            name = new List<string>(Names.Definitions.Keys).Find(known => known.Equals(name, StringComparison.OrdinalIgnoreCase)) ?? name;
        }

        return !Names.Definitions.TryGetValue(name, out int definition) ? null
            : definition != RecordReader.None ? Types.Reflect(TypeObject.Declared(definition))
            : throw Metadata.Trimmed("The type " + name, name);
    }

    sealed class Details(RecordReader reader)
    {
        public readonly string ModuleName = reader.Text();
        public readonly string ModuleVersion = reader.Text();
        public readonly int TypeNames = reader.Optional();
        public readonly string AssemblyAttributes = reader.Text();
        public readonly string ModuleAttributes = reader.Text();
        public readonly string EntryPoint = reader.Text();
        public readonly string References = reader.Text();
    }

    sealed class Index
    {
        public readonly bool Forwards;
        public readonly bool IsUnused;
        public readonly Dictionary<string, int> Definitions = [];

        public Index(RecordReader reader)
        {
            (Forwards, IsUnused) = (reader.Number() != 0, reader.Number() != 0);
            while (reader.HasMore)
            {
                Definitions[reader.Text()] = reader.Optional();
            }
        }
    }
}
