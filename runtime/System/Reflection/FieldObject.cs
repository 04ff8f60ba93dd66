using System.Collections.Generic;
using System.Globalization;
using System.Reflection;

namespace Cil2Jvm.Runtime;

/// <summary>A field, as one type shows it. The originals read the CLR's metadata and object layout.</summary>
[Replace(typeof(RuntimeFieldInfo))]
sealed class FieldObject(ClrType owner, FieldRecord record, TypeObject reflected) : FieldInfo, IAttributed
{
    public readonly FieldRecord Record = record;
    ClrType? type;

    public override string Name => Record.Name;

    public override Type DeclaringType => Types.Reflect(owner);

    public override Type ReflectedType => reflected;

    public override Module Module => DeclaringType.Module;

    public override bool IsCollectible => false;

    public override int MetadataToken => (int)MetadataTokenType.FieldDef | Record.Row;

    public override FieldAttributes Attributes => (FieldAttributes)Record.Flags;

    public override Type FieldType => Types.Reflect(Handle);

    public override RuntimeFieldHandle FieldHandle => new(Jvm.As<IRuntimeFieldInfo>(TypeObject.Of(owner).Members.DeclaredField(Record.Row)));

#pragma warning disable SYSLIB0050 // The flag is obsolete, and still in metadata.
    public List<AttributeData> OwnAttributes => Runtime.Attributes.Read(Record.Attributes).With<NonSerializedAttribute>(IsNotSerialized);
#pragma warning restore SYSLIB0050

    ClrType Handle => type ??= new RecordReader(Record.Type).Type(owner.OwnArguments);

    public override object? GetRawConstantValue() => IsLiteral ? Values.Constant(Record.Constant, Handle, isRaw: true) : throw new InvalidOperationException();

    public override object? GetValue(object? obj)
    {
        if (IsLiteral)
        {
            return Values.Constant(Record.Constant, Handle, isRaw: false);
        }

        Check(obj);
        return Load(obj);
    }

    public override void SetValue(object? obj, object? value, BindingFlags invokeAttr, Binder? binder, CultureInfo? culture)
    {
        if (IsLiteral || IsStatic && IsInitOnly)
        {
            throw new FieldAccessException(IsLiteral ? SR.Acc_ReadOnly : SR.Format(SR.RFLCT_CannotSetInitonlyStaticField, Name, DeclaringType));
        }

        Check(obj);
        Store(obj, Frames.IsReady(value, Handle) ? value : Frames.Coerce(value, Handle, binder, culture));
    }

    public object? Load(object? target) => Frames.ResultToBox(Tables.Invoke(Record.Invoker, Frame(target, 1), owner), Handle, owner);

    public void Store(object? target, object? value)
    {
        JavaArray<object?> frame = Frame(target, 2);
        frame[1] = Frames.IsReady(value, Handle) ? value : Frames.FromBox(value, Handle);
        Tables.Invoke(Record.Invoker, frame, owner);
    }

    public override Type[] GetRequiredCustomModifiers() => Values.Modifiers(Record.Type, areRequired: true);

    public override Type[] GetOptionalCustomModifiers() => Values.Modifiers(Record.Type, areRequired: false);

    public override string ToString() => Routine.ShortName(Handle) + " " + Name;

    public override bool HasSameMetadataDefinitionAs(MemberInfo other) => TypeObject.HaveSameDefinition(this, other);

    public override object[] GetCustomAttributes(bool inherit) => Runtime.Attributes.Create(this, typeof(object), inherit);

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => Runtime.Attributes.Create(this, attributeType, inherit);

    public override bool IsDefined(Type attributeType, bool inherit) => Runtime.Attributes.IsDefined(this, attributeType, inherit);

    public override IList<CustomAttributeData> GetCustomAttributesData() => Runtime.Attributes.Describe(this);

    JavaArray<object?> Frame(object? target, int length) => new(length) { [0] = IsStatic ? null : Frames.Receiver(target, owner) };

    void Check(object? target)
    {
        if (TypeObject.IsOpen(owner))
        {
            throw new InvalidOperationException(SR.Arg_UnboundGenField);
        }

        if (!IsStatic && !Casts.IsInstance(target, owner))
        {
            throw target == null
                ? new TargetException(SR.RFLCT_Targ_StatFldReqTarg)
                : new ArgumentException(SR.Format(SR.Arg_FieldDeclTarget, Name, DeclaringType, target.GetType()));
        }

        Metadata.RequireField(this);
    }
}
