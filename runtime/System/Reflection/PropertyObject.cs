using System.Collections.Generic;
using System.Globalization;
using System.Reflection;

namespace Cil2Jvm.Runtime;

/// <summary>A property, as one type shows it. The original reads the CLR's metadata.</summary>
[Replace(typeof(RuntimePropertyInfo))]
sealed class PropertyObject(ClrType owner, RecordReader reader, TypeObject reflected) : PropertyInfo, IAttributed
{
    readonly string name = reader.Text();
    readonly int flags = reader.Number();
    readonly int row = reader.Number();
    readonly MethodObject? getter = reflected.Members.Accessor(owner, reader.Optional());
    readonly MethodObject? setter = reflected.Members.Accessor(owner, reader.Optional());
    readonly string attributes = reader.Text();

    public override string Name => name;

    public override Type DeclaringType => Types.Reflect(owner);

    public override Type ReflectedType => reflected;

    public override Module Module => DeclaringType.Module;

    public override bool IsCollectible => false;

    public override int MetadataToken => (int)MetadataTokenType.Property | row;

    public override PropertyAttributes Attributes => (PropertyAttributes)flags;

    public override Type PropertyType => Value.ParameterType;

    public override bool CanRead => getter != null;

    public override bool CanWrite => setter != null;

    public MethodObject? Accessor => getter is { IsPublic: true } || setter is not { IsPublic: true } ? getter ?? setter : setter;

    public List<AttributeData> OwnAttributes => Runtime.Attributes.Read(attributes);

    ParameterInfo Value => getter?.ReturnParameter ?? setter!.GetParametersAsSpan()[^1];

    ReadOnlySpan<ClrType> IndexTypes => getter != null ? getter.Routine.Signature.AsSpan(1) : setter!.Routine.Signature.AsSpan(1..^1);

    /// <summary>Whether this one overrides a base class's property, or has its name and signature.</summary>
    public bool Hides(PropertyObject other) => name == other.name
        && (PropertyType == other.PropertyType && Routine.ParameterList(IndexTypes) == Routine.ParameterList(other.IndexTypes)
            || Accessor!.IsVirtual && Accessor.Routine.Record.Slot == other.Accessor!.Routine.Record.Slot);

    public override MethodInfo? GetGetMethod(bool nonPublic) => nonPublic || getter is { IsPublic: true } ? getter : null;

    public override MethodInfo? GetSetMethod(bool nonPublic) => nonPublic || setter is { IsPublic: true } ? setter : null;

    public override MethodInfo[] GetAccessors(bool nonPublic) => Array.FindAll([GetGetMethod(nonPublic)!, GetSetMethod(nonPublic)!], found => found != null);

    public override ParameterInfo[] GetIndexParameters() =>
        Array.ConvertAll<ParameterInfo, ParameterInfo>(getter?.GetParameters() ?? setter!.GetParameters()[..^1], index => ((ParameterObject)index).Of(this));

    public override Type[] GetRequiredCustomModifiers() => Value.GetRequiredCustomModifiers();

    public override Type[] GetOptionalCustomModifiers() => Value.GetOptionalCustomModifiers();

    public override object? GetValue(object? obj, BindingFlags invokeAttr, Binder? binder, object?[]? index, CultureInfo? culture) =>
        (getter ?? throw new ArgumentException(SR.Arg_GetMethNotFnd)).Invoke(obj, invokeAttr, binder, index, culture);

    public override void SetValue(object? obj, object? value, BindingFlags invokeAttr, Binder? binder, object?[]? index, CultureInfo? culture) =>
        (setter ?? throw new ArgumentException(SR.Arg_SetMethNotFnd)).Invoke(obj, invokeAttr, binder, index is null or [] ? [value] : [.. index, value], culture);

    public override string ToString() =>
        Routine.ShortName(Types.Behind(PropertyType)) + " " + name + (IndexTypes.IsEmpty ? "" : " [" + Routine.ParameterList(IndexTypes) + "]");

    public override bool HasSameMetadataDefinitionAs(MemberInfo other) => TypeObject.HaveSameDefinition(this, other);

    public override object[] GetCustomAttributes(bool inherit) => Runtime.Attributes.Create(this, typeof(object), inherit);

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => Runtime.Attributes.Create(this, attributeType, inherit);

    public override bool IsDefined(Type attributeType, bool inherit) => Runtime.Attributes.IsDefined(this, attributeType, inherit);

    public override IList<CustomAttributeData> GetCustomAttributesData() => Runtime.Attributes.Describe(this);
}
