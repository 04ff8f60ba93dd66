using System.Reflection;

namespace Cil2Jvm.Overlay;

// The originals hold the CLR's descriptors. Here a handle holds the member, as its declaring type shows it.

[Patch(typeof(RuntimeMethodHandle))]
static class RuntimeMethodHandlePatch
{
    public static nint get_Value(ref RuntimeMethodHandle self) => self.m_value == null ? 0 : (nint)Pointers.Address(self.m_value, 0);
}

[Patch(typeof(RuntimeFieldHandle))]
static class RuntimeFieldHandlePatch
{
    public static nint get_Value(ref RuntimeFieldHandle self) => self.m_ptr == null ? 0 : (nint)Pointers.Address(self.m_ptr, 0);
}

[Patch(typeof(MethodBase))]
static class MethodBasePatch
{
    public static MethodBase GetMethodFromHandle(RuntimeMethodHandle handle) =>
        Jvm.As<MethodBase?>(handle.m_value) ?? throw new ArgumentException(SR.Argument_InvalidHandle);

    public static MethodBase GetMethodFromHandle(RuntimeMethodHandle handle, RuntimeTypeHandle declaringType) => GetMethodFromHandle(handle);
}

[Patch(typeof(FieldInfo))]
static class FieldInfoPatch
{
    public static FieldInfo GetFieldFromHandle(RuntimeFieldHandle handle) =>
        Jvm.As<FieldInfo?>(handle.m_ptr) ?? throw new ArgumentException(SR.Argument_InvalidHandle, nameof(handle));

    public static FieldInfo GetFieldFromHandle(RuntimeFieldHandle handle, RuntimeTypeHandle declaringType) => GetFieldFromHandle(handle);
}

[Patch(typeof(RuntimeHelpers))]
static class ReflectiveHelpersPatch
{
    public static object GetUninitializedObject(Type type)
    {
        ArgumentNullException.ThrowIfNull(type);
        return type.IsAbstract || type.ContainsGenericParameters ? throw new MemberAccessException("Cannot create an abstract class.")
            : type.HasElementType || type == typeof(string) ? throw new ArgumentException("Strings, arrays and pointers have no uninitialized instances.")
            : Metadata.NewUninitialized(Types.Behind(type));
    }

    public static void RunClassConstructor(RuntimeTypeHandle type) =>
        type.GetRuntimeTypeChecked()!.TypeInitializer?.Invoke(null, BindingFlags.DoNotWrapExceptions, null, null, null);
}
