using System.Collections.Generic;
using System.Globalization;
using System.Reflection;

namespace Cil2Jvm.Runtime;

/// <summary>A constructor. The original is a view of the CLR's method descriptor.</summary>
[Replace(typeof(RuntimeConstructorInfo))]
sealed class ConstructorObject(Routine routine) : ConstructorInfo, IAttributed
{
    public readonly Routine Routine = routine;
    ParameterInfo[]? described;

    public override Type ReflectedType => DeclaringType;

    public override string Name => Routine.Record.Name;

    public override Type DeclaringType => Types.Reflect(Routine.Owner);

    public override Module Module => DeclaringType.Module;

    public override int MetadataToken => (int)MetadataTokenType.MethodDef | Routine.Record.Row;

    public override MethodAttributes Attributes => Routine.Flags;

    public override CallingConventions CallingConvention => Routine.Convention;

    public override RuntimeMethodHandle MethodHandle => new(Jvm.As<IRuntimeMethodInfo>(this));

    public override bool ContainsGenericParameters => Routine.IsOpen;

    public override bool IsSecurityCritical => true;

    public override bool IsSecuritySafeCritical => false;

    public override bool IsSecurityTransparent => false;

    public override bool IsCollectible => false;

    public List<AttributeData> OwnAttributes => Runtime.Attributes.Read(Routine.Record.Attributes);

    ParameterInfo[] Described => described ?? Once.Publish(ref described, Routine.Describe(this));

    public override ParameterInfo[] GetParameters() => Described[1..];

    public override ReadOnlySpan<ParameterInfo> GetParametersAsSpan() => Described.AsSpan(1);

    public override MethodImplAttributes GetMethodImplementationFlags() => (MethodImplAttributes)Routine.Record.ImplementationFlags;

    public override MethodBody GetMethodBody() => throw Exceptions.Unsupported("it reads the CIL of a method");

    public override string ToString() => Routine.ToString();

    public override bool HasSameMetadataDefinitionAs(MemberInfo other) => TypeObject.HaveSameDefinition(this, other);

    public override object[] GetCustomAttributes(bool inherit) => Runtime.Attributes.Create(this, typeof(object), inherit);

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => Runtime.Attributes.Create(this, attributeType, inherit);

    public override bool IsDefined(Type attributeType, bool inherit) => Runtime.Attributes.IsDefined(this, attributeType, inherit);

    public override IList<CustomAttributeData> GetCustomAttributesData() => Runtime.Attributes.Describe(this);

    public override object? Invoke(object? obj, BindingFlags invokeAttr, Binder? binder, object?[]? parameters, CultureInfo? culture)
    {
        Routine.CheckTarget(obj);
        Metadata.RequireMethod(Routine);
        Routine.Invoke(this, IsStatic ? null : Frames.Receiver(obj, Routine.Owner), invokeAttr, binder, parameters, culture);
        return null;
    }

    public override object Invoke(BindingFlags invokeAttr, Binder? binder, object?[]? parameters, CultureInfo? culture)
    {
        ClrType owner = Routine.Owner;
        if (DeclaringType.IsAbstract || ContainsGenericParameters || IsStatic)
        {
            throw new MemberAccessException(
                IsStatic ? SR.Acc_NotClassInit : SR.Format(DeclaringType.IsAbstract ? SR.Acc_CreateAbstEx : SR.Acc_CreateGenericEx, DeclaringType));
        }

        Metadata.RequireMethod(Routine);
        object? cell = Cells.NewField(owner);
        object? created = Routine.Invoke(this, cell == null ? null : Frames.PointerTo(cell), invokeAttr, binder, parameters, culture);
        return Boxes.Box(owner, cell ?? created)!;
    }
}
