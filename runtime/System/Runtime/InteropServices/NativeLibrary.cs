using System.Reflection;
using System.Runtime.InteropServices;

namespace Cil2Jvm.Overlay;

/// <summary>The originals call the CLR's loader. A program that calls no native code finds no library.</summary>
[Patch(typeof(NativeLibrary))]
static class NativeLibraryPatch
{
    const string Need = "Loading a native library needs java.lang.foreign, in JDK 22 or later";

    public static nint LoadFromPath(string path, bool throws) =>
        IsAvailable() && NativeLibraries.Open(path) is not 0 and var handle ? handle : Absent(path, throws);

    public static nint LoadLibraryByName(string name, Assembly assembly, DllImportSearchPath? where, bool throws) =>
        IsAvailable() ? NativeLibraries.Search(name, throws) : Absent(name, throws);

    public static nint GetMainProgramHandle() => IsAvailable() ? NativeLibraries.OpenDefault() : 0;

    public static nint GetSymbol(nint handle, string name, bool throws) =>
        IsAvailable() && NativeLibraries.Behind(handle).Find(name) is not 0 and var address ? (nint)address
        : throws
            ? throw new EntryPointNotFoundException($"Unable to find an entry point named '{name}' in shared library.")
        : 0;

    public static void FreeLib(nint handle) { }

    public static void SetDllImportResolver(Assembly assembly, DllImportResolver resolver)
    {
        ArgumentNullException.ThrowIfNull(assembly);
        ArgumentNullException.ThrowIfNull(resolver);
        if (Resolvers.ByAssembly.putIfAbsent(assembly, resolver) != null)
        {
            throw new InvalidOperationException(SR.InvalidOperation_CannotRegisterSecondResolver);
        }

        NativeLibraries.Resolver = new Resolvers();
    }

    [MethodImpl(AggressiveInlining)]
    static bool IsAvailable()
    {
        if (Jvm.CallsNativeCode())
        {
            NativeSpace.Open(Need);
        }

        return Jvm.CallsNativeCode();
    }

    static nint Absent(string name, bool throws) => throws ? throw NativeLibraries.NotFound(name, name) : 0;

    sealed class Resolvers : ImportResolver
    {
        public static readonly JConcurrentHashMap ByAssembly = new();

        public override nint Resolve(ClrType owner, string library)
        {
            Assembly assembly = Types.Reflect(owner).Assembly;
            return Jvm.As<DllImportResolver?>(ByAssembly.get(assembly))?.Invoke(library, assembly, null) ?? 0;
        }
    }
}

/// <summary>
/// The originals ask the CLR for stubs. Here the compiler has made one for each of the user's delegate types.
/// </summary>
[Patch(typeof(Marshal))]
static class FunctionPointerMarshalPatch
{
    const string Need = "A native function pointer needs java.lang.foreign, in JDK 22 or later";

    public static nint GetFunctionPointerForDelegateInternal(Delegate target)
    {
        if (Jvm.CallsNativeCode())
        {
            NativeSpace.Open(Need);
        }

        return Jvm.CallbackAddress(target) is not 0 and var address ? (nint)address : throw Refusal(target.GetType());
    }

    public static Delegate GetDelegateForFunctionPointerInternal(nint address, RuntimeType type) =>
        Jvm.NativeDelegate(Types.Behind(Jvm.As<Type>(type)), address) ?? throw Refusal(Jvm.As<Type>(type));

    static Exception Refusal(Type type) =>
        new PlatformNotSupportedException($"On the JVM, a {type} cannot be marshalled as a function pointer.");
}
