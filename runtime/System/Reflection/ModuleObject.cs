using System.Collections.Generic;
using System.Reflection;

namespace Cil2Jvm.Runtime;

/// <summary>The one module of an assembly. The original is a view of the CLR's loaded image.</summary>
[Replace(typeof(RuntimeModule))]
sealed class ModuleObject(AssemblyObject assembly) : Module, IAttributed
{
    public override Assembly Assembly => assembly;

    public override string Name => ScopeName;

    public override string ScopeName => assembly.Manifest.ModuleName;

    public override string FullyQualifiedName => ScopeName;

    public override Guid ModuleVersionId => assembly.Manifest.ModuleVersion;

    public override int MetadataToken => 1;

    public List<AttributeData> OwnAttributes => Runtime.Attributes.Read(assembly.Manifest.ModuleAttributes);

    public override bool IsResource() => false;

    public override Type[] GetTypes() => assembly.Manifest.AllTypes();

    public override Type? GetType(string className, bool throwOnError, bool ignoreCase) => assembly.GetType(className, throwOnError, ignoreCase);

    public override object[] GetCustomAttributes(bool inherit) => Runtime.Attributes.Create(this, typeof(object), inherit);

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => Runtime.Attributes.Create(this, attributeType, inherit);

    public override bool IsDefined(Type attributeType, bool inherit) => Runtime.Attributes.IsDefined(this, attributeType, inherit);

    public override IList<CustomAttributeData> GetCustomAttributesData() => Runtime.Attributes.Describe(this);
}
