using System.Globalization;
using System.Reflection;
using System.Runtime.Remoting;
using System.Threading;

namespace Cil2Jvm.Overlay;

/// <summary>The original calls the constructor through its address.</summary>
[Patch(typeof(Activator))]
static class ActivatorPatch
{
    public static T CreateInstance<T>() => (T)Jvm.As<TypeObject>(typeof(T)).CreateInstanceDefaultCtor(publicOnly: true, wrapExceptions: true)!;

    public static ObjectHandle? CreateInstanceInternal(
        string? assemblyString, string typeName, bool ignoreCase, BindingFlags bindingAttr, Binder? binder, object?[]? args,
        CultureInfo? culture, object?[]? activationAttributes, ref StackCrawlMark stackMark)
    {
        Assembly assembly = assemblyString == null ? Assembly.GetCallingAssembly() : Assembly.Load(assemblyString);
        Type type = assembly.GetType(typeName, throwOnError: true, ignoreCase)!;
        return Activator.CreateInstance(type, bindingAttr, binder, args, culture, activationAttributes) is { } created ? new(created) : null;
    }
}

/// <summary>The original is the address of a method table.</summary>
[Patch(typeof(RuntimeTypeHandle))]
static class RuntimeTypeHandlePatch
{
    public static nint get_Value(ref RuntimeTypeHandle self) => self.m_type == null ? 0 : Types.Behind(self.m_type).Address;

    public static bool IsVisible(RuntimeType type) => TypeObject.IsVisibleEverywhere(Types.Behind(type));

    public static unsafe RuntimeType GetRuntimeTypeFromHandle(nint handle) => Jvm.As<RuntimeType>(Jvm.BaseOf(in *(byte*)handle));
}
