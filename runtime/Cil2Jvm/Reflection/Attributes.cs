using System.Collections.Generic;
using System.Reflection;

namespace Cil2Jvm.Runtime;

/// <summary>Something that has attributes in the records.</summary>
interface IAttributed
{
    List<AttributeData> OwnAttributes { get; }

    /// <summary>What it inherits attributes from.</summary>
    IAttributed? Parent => null;
}

/// <summary>Selects and creates custom attributes, by the rules of <see cref="AttributeUsageAttribute"/>.</summary>
static class Attributes
{
    public static List<AttributeData> Read(string section)
    {
        var found = new List<AttributeData>();
        for (RecordReader reader = Metadata.AttributesIn(section); reader.HasMore;)
        {
            found.Add(new AttributeData(reader.Type(null), reader.Number(), reader.Text(), reader.Text()));
        }

        return found;
    }

    /// <summary>Adds an attribute that metadata keeps as a flag.</summary>
    public static List<AttributeData> With<T>(this List<AttributeData> attributes, bool isPresent)
        where T : Attribute, new()
    {
        if (isPresent)
        {
            attributes.Insert(0, new FlagAttributeData<T>());
        }

        return attributes;
    }

    public static IList<CustomAttributeData> Describe(IAttributed owner) => Array.AsReadOnly<CustomAttributeData>([.. owner.OwnAttributes]);

    public static bool IsDefined(IAttributed owner, Type attributeType, bool inherit) => Select(owner, attributeType, inherit).Count > 0;

    public static object[] Create(IAttributed owner, Type attributeType, bool inherit)
    {
        List<AttributeData> selected = Select(owner, attributeType, inherit);
        Type element = attributeType.IsValueType || attributeType.ContainsGenericParameters ? typeof(object) : attributeType.UnderlyingSystemType;
        var created = (object[])Array.CreateInstance(element, selected.Count);
        for (int index = 0; index < created.Length; index++)
        {
            created[index] = selected[index].Create();
        }

        return created;
    }

    /// <summary>A <see cref="decimal"/> or a <see cref="DateTime"/> that an attribute gives as a constant.</summary>
    public static object? ConstantIn(string section)
    {
        AttributeData? found = Read(section).Find(data => data.AttributeType == typeof(DecimalConstantAttribute)
            || Casts.IsAssignable(data.Handle, Jvm.TypeOf<CustomConstantAttribute>()));
        return found?.Create() switch
        {
            DecimalConstantAttribute number => number.Value,
            CustomConstantAttribute other => other.Value,
            _ => DBNull.Value,
        };
    }

    static List<AttributeData> Select(IAttributed owner, Type attributeType, bool inherit)
    {
        ArgumentNullException.ThrowIfNull(attributeType);
        ClrType wanted = Types.Behind(attributeType);
        List<AttributeData> selected = owner.OwnAttributes.FindAll(data => Matches(data.Handle, wanted));

        // The CLR describes the flags first, and creates them last.
        selected = [.. selected.FindAll(data => !data.IsFlag), .. selected.FindAll(data => data.IsFlag)];
        for (IAttributed? parent = inherit ? owner.Parent : null; parent != null; parent = parent.Parent)
        {
            selected.AddRange(parent.OwnAttributes.FindAll(data => Matches(data.Handle, wanted)
                && Usage(data.Handle, nameof(AttributeUsageAttribute.Inherited), true)
                && (Usage(data.Handle, nameof(AttributeUsageAttribute.AllowMultiple), false) || !selected.Exists(own => own.Handle == data.Handle))));
        }

        return selected;
    }

    static bool Matches(ClrType? actual, ClrType wanted) => actual != null && (wanted.Kind == TypeKind.Definition
        ? actual.Detail == wanted.Detail || Matches(actual.Base, wanted)
        : Casts.IsAssignable(actual, wanted));

    static bool Usage(ClrType attribute, string name, bool otherwise)
    {
        AttributeData? usage = Read(Metadata.MembersOf(attribute).Attributes).Find(data => data.AttributeType == typeof(AttributeUsageAttribute));
        return usage?.NamedValue(name) as bool? ?? otherwise;
    }
}

/// <summary>One use of an attribute. Its arguments are read only when they are asked for.</summary>
class AttributeData(ClrType handle, int constructor, string fixedArguments, string namedArguments) : CustomAttributeData
{
    const BindingFlags Settable = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;

    public readonly ClrType Handle = handle;

    public bool IsFlag => constructor == 0;

    public override Type AttributeType => Types.Reflect(Handle);

    public override ConstructorInfo Constructor => (ConstructorInfo)TypeObject.Of(Handle).Members.Declared(constructor);

    public override IList<CustomAttributeTypedArgument> ConstructorArguments => TypeMetadata.Read(fixedArguments, Values.ReadTyped).AsReadOnly();

    public override IList<CustomAttributeNamedArgument> NamedArguments =>
        TypeMetadata.Read(namedArguments, reader => new CustomAttributeNamedArgument(Target(reader), Values.ReadTyped(reader))).AsReadOnly();

    public virtual object Create()
    {
        object created = Call(Constructor, ((ConstructorObject)Constructor).Routine, null, TypeMetadata.Read(fixedArguments, Values.Read).ToArray())!;
        for (var reader = new RecordReader(namedArguments); reader.HasMore;)
        {
            MemberInfo target = Target(reader);
            object? value = Values.Read(reader);
            if (target is PropertyObject { SetMethod: MethodObject setter })
            {
                Call(setter, setter.Routine, created, [value]);
            }
            else
            {
                ((FieldObject)target).Store(created, value);
            }
        }

        return created;
    }

    public object? NamedValue(string name)
    {
        for (var reader = new RecordReader(namedArguments); reader.HasMore;)
        {
            if ((reader.Number(), reader.Text(), Values.Read(reader)) is var (_, given, value) && given == name)
            {
                return value;
            }
        }

        return null;
    }

    static object? Call(MethodBase member, Routine routine, object? receiver, object?[] arguments) => routine.Record.Invoker == RecordReader.None
        ? throw Metadata.Trimmed("The attribute " + member.DeclaringType, Metadata.PatternOf(Types.Behind(member.DeclaringType)))
        : routine.Invoke(member, receiver, BindingFlags.DoNotWrapExceptions, null, arguments, null);

    MemberInfo Target(RecordReader reader)
    {
        var (isField, name) = (reader.Number() != 0, reader.Text());
        return (isField ? AttributeType.GetField(name, Settable) : (MemberInfo?)TypeObject.Of(Handle).Members.Properties.Find(it => it.Name == name))
            ?? throw new CustomAttributeFormatException(SR.Format(isField ? SR.RFLCT_InvalidFieldFail : SR.RFLCT_InvalidPropFail, name));
    }
}

sealed class FlagAttributeData<T>() : AttributeData(Jvm.TypeOf<T>(), 0, "", "")
    where T : Attribute, new()
{
    public override ConstructorInfo Constructor => typeof(T).GetConstructor(Type.EmptyTypes)!;

    public override object Create() => new T();
}
