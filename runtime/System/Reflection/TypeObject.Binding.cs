using System.Collections.Generic;
using System.Globalization;
using System.Reflection;

namespace Cil2Jvm.Runtime;

// Calls whose target a binder picks from the arguments.
sealed partial class TypeObject
{
    const BindingFlags Visibility = BindingFlags.Public | BindingFlags.NonPublic;

    public object? CreateInstanceImpl(BindingFlags bindingAttr, Binder? binder, object?[]? args, CultureInfo? culture)
    {
        if (args is null or [] && bindingAttr.HasFlag(BindingFlags.Public | BindingFlags.Instance) && IsValueType)
        {
            return CreateInstanceDefaultCtor(!bindingAttr.HasFlag(BindingFlags.NonPublic), !bindingAttr.HasFlag(BindingFlags.DoNotWrapExceptions));
        }

        if (IsArray && args?.Length == GetArrayRank() && Array.TrueForAll(args, length => length is int))
        {
            return Array.CreateInstance(GetElementType()!, Array.ConvertAll(args, length => (int)length!));
        }

        RequireClosed();
        return BindAndInvoke(GetConstructors(bindingAttr), bindingAttr, binder, null, args ?? [], null, culture, null, out object? created)
            ? created
            : throw new MissingMethodException(SR.Format(SR.MissingConstructor_Name, FullName));
    }

    public override object? InvokeMember(
        string name, BindingFlags invokeAttr, Binder? binder, object? target, object?[]? args, ParameterModifier[]? modifiers, CultureInfo? culture,
        string[]? namedParameters)
    {
        BindingFlags flags = (invokeAttr & (Visibility | BindingFlags.Instance | BindingFlags.Static)) != 0
            ? invokeAttr
            : invokeAttr | BindingFlags.Public | BindingFlags.Instance | (invokeAttr.HasFlag(BindingFlags.CreateInstance) ? 0 : BindingFlags.Static);
        if (flags.HasFlag(BindingFlags.CreateInstance))
        {
            return Activator.CreateInstance(this, flags, binder, args, culture);
        }

        ArgumentNullException.ThrowIfNull(name);
        (name, args) = (name.Length > 0 ? name : this.GetCustomAttribute<DefaultMemberAttribute>()?.MemberName ?? nameof(ToString), args ?? []);
        if ((flags & (BindingFlags.GetField | BindingFlags.SetField)) != 0 && GetField(name, flags) is { } field)
        {
            return Access(field, flags, binder, target, args, culture);
        }

        var candidates = new List<MethodBase>(flags.HasFlag(BindingFlags.InvokeMethod) ? Select(Members.Methods, name, flags) : []);
        if (candidates.Count == 0 && (flags & (BindingFlags.GetProperty | BindingFlags.SetProperty)) != 0)
        {
            List<PropertyObject> properties = Select(Members.Properties, name, flags);
            candidates = properties.ConvertAll<MethodBase>(it => (flags.HasFlag(BindingFlags.SetProperty) ? it.SetMethod : it.GetMethod)!).FindAll(it => it != null);
        }

        return BindAndInvoke([.. candidates], flags, binder, target, args, modifiers, culture, namedParameters, out object? result) ? result
            : (flags & (BindingFlags.InvokeMethod | BindingFlags.GetProperty | BindingFlags.SetProperty)) == 0 ? throw new MissingFieldException(FullName, name)
            : throw new MissingMethodException(FullName, name);
    }

    /// <summary>Arguments before the value are indices into the field's array.</summary>
    static object? Access(FieldInfo field, BindingFlags flags, Binder? binder, object? target, object?[] arguments, CultureInfo? culture)
    {
        bool isLoad = flags.HasFlag(BindingFlags.GetField);
        int[] indices = Array.ConvertAll(isLoad ? arguments : arguments[..^1], index => ((IConvertible)index!).ToInt32(null));
        if (isLoad)
        {
            return indices.Length == 0 ? field.GetValue(target) : ((Array)field.GetValue(target)!).GetValue(indices);
        }

        if (indices.Length == 0)
        {
            field.SetValue(target, arguments[0], flags, binder, culture);
        }
        else
        {
            ((Array)field.GetValue(target)!).SetValue(arguments[^1], indices);
        }

        return null;
    }

    static bool BindAndInvoke(
        MethodBase[] named, BindingFlags flags, Binder? binder, object? target, object?[] arguments, ParameterModifier[]? modifiers,
        CultureInfo? culture, string[]? names, out object? result)
    {
        int count = arguments.Length;
        MethodBase[] candidates = Array.FindAll(named, method => MayTake(method.GetParameters(), count, flags));
        binder ??= DefaultBinder;
        object? state = null;
        MethodBase? chosen = candidates switch
        {
            [] => null,
            [var only] when count == 0 && only.GetParametersAsSpan().IsEmpty => only,
            _ => TryBind(binder, flags, candidates, ref arguments, modifiers, culture, names, out state),
        };
        result = chosen is ConstructorInfo constructor
            ? constructor.Invoke(flags, binder, arguments, culture)
            : chosen?.Invoke(target, flags, binder, arguments, culture);
        if (state != null)
        {
            binder.ReorderArgumentArray(ref arguments, state);
        }

        return chosen != null;
    }

    static MethodBase? TryBind(
        Binder binder, BindingFlags flags, MethodBase[] candidates, ref object?[] arguments, ParameterModifier[]? modifiers, CultureInfo? culture,
        string[]? names, out object? state)
    {
        try
        {
            return binder.BindToMethod(flags, candidates, ref arguments, modifiers, culture, names, out state);
        }
        catch (MissingMethodException)
        {
            state = null;
            return null;
        }
    }

    static bool MayTake(ParameterInfo[] parameters, int count, BindingFlags flags) => parameters.Length == count
        || count < parameters.Length && flags.HasFlag(BindingFlags.OptionalParamBinding) && parameters[count].IsOptional
        || parameters.Length > 0 && count >= parameters.Length - 1 && parameters[^1].IsDefined(typeof(ParamArrayAttribute), false);
}
