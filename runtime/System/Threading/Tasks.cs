using System.Threading.Tasks;

namespace Cil2Jvm.Overlay;

/// <summary>The original reads a cached task through a pointer to a local of another type, which would keep both in memory.</summary>
[Patch(typeof(Task))]
static class TaskPatch
{
    const int LeastCached = -1;

    public static Task<T> FromResult<T>(T result)
    {
        if (typeof(T) == typeof(bool))
        {
            return Jvm.As<Task<T>>((bool)(object)result! ? TaskCache.s_trueTask : TaskCache.s_falseTask);
        }

        if (typeof(T) == typeof(int) && (int)(object)result! is int small && (uint)(small - LeastCached) < TaskCache.s_int32Tasks.Length)
        {
            return Jvm.As<Task<T>>(TaskCache.s_int32Tasks[small - LeastCached]);
        }

        return result is null || IsZero(result) ? Task<T>.s_defaultResultTask : new Task<T>(result);
    }

    static bool IsZero<T>(T value) => !RuntimeHelpers.IsReferenceOrContainsReferences<T>() && Unsafe.SizeOf<T>() switch
    {
        1 => Unsafe.As<T, byte>(ref value) == 0,
        2 => Unsafe.As<T, short>(ref value) == 0,
        4 => Unsafe.As<T, int>(ref value) == 0,
        8 => Unsafe.As<T, long>(ref value) == 0,
        16 => (Unsafe.As<T, long>(ref value) | Unsafe.Add(ref Unsafe.As<T, long>(ref value), 1)) == 0,
        _ => false,
    };
}

/// <summary>The original asks an event source. As a constant, it saves a second class of box for each async method.</summary>
[Patch(typeof(AsyncMethodBuilderCore))]
static class AsyncMethodBuilderPatch
{
    public static bool get_TrackAsyncMethodCompletion() => false;
}
