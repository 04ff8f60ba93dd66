using System.Globalization;
using System.Reflection;
using System.Reflection.Emit;

namespace Cil2Jvm.Overlay;

// The originals throw the same exception, as they do under .NET's own ahead-of-time compiler, but only after the
// compiler has followed them into the CLR's code generator.

[Patch(typeof(AssemblyBuilder))]
static class AssemblyBuilderPatch
{
    public static RuntimeAssemblyBuilder DefineDynamicAssembly(
        AssemblyName name, AssemblyBuilderAccess access, System.Collections.Generic.IEnumerable<CustomAttributeBuilder>? attributes, Assembly? caller) =>
        throw Metadata.NoDynamicCode();
}

/// <summary>No instance exists, because the compiler refuses its constructors.</summary>
[Patch(typeof(DynamicMethod))]
static class DynamicMethodPatch
{
    public static Delegate CreateDelegate(DynamicMethod self, Type delegateType) => throw Metadata.NoDynamicCode();

    public static Delegate CreateDelegate(DynamicMethod self, Type delegateType, object? target) => throw Metadata.NoDynamicCode();

    public static DynamicILInfo GetDynamicILInfo(DynamicMethod self) => throw Metadata.NoDynamicCode();

    public static ILGenerator GetILGenerator(DynamicMethod self, int streamSize) => throw Metadata.NoDynamicCode();

    public static object? Invoke(DynamicMethod self, object? obj, BindingFlags invokeAttr, Binder? binder, object?[]? parameters, CultureInfo? culture) =>
        throw Metadata.NoDynamicCode();
}
