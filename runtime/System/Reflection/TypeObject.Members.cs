using System.Collections.Generic;
using System.Reflection;

namespace Cil2Jvm.Runtime;

// Members, nested types and attributes.
sealed partial class TypeObject : IAttributed
{
    MemberLists? members;

    /// <summary>The answers of <see cref="Select"/>, by name.</summary>
    JConcurrentHashMap? selections;

    public MemberLists Members => members ?? Once.Publish(ref members, new MemberLists(this));

    public override Module Module => Assembly.ManifestModule;

    public override int MetadataToken => (int)MetadataTokenType.TypeDef | (Handle.Definition == null ? 0 : Metadata.MembersOf(Handle).Row);

    public override Guid GUID => this.GetCustomAttribute<System.Runtime.InteropServices.GuidAttribute>() is { } given
        ? new Guid(given.Value)
        : throw Exceptions.Unsupported("it asks for the GUID of a type that declares none");

    public override MethodBase? DeclaringMethod => !IsGenericParameter
        ? throw new InvalidOperationException(SR.Arg_NotGenericParameter)
        : IsGenericMethodParameter ? Of(Handle.Element.Element).Members.Declared(~Handle.Element.Detail) : null;

    public List<AttributeData> OwnAttributes => Runtime.Attributes
        .Read(IsGenericParameter ? new GenericParameter(Handle).Attributes : Handle.Definition == null ? "" : Metadata.MembersOf(Handle).Attributes)
        .With<SerializableAttribute>(Handle.Definition != null && (Handle.Definition.Flags & SerializableFlag) != 0);

    IAttributed? IAttributed.Parent => Handle.Base is { } parent && parent != Jvm.TypeOf<object>() ? Of(parent) : null;

    public static bool HaveSameDefinition(MemberInfo member, MemberInfo other)
    {
        ArgumentNullException.ThrowIfNull(other);
        return member.GetType() == other.GetType() && member.MetadataToken == other.MetadataToken && member.Module == other.Module;
    }

    public override bool HasSameMetadataDefinitionAs(MemberInfo other) => HaveSameDefinition(this, other);

    public override object[] GetCustomAttributes(bool inherit) => Runtime.Attributes.Create(this, typeof(object), inherit);

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => Runtime.Attributes.Create(this, attributeType, inherit);

    public override bool IsDefined(Type attributeType, bool inherit) => Runtime.Attributes.IsDefined(this, attributeType, inherit);

    public override IList<CustomAttributeData> GetCustomAttributesData() => Runtime.Attributes.Describe(this);

    public override MethodInfo[] GetMethods(BindingFlags bindingAttr) => [.. Select(Members.Methods, null, bindingAttr)];

    public override ConstructorInfo[] GetConstructors(BindingFlags bindingAttr) => [.. Select(Members.Constructors, null, bindingAttr)];

    public override FieldInfo[] GetFields(BindingFlags bindingAttr) => [.. Select(Members.Fields, null, bindingAttr)];

    public override PropertyInfo[] GetProperties(BindingFlags bindingAttr) => [.. Select(Members.Properties, null, bindingAttr)];

    public override EventInfo[] GetEvents(BindingFlags bindingAttr) => [.. Select(Members.Events, null, bindingAttr)];

    public override Type[] GetNestedTypes(BindingFlags bindingAttr) => [.. NestedTypes(null, bindingAttr)];

    public override MemberInfo[] GetMembers(BindingFlags bindingAttr) => GetMember("*", MemberTypes.All, bindingAttr);

    public override MemberInfo[] GetDefaultMembers() =>
        Runtime.Attributes.Create(this, typeof(DefaultMemberAttribute), inherit: true) is [DefaultMemberAttribute named, ..] ? GetMember(named.MemberName) : [];

    public override MemberInfo[] GetMember(string name, MemberTypes type, BindingFlags bindingAttr)
    {
        ArgumentNullException.ThrowIfNull(name);
        var found = new List<MemberInfo>();
        found.AddRange(type.HasFlag(MemberTypes.Method) ? Select(Members.Methods, name, bindingAttr, true) : []);
        found.AddRange(type.HasFlag(MemberTypes.Constructor) ? Select(Members.Constructors, name, bindingAttr, true) : []);
        found.AddRange(type.HasFlag(MemberTypes.Property) ? Select(Members.Properties, name, bindingAttr, true) : []);
        found.AddRange(type.HasFlag(MemberTypes.Event) ? Select(Members.Events, name, bindingAttr, true) : []);
        found.AddRange(type.HasFlag(MemberTypes.Field) ? Select(Members.Fields, name, bindingAttr, true) : []);
        found.AddRange((type & (MemberTypes.NestedType | MemberTypes.TypeInfo)) != 0 ? NestedTypes(name, bindingAttr, true) : []);

        // Callers cast the array to the one kind that they asked for.
        MemberInfo[] typed = type switch
        {
            MemberTypes.Method => new MethodInfo[found.Count],
            MemberTypes.Constructor => new ConstructorInfo[found.Count],
            MemberTypes.Method | MemberTypes.Constructor => new MethodBase[found.Count],
            MemberTypes.Property => new PropertyInfo[found.Count],
            MemberTypes.Event => new EventInfo[found.Count],
            MemberTypes.Field => new FieldInfo[found.Count],
            MemberTypes.NestedType or MemberTypes.TypeInfo => new Type[found.Count],
            _ => new MemberInfo[found.Count],
        };
        found.CopyTo(typed);
        return typed;
    }

