using System.Runtime;

namespace Cil2Jvm.Overlay;

/// <summary>The collector is the JVM's. It has no use for pinning, pressure or uninitialised memory, and shows no generations.</summary>
[Patch(typeof(GC))]
static class GCPatch
{
    static int collections;
    static long allocated;

    /// <summary>Cleared by the next collection.</summary>
    static JWeakReference? canary;

    public static T[] AllocateUninitializedArray<T>(int length, bool pinned) => new T[length];

    public static T[] AllocateArray<T>(int length, bool pinned) => new T[length];

    public static void KeepAlive(object? obj) => Jvm.KeepAlive(obj);

    public static void _Collect(int generation, int mode, bool lowMemoryPressure)
    {
        CountCollections();
        JSystem.gc();
    }

    /// <summary>Collections between two calls count as one.</summary>
    public static int _CollectionCount(int generation, int special) => generation > GetMaxGeneration() ? 0 : CountCollections();

    public static int GetMaxGeneration() => 2;

    public static int GetGenerationInternal(object obj) => 0;

    public static long GetTotalMemory() => JRuntime.getRuntime().totalMemory() - JRuntime.getRuntime().freeMemory();

    public static void GetMemoryInfo(GCMemoryInfoData data, int kind)
    {
        data._totalAvailableMemoryBytes = JRuntime.getRuntime().maxMemory();
        data._highMemoryLoadThresholdBytes = data._totalAvailableMemoryBytes / 10 * 9;
        data._memoryLoadBytes = data._heapSizeBytes = GetTotalMemory();
        data._totalCommittedBytes = JRuntime.getRuntime().totalMemory();
    }

    public static int GetGeneration(WeakReference wo) => GC.GetGeneration(wo.Target ?? throw new ArgumentNullException(nameof(wo)));

    public static long GetAllocatedBytesForCurrentThread() => Allocations.getCurrentThreadAllocatedBytes();

    /// <summary>The JVM forgets what a thread allocated when it ends, so the sum is kept from falling.</summary>
    [MethodImpl(Synchronized)]
    public static long GetTotalAllocatedBytes(bool precise)
    {
        JavaArray<long> counts = Allocations.getThreadAllocatedBytes(Allocations.getAllThreadIds());
        long sum = 0;
        for (int index = 0; index < counts.Length; index++)
        {
            sum += Math.Max(counts[index], 0);
        }

        return allocated = Math.Max(allocated, sum);
    }

    /// <summary>Says that the region could not be entered, which callers must expect anyway.</summary>
    public static bool StartNoGCRegionWorker(long totalSize, bool hasLohSize, long lohSize, bool disallowFullBlockingGC)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(totalSize);
        return false;
    }

    public static void EndNoGCRegion() => throw new InvalidOperationException(SR.InvalidOperationException_NoGCRegionNotInProgress);

    public static void _AddMemoryPressure(ulong bytes) { }

    public static void _RemoveMemoryPressure(ulong bytes) { }

    public static void _WaitForPendingFinalizers() => Finalizers.WaitUntilIdle();

    public static void SuppressFinalize(object obj)
    {
        if (GuardianOf(obj) is { } guardian)
        {
            guardian.Target = null;
        }
    }

    public static void ReRegisterForFinalize(object obj)
    {
        if (GuardianOf(obj) is { Target: null } guardian)
        {
            Finalizers.Register(obj, guardian.Finalizer);
        }
    }

    static JAllocationCounters Allocations => Jvm.As<JAllocationCounters>(JManagementFactory.getThreadMXBean());

    static Finalizers.Guardian? GuardianOf(object obj)
    {
        ArgumentNullException.ThrowIfNull(obj);
        return (obj as Managed)?.Lock?.Companion as Finalizers.Guardian;
    }

    [MethodImpl(Synchronized)]
    static int CountCollections()
    {
        if (canary?.refersTo(null) != false)
        {
            (collections, canary) = (collections + (canary == null ? 0 : 1), new JWeakReference(new JArrayList()));
        }

        return collections;
    }
}

/// <summary>These are hints, which are only remembered.</summary>
[Patch(typeof(GCSettings))]
static class GCSettingsPatch
{
    static GCLatencyMode latency = GCLatencyMode.Interactive;
    static GCLargeObjectHeapCompactionMode compaction = GCLargeObjectHeapCompactionMode.Default;

    public static bool get_IsServerGC() => false;

    public static GCLatencyMode GetGCLatencyMode() => latency;

    public static GCSettings.SetLatencyModeStatus SetGCLatencyMode(GCLatencyMode mode)
    {
        latency = mode;
        return GCSettings.SetLatencyModeStatus.Succeeded;
    }

    public static GCLargeObjectHeapCompactionMode GetLOHCompactionMode() => compaction;

    public static void SetLOHCompactionMode(GCLargeObjectHeapCompactionMode mode) => compaction = mode;
}
