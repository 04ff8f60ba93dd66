using System.Reflection;
using System.Reflection.Metadata;
using System.Runtime.Loader;
using System.Threading;

namespace Cil2Jvm.Overlay;

// The originals ask the CLR's loader, or walk its stack. Here the assemblies are those of the conversion, and the
// compiler answers direct calls that depend on their caller.

[Patch(typeof(Assembly))]
static class AssemblyLoadingPatch
{
    public static Assembly Load(string assemblyString) => Load(new AssemblyName(assemblyString));

    public static Assembly Load(AssemblyName assemblyRef) =>
        Manifest.Load(assemblyRef ?? throw new ArgumentNullException(nameof(assemblyRef)), isRequired: true)!;

    public static Assembly Load(byte[] rawAssembly, byte[]? rawSymbolStore) => throw NoLoader();

    public static Assembly? LoadWithPartialName(string partialName) => Manifest.Load(new AssemblyName(partialName), isRequired: false);

    public static Assembly LoadFile(string path) => throw NoLoader();

    public static Assembly LoadFrom(string assemblyFile) => throw NoLoader();

    public static RuntimeAssembly GetExecutingAssembly(ref StackCrawlMark stackMark) => Jvm.As<RuntimeAssembly>(First());

    public static Assembly GetCallingAssembly() => First();

    public static RuntimeAssembly? GetEntryAssemblyInternal() => Runtime.Metadata.Program().Number() == 0 ? null : Jvm.As<RuntimeAssembly>(First());

    static Assembly First()
    {
        RecordReader reader = Runtime.Metadata.Program();
        reader.Number();
        return AssemblyObject.Get(reader.Number());
    }

    internal static Exception NoLoader() => throw Jvm.Unsupported("an assembly is loaded from a file or from bytes");
}

/// <summary>Every assembly is in the default context.</summary>
[Patch(typeof(AssemblyLoadContext))]
static class AssemblyLoadContextPatch
{
    public static nint InitializeAssemblyLoadContext(nint context, bool isDefault, bool isCollectible) => 0;

    public static void InitiateUnload(AssemblyLoadContext self) { }

    public static Assembly[] GetLoadedAssemblies() => Manifest.Loaded();

    public static AssemblyLoadContext GetLoadContext(Assembly assembly)
    {
        ArgumentNullException.ThrowIfNull(assembly);
        return AssemblyLoadContext.Default;
    }

    public static Assembly LoadFromAssemblyName(AssemblyLoadContext self, AssemblyName assemblyName) => Assembly.Load(assemblyName);

    public static RuntimeAssembly InternalLoadFromPath(AssemblyLoadContext self, string? assemblyPath, string? nativeImagePath) =>
        throw AssemblyLoadingPatch.NoLoader();

    public static Assembly InternalLoad(AssemblyLoadContext self, ReadOnlySpan<byte> image, ReadOnlySpan<byte> symbols) =>
        throw AssemblyLoadingPatch.NoLoader();
}

[Patch(typeof(TypeNameResolver))]
static class TypeNameResolverPatch
{
    public static Assembly? ResolveAssembly(ref TypeNameResolver self, AssemblyName assemblyName) => self._assemblyResolver is { } resolve
        ? resolve(assemblyName)
            ?? (self._throwOnError ? throw new System.IO.FileNotFoundException(SR.Format(SR.FileNotFound_ResolveAssembly, assemblyName)) : null)
        : Manifest.Load(assemblyName, self._throwOnError);

    public static Type? GetTypeFromDefaultAssemblies(ref TypeNameResolver self, string typeName, ReadOnlySpan<string> nestedTypeNames, TypeName parsedName)
    {
        AssemblyObject core = Jvm.As<AssemblyObject>(typeof(object).Assembly), own = self._requestingAssembly as AssemblyObject ?? core;
        return own.GetTypeCore(typeName, nestedTypeNames, false, self._ignoreCase)
            ?? core.GetTypeCore(typeName, nestedTypeNames, false, self._ignoreCase)
            ?? (self._throwOnError ? throw new TypeLoadException(SR.Format(SR.TypeLoad_ResolveTypeFromAssembly, parsedName.FullName, own.FullName), parsedName.FullName) : null);
    }

    public static nint ResolveGenericParamToTypeHandle(nint unsafeAccessorMethod, bool isMethodParam, uint paramIndex) => 0;
}
