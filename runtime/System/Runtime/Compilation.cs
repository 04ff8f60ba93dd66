using System.Reflection.Metadata;
using System.Runtime;
using System.Runtime.Loader;

namespace Cil2Jvm.Overlay;

// The originals direct the CLR's compiler, or ask about it. These answer as they do in a program compiled ahead of time.

[Patch(typeof(RuntimeHelpers))]
static class PreparationPatch
{
    public static void PrepareMethod(RuntimeMethodHandle method, RuntimeTypeHandle[]? instantiation) { }

    public static void PrepareDelegate(Delegate d) { }
}

[Patch(typeof(MetadataUpdater))]
static class MetadataUpdaterPatch
{
    [Target(".cctor")]
    public static void Initialize() { }

    public static bool get_IsSupported() => false;
}

[Patch(typeof(JitInfo))]
static class JitInfoPatch
{
    public static long GetCompiledILBytes(bool currentThread) => 0;

    public static long GetCompiledMethodCount(bool currentThread) => 0;

    public static long GetCompilationTimeInTicks(bool currentThread) => 0;
}

[Patch(typeof(AssemblyLoadContext))]
static class ProfileOptimizationPatch
{
    public static void SetProfileOptimizationRoot(AssemblyLoadContext self, string directoryPath) { }

    public static void StartProfileOptimization(AssemblyLoadContext self, string? profile) { }
}
