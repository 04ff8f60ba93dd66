using System.Runtime.InteropServices;

namespace Cil2Jvm.Overlay;

/// <summary>The originals call the CLR or the C library.</summary>
[Patch(typeof(Marshal))]
static class MarshalPatch
{
    [ThreadStatic]
    static int lastError;

    [ThreadStatic]
    static int systemError;

    public static int GetLastPInvokeError() => lastError;

    public static void SetLastPInvokeError(int error) => lastError = error;

    public static int GetLastSystemError() => systemError;

    public static void SetLastSystemError(int error) => systemError = error;

    public static bool IsPinnable(object? value) => value switch
    {
        null or string => true,
        Array array => !Cells.HasReferences(JvmArray.Of(array).Element),
        ValueType => !Cells.HasReferences(Types.Of(value)),
        _ => value.GetType() == typeof(object),
    };
}

[Patch(typeof(Interop.Sys))]
static unsafe class AllocationFunctionsPatch
{
    public static void* Malloc(nuint size) => NativeMemory.Alloc(size);

    public static void* Calloc(nuint count, nuint size) => NativeMemory.AllocZeroed(count, size);

    public static void* Realloc(void* block, nuint size) => NativeMemory.Realloc(block, size);

    public static void Free(void* block) => NativeMemory.Free(block);
}
