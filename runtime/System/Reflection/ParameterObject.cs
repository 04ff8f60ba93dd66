using System.Collections.Generic;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Cil2Jvm.Runtime;

/// <summary>A parameter or a result. The original reads the CLR's metadata.</summary>
[Replace(typeof(RuntimeParameterInfo))]
sealed class ParameterObject : ParameterInfo, IAttributed
{
    readonly string typed;
    readonly string declaration;
    readonly string constant = "";
    readonly string attributes = "";
    readonly int row;

    /// <param name="declaration">Empty if metadata has no row for it.</param>
    public ParameterObject(MemberInfo member, int position, ClrType type, string typed, string declaration)
    {
        (MemberImpl, PositionImpl, ClassImpl, this.typed, this.declaration) = (member, position, Types.Reflect(type), typed, declaration);
        if (new RecordReader(declaration) is { HasMore: true } reader)
        {
            (NameImpl, AttrsImpl, row, constant, attributes) = (reader.Text(), (ParameterAttributes)reader.Number(), reader.Number(), reader.Text(), reader.Text());
        }
    }

    public override int MetadataToken => (int)MetadataTokenType.ParamDef | row;

    public override bool HasDefaultValue => Declared(isRaw: true) is not DBNull;

    public override object? DefaultValue => OrMissing(Declared(isRaw: false));

    public override object? RawDefaultValue => OrMissing(Declared(isRaw: true));

    public List<AttributeData> OwnAttributes =>
        Runtime.Attributes.Read(attributes).With<OptionalAttribute>(IsOptional).With<OutAttribute>(IsOut).With<InAttribute>(IsIn);

    /// <summary>An accessor's parameter, as an index of its property.</summary>
    public ParameterObject Of(PropertyInfo property) => new(property, Position, Types.Behind(ParameterType), typed, declaration);

    public override Type[] GetRequiredCustomModifiers() => Values.Modifiers(typed, areRequired: true);

    public override Type[] GetOptionalCustomModifiers() => Values.Modifiers(typed, areRequired: false);

    public override object[] GetCustomAttributes(bool inherit) => Runtime.Attributes.Create(this, typeof(object), inherit);

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => Runtime.Attributes.Create(this, attributeType, inherit);

    public override bool IsDefined(Type attributeType, bool inherit) => Runtime.Attributes.IsDefined(this, attributeType, inherit);

    public override IList<CustomAttributeData> GetCustomAttributesData() => Runtime.Attributes.Describe(this);

    object? OrMissing(object? value) => value is DBNull && IsOptional ? Type.Missing : value;

    object? Declared(bool isRaw) =>
        constant.Length > 0 ? Values.Constant(constant, Types.Behind(ParameterType), isRaw) : Runtime.Attributes.ConstantIn(attributes);
}
