namespace Cil2Jvm.Overlay;

/// <summary>The collector is the JVM's. It has no use for pinning, pressure or uninitialised memory.</summary>
[Patch(typeof(GC))]
static class GCPatch
{
    public static T[] AllocateUninitializedArray<T>(int length, bool pinned) => new T[length];

    public static T[] AllocateArray<T>(int length, bool pinned) => new T[length];

    public static void KeepAlive(object? obj) => Jvm.KeepAlive(obj);

    public static void _Collect(int generation, int mode, bool lowMemoryPressure) => JSystem.gc();

    public static void _AddMemoryPressure(ulong bytes) { }

    public static void _RemoveMemoryPressure(ulong bytes) { }

    public static void SuppressFinalize(object obj) => ArgumentNullException.ThrowIfNull(obj);
}