    public override FieldInfo? GetField(string name, BindingFlags bindingAttr) =>
        Select(Members.Fields, name ?? throw new ArgumentNullException(nameof(name)), bindingAttr) switch
        {
            [var first, var second, ..] when first.DeclaringType == second.DeclaringType => throw Ambiguous(first),
            var found => found.Count > 0 ? found[0] : null,
        };

    public override EventInfo? GetEvent(string name, BindingFlags bindingAttr) =>
        Single(Select(Members.Events, name ?? throw new ArgumentNullException(nameof(name)), bindingAttr));

    public override Type? GetNestedType(string name, BindingFlags bindingAttr) =>
        Single(NestedTypes(name ?? throw new ArgumentNullException(nameof(name)), bindingAttr));

    public override Type? GetInterface(string name, bool ignoreCase)
    {
        ArgumentNullException.ThrowIfNull(name);
        StringComparison comparison = ignoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;
        return Single(new List<Type>(GetInterfaces()).FindAll(it => name.Equals(name.Contains('.') ? it.Namespace + "." + it.Name : it.Name, comparison)));
    }

    public override InterfaceMapping GetInterfaceMap(Type interfaceType)
    {
        ArgumentNullException.ThrowIfNull(interfaceType);
        if (!interfaceType.IsInterface || IsInterface)
        {
            throw new ArgumentException(IsInterface ? "An interface has no interface map." : "The type is not an interface.");
        }

        return Handle.Definition != null && MapInterface(Types.Behind(interfaceType)) is { TargetType: not null } map
            ? map
            : throw new ArgumentException("Interface not found.");
    }

    /// <summary>The default value if the type does not implement exactly that interface.</summary>
    public InterfaceMapping MapInterface(ClrType wanted)
    {
        for (RecordReader reader = Metadata.InterfaceMapOf(Handle); reader.HasMore;)
        {
            if ((reader.Type(Handle.OwnArguments), new RecordReader(reader.Text())) is var (implemented, pairs) && implemented == wanted)
            {
                var (declared, targets) = (new List<MethodInfo>(), new List<MethodInfo>());
                while (pairs.HasMore)
                {
                    declared.Add((MethodInfo)Of(wanted).Members.Declared(pairs.Number()));
                    targets.Add(pairs.Optional() is not RecordReader.None and int row ? Shown(pairs.Type(Handle.OwnArguments), row) : null!);
                }

                return new() { InterfaceType = Of(wanted), TargetType = this, InterfaceMethods = [.. declared], TargetMethods = [.. targets] };
            }
        }

        return default;
    }

    protected override MethodInfo? GetMethodImpl(
        string name, BindingFlags bindingAttr, Binder? binder, CallingConventions callConvention, Type[]? types, ParameterModifier[]? modifiers) =>
        (MethodInfo?)Choose([.. Select(Members.Methods, name, bindingAttr)], bindingAttr, binder, types, modifiers);

    protected override MethodInfo? GetMethodImpl(
        string name, int genericParameterCount, BindingFlags bindingAttr, Binder? binder, CallingConventions callConvention, Type[]? types,
        ParameterModifier[]? modifiers)
    {
        List<MethodObject> named = Select(Members.Methods, name, bindingAttr).FindAll(method => method.Routine.OwnArguments.Length == genericParameterCount);
        return (MethodInfo?)Choose([.. named], bindingAttr, binder, types, modifiers);
    }

    protected override ConstructorInfo? GetConstructorImpl(
        BindingFlags bindingAttr, Binder? binder, CallingConventions callConvention, Type[] types, ParameterModifier[]? modifiers) =>
        (ConstructorInfo?)Choose([.. Select(Members.Constructors, null, bindingAttr)], bindingAttr, binder, types, modifiers);

    protected override PropertyInfo? GetPropertyImpl(
        string name, BindingFlags bindingAttr, Binder? binder, Type? returnType, Type[]? types, ParameterModifier[]? modifiers)
    {
        List<PropertyObject> named = Select(Members.Properties, name, bindingAttr);
        PropertyInfo[] found = [.. types == null ? named : named.FindAll(it => it.GetIndexParameters().Length == types.Length)];
        return found switch
        {
            [] => null,
            [var only] when types is null or [] => returnType == null || returnType == only.PropertyType ? only : null,
            _ when types is null or [] && returnType == null => throw Ambiguous(found[0]),
            _ when bindingAttr.HasFlag(BindingFlags.ExactBinding) => System.DefaultBinder.ExactPropertyBinding(found, returnType, types),
            _ => (binder ?? DefaultBinder).SelectProperty(bindingAttr, found, returnType, types, modifiers),
        };
    }

