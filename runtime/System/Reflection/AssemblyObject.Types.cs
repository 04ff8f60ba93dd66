using System.Collections.Generic;
using System.Reflection;

namespace Cil2Jvm.Runtime;

sealed partial class AssemblyObject : IAttributed
{
    ModuleObject? module;

    public override Module ManifestModule => module ?? Once.Publish(ref module, new ModuleObject(this));

    public override bool ReflectionOnly => false;

    public override bool IsCollectible => false;

    public override string ImageRuntimeVersion => "v4.0.30319";

    public override MethodInfo? EntryPoint => Manifest.EntryPoint;

    public Manifest Manifest => Manifest.Of(Record);

    public List<AttributeData> OwnAttributes => Runtime.Attributes.Read(Manifest.AssemblyAttributes);

    public override Module[] GetModules(bool getResourceModules) => [ManifestModule];

    public override Module[] GetLoadedModules(bool getResourceModules) => [ManifestModule];

    public override Type[] GetExportedTypes() => Array.FindAll(GetTypes(), type => type.IsVisible);

    public override AssemblyName[] GetReferencedAssemblies() => Manifest.References();

    public override Type? GetType(string name, bool throwOnError, bool ignoreCase)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        return TypeNameResolver.GetType(name, throwOnError, ignoreCase, this);
    }

    public Type? GetTypeCore(string name, ReadOnlySpan<string> nestedNames, bool throwOnFileNotFound, bool ignoreCase) =>
        Manifest.Find(nestedNames.IsEmpty ? name : name + "+" + string.Join('+', nestedNames), ignoreCase);

    public override object[] GetCustomAttributes(bool inherit) => Runtime.Attributes.Create(this, typeof(object), inherit);

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => Runtime.Attributes.Create(this, attributeType, inherit);

    public override bool IsDefined(Type attributeType, bool inherit) => Runtime.Attributes.IsDefined(this, attributeType, inherit);

    public override IList<CustomAttributeData> GetCustomAttributesData() => Runtime.Attributes.Describe(this);
}
