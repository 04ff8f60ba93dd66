using System.Collections.Generic;
using System.Reflection;

namespace Cil2Jvm.Runtime;

/// <summary>An event, as one type shows it. The original reads the CLR's metadata.</summary>
[Replace(typeof(RuntimeEventInfo))]
sealed class EventObject(ClrType owner, RecordReader reader, TypeObject reflected) : EventInfo, IAttributed
{
    readonly string name = reader.Text();
    readonly int flags = reader.Number();
    readonly int row = reader.Number();
    readonly MethodObject? adder = reflected.Members.Accessor(owner, reader.Optional());
    readonly MethodObject? remover = reflected.Members.Accessor(owner, reader.Optional());
    readonly MethodObject? raiser = reflected.Members.Accessor(owner, reader.Optional());
    readonly string attributes = reader.Text();

    public override string Name => name;

    public override Type DeclaringType => Types.Reflect(owner);

    public override Type ReflectedType => reflected;

    public override Module Module => DeclaringType.Module;

    public override bool IsCollectible => false;

    public override int MetadataToken => (int)MetadataTokenType.Event | row;

    public override EventAttributes Attributes => (EventAttributes)flags;

    public List<AttributeData> OwnAttributes => Runtime.Attributes.Read(attributes);

    public override MethodInfo? GetAddMethod(bool nonPublic) => nonPublic || adder is { IsPublic: true } ? adder : null;

    public override MethodInfo? GetRemoveMethod(bool nonPublic) => nonPublic || remover is { IsPublic: true } ? remover : null;

    public override MethodInfo? GetRaiseMethod(bool nonPublic) => nonPublic || raiser is { IsPublic: true } ? raiser : null;

    public override string ToString() => Routine.ShortName(adder!.Routine.Signature[1]) + " " + name;

    public override bool HasSameMetadataDefinitionAs(MemberInfo other) => TypeObject.HaveSameDefinition(this, other);

    public override object[] GetCustomAttributes(bool inherit) => Runtime.Attributes.Create(this, typeof(object), inherit);

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => Runtime.Attributes.Create(this, attributeType, inherit);

    public override bool IsDefined(Type attributeType, bool inherit) => Runtime.Attributes.IsDefined(this, attributeType, inherit);

    public override IList<CustomAttributeData> GetCustomAttributesData() => Runtime.Attributes.Describe(this);
}