    static MethodBase? Choose(MethodBase[] named, BindingFlags flags, Binder? binder, Type[]? types, ParameterModifier[]? modifiers)
    {
        MethodBase[] found = types == null ? named : Array.FindAll(named, method => method.GetParametersAsSpan().Length == types.Length);
        return found switch
        {
            [] => null,
            [var only] when types is null or [] => only,
            _ when types == null => Array.TrueForAll(found, method => System.DefaultBinder.CompareMethodSig(method, found[0]))
                ? System.DefaultBinder.FindMostDerivedNewSlotMeth(found, found.Length)
                : throw Ambiguous(found[0]),
            _ when flags.HasFlag(BindingFlags.ExactBinding) => System.DefaultBinder.ExactBinding(found, types),
            _ => (binder ?? DefaultBinder).SelectMethod(flags, found, types, modifiers),
        };
    }

    static AmbiguousMatchException Ambiguous(MemberInfo first) => ThrowHelper.GetAmbiguousMatchException(first);

    static T? Single<T>(List<T> found)
        where T : MemberInfo => found.Count > 1 ? throw Ambiguous(found[0]) : found.Count == 1 ? found[0] : null;

    static bool HasName(MemberInfo member, string? name, BindingFlags flags, bool allowsPrefix)
    {
        StringComparison comparison = flags.HasFlag(BindingFlags.IgnoreCase) ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;
        return name == null || (allowsPrefix && name.EndsWith('*') ? member.Name.AsSpan().StartsWith(name.AsSpan(..^1), comparison) : member.Name.Equals(name, comparison));
    }

    MethodInfo Shown(ClrType owner, int row) =>
        Members.Methods.Find(method => method.Routine.Owner == owner && method.Routine.Record.Row == row) ?? (MethodInfo)Of(owner).Members.Declared(row);

    List<T> Select<T>(List<T> all, string? name, BindingFlags flags, bool allowsPrefix = false)
        where T : MemberInfo
    {
        JConcurrentHashMap known = selections ?? Once.Publish(ref selections, new JConcurrentHashMap());
        var first = Jvm.As<Selection?>(known.get(name ?? (object)this));
        for (Selection? earlier = first; earlier != null; earlier = earlier.Next)
        {
            if (earlier.All == all && earlier.Flags == flags)
            {
                return Jvm.As<List<T>>(earlier.Chosen);
            }
        }

        List<T> chosen = Filter(all, name, flags, allowsPrefix);
        // Only a member's own name is remembered, since a program may ask for any number of others.
        if (name == null || chosen.Count > 0 && chosen[0].Name == name && !name.EndsWith('*'))
        {
            known.put(name ?? (object)this, new Selection(all, flags, chosen, first));
        }

        return chosen;
    }

    List<T> Filter<T>(List<T> all, string? name, BindingFlags flags, bool allowsPrefix)
        where T : MemberInfo => all.FindAll(member => HasName(member, name, flags, allowsPrefix) && IsSelected(member, flags));

    bool IsSelected(MemberInfo member, BindingFlags flags)
    {
        MethodBase? method = (member as PropertyObject)?.Accessor ?? (member as EventInfo)?.AddMethod ?? member as MethodBase;
        var (isPublic, isStatic) = method != null ? (method.IsPublic, method.IsStatic) : (((FieldInfo)member).IsPublic, ((FieldInfo)member).IsStatic);
        return flags.HasFlag(isPublic ? BindingFlags.Public : BindingFlags.NonPublic)
            && flags.HasFlag(isStatic ? BindingFlags.Static : BindingFlags.Instance)
            && (member.DeclaringType == this || !flags.HasFlag(BindingFlags.DeclaredOnly) && (!isStatic || flags.HasFlag(BindingFlags.FlattenHierarchy)));
    }

    List<Type> NestedTypes(string? name, BindingFlags flags, bool allowsPrefix = false) => TypeMetadata
        .Read(Handle.Definition == null ? "" : Metadata.MembersOf(Handle).NestedTypes, reader => Types.Reflect(Declared(reader.Number())))
        .FindAll(nested => HasName(nested, name, flags, allowsPrefix) && flags.HasFlag(nested.IsNestedPublic ? BindingFlags.Public : BindingFlags.NonPublic));

    [Untyped]
    sealed class Selection(object all, BindingFlags flags, object chosen, Selection? next)
    {
        public readonly object All = all;
        public readonly BindingFlags Flags = flags;
        public readonly object Chosen = chosen;
        public readonly Selection? Next = next;
    }
}
