using System.Collections.Generic;
using System.Globalization;
using System.Reflection;

namespace Cil2Jvm.Runtime;

/// <summary>A method, as one type shows it. The original is a view of the CLR's method descriptor.</summary>
[Replace(typeof(RuntimeMethodInfo))]
sealed class MethodObject(Routine routine, TypeObject reflected, MethodObject? definition = null) : MethodInfo, IAttributed, ILateTarget
{
    public readonly Routine Routine = routine;
    ParameterInfo[]? described;
    bool isCallable;
    Dictionary<ClrType, MethodObject>? instances;

    public override Type ReflectedType => reflected;

    public override Type ReturnType => Types.Reflect(Routine.Signature[0]);

    public override ParameterInfo ReturnParameter => Described[0];

    public override ICustomAttributeProvider ReturnTypeCustomAttributes => Described[0];

    public override bool IsGenericMethod => Routine.OwnArguments.Length > 0;

    public override bool IsGenericMethodDefinition => IsGenericMethod && definition == null;

    /// <summary>The same method, as its declaring type shows it.</summary>
    public MethodObject Canonical => reflected.Handle == Routine.Owner
        ? this
        : LikeThis((MethodObject)TypeObject.Of(Routine.Owner).Members.Declared(Routine.Record.Row));

    IAttributed? IAttributed.Parent => GetParentDefinition();

    public override string Name => Routine.Record.Name;

    public override Type DeclaringType => Types.Reflect(Routine.Owner);

    public override Module Module => DeclaringType.Module;

    public override int MetadataToken => (int)MetadataTokenType.MethodDef | Routine.Record.Row;

    public override MethodAttributes Attributes => Routine.Flags;

    public override CallingConventions CallingConvention => Routine.Convention;

    public override RuntimeMethodHandle MethodHandle => new(Jvm.As<IRuntimeMethodInfo>(Canonical));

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

    public override Type[] GetGenericArguments() => TypeObject.Reflect(Routine.OwnArguments);

    public override MethodInfo GetGenericMethodDefinition() => IsGenericMethod ? (definition ?? this).Canonical : throw new InvalidOperationException();

    public override MethodInfo MakeGenericMethod(params Type[] typeArguments)
    {
        ArgumentNullException.ThrowIfNull(typeArguments);
        if (!IsGenericMethodDefinition)
        {
            throw new InvalidOperationException(SR.Format(SR.Arg_NotGenericMethodDefinition, this));
        }

        JavaArray<ClrType> arguments = typeArguments.Length == Routine.OwnArguments.Length
            ? Generics.Check(this, Routine.OwnArguments, Routine.Owner.OwnArguments, typeArguments)
            : throw new ArgumentException(SR.Format(SR.Argument_NotEnoughGenArguments, typeArguments.Length, Routine.OwnArguments.Length));
        return Intern(Metadata.MakeMethod(Routine, arguments));
    }

    public MethodObject Instantiate(JavaArray<ClrType> arguments) => Intern(new Routine(Routine.Owner, Routine.Record, arguments));

    /// <summary>The method that this one overrides.</summary>
    public MethodObject? GetParentDefinition() => IsVirtual && Routine.Owner.Base is { } parent ? InSlot(parent) : null;

    public override MethodInfo GetBaseDefinition() => GetParentDefinition()?.GetBaseDefinition() ?? (IsVirtual ? (definition ?? this).Canonical : this);

    /// <summary>What a virtual call runs on an object of the type.</summary>
    public MethodObject OverrideIn(ClrType type)
    {
        if (!Routine.Owner.IsInterface)
        {
            return LikeThis(InSlot(type) ?? definition ?? this);
        }

        InterfaceMapping map = type.Definition != null && !type.IsInterface ? TypeObject.Of(type).MapInterface(Routine.Owner) : default;
        int position = map.InterfaceMethods == null ? -1 : Array.IndexOf(map.InterfaceMethods, definition ?? this);
        return position < 0 ? this : LikeThis(((MethodObject)map.TargetMethods[position]).Canonical);
    }

    public override object? Invoke(object? obj, BindingFlags invokeAttr, Binder? binder, object?[]? parameters, CultureInfo? culture)
    {
        if (!isCallable)
        {
            RequireCallable();
        }

        Routine.CheckTarget(obj);
        object? receiver = Routine.IsStatic ? null : Frames.Receiver(obj, Routine.Owner);
        object? result = Routine.Invoke(this, receiver, invokeAttr, binder, parameters, culture);
        return Frames.ResultToBox(result, Routine.Signature[0], Routine.Context);
    }

    [MethodImpl(NoInlining)]
    void RequireCallable()
    {
        if (ContainsGenericParameters)
        {
            throw new InvalidOperationException(SR.Arg_UnboundGenParam);
        }

        if (Routine.Owner.Has(Traits.ByRefLike) || Routine.Signature[0].Has(Traits.ByRefLike))
        {
            throw new NotSupportedException();
        }

        Metadata.RequireMethod(Routine);
        isCallable = true;
    }

    public override Delegate CreateDelegate(Type delegateType) => Delegate.CreateDelegate(delegateType, this);

    public override Delegate CreateDelegate(Type delegateType, object? target) => Delegate.CreateDelegate(delegateType, target, this);

    /// <summary>A delegate that passes one argument too few is closed over its target.</summary>
    public object? Call(object? target, JavaArray<object?> frame)
    {
        if (frame.Length == Routine.Record.ParameterCount + (Routine.IsStatic ? 0 : 1))
        {
            return Routine.Call(frame);
        }

        var whole = new JavaArray<object?>(frame.Length + 1) { [0] = Routine.IsStatic ? target : Frames.Receiver(target, Routine.Owner) };
        JSystem.arraycopy(frame, 0, whole, 1, frame.Length);
        return Routine.Call(whole);
    }

    public override bool Equals(object? obj) => obj is MethodObject other && Routine.IsSameAs(other.Routine) && ReflectedType == other.ReflectedType;

    public override int GetHashCode() => Routine.Context.Hash * 31 + Routine.Record.Row;

    MethodObject? InSlot(ClrType type) => TypeObject.Of(type).Members.Methods.Find(method => method.Routine.Record.Slot == Routine.Record.Slot)?.Canonical;

    MethodObject LikeThis(MethodObject other) => definition == null ? other : other.Instantiate(Routine.OwnArguments);

    /// <summary>Expression trees compare methods by identity.</summary>
    MethodObject Intern(Routine instance)
    {
        if (instance.Context == Routine.Context)
        {
            return this;
        }

        Dictionary<ClrType, MethodObject> known = instances ?? Once.Publish(ref instances, new(ReferenceEqualityComparer.Instance));
        lock (known)
        {
            return known.TryGetValue(instance.Context, out MethodObject? found) ? found : known[instance.Context] = new(instance, reflected, this);
        }
    }
}
