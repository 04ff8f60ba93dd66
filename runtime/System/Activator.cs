namespace Cil2Jvm.Overlay;

/// <summary>The original calls the constructor through its address.</summary>
[Patch(typeof(Activator))]
static class ActivatorPatch
{
    public static T CreateInstance<T>() => (T)Jvm.As<TypeObject>(typeof(T)).CreateInstanceDefaultCtor(publicOnly: true, wrapExceptions: true)!;
}

/// <summary>The original is the address of a method table.</summary>
[Patch(typeof(RuntimeTypeHandle))]
static class RuntimeTypeHandlePatch
{
    public static nint get_Value(ref RuntimeTypeHandle self) => self.m_type == null ? 0 : Types.Behind(self.m_type).Address;

    public static bool IsVisible(RuntimeType type) => TypeObject.IsVisibleEverywhere(Types.Behind(type));

    public static unsafe RuntimeType GetRuntimeTypeFromHandle(nint handle) => Jvm.As<RuntimeType>(Jvm.BaseOf(in *(byte*)handle));
}
