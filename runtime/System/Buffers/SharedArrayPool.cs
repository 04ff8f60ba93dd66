using System.Buffers;

namespace Cil2Jvm.Overlay;

/// <summary>The original trims the pool after full collections, which the JVM does not announce. The pool's size is bounded anyway.</summary>
[Patch(typeof(SharedArrayPool<>))]
static class SharedArrayPoolPatch<T>
{
    /// <summary>One for each power of two from 16 elements to 2^30.</summary>
    const int Buckets = 27;

    public static SharedArrayPoolThreadLocalArray[] InitializeTlsBucketsAndTrimming(SharedArrayPool<T> self) =>
        SharedArrayPool<T>.t_tlsBuckets = new SharedArrayPoolThreadLocalArray[Buckets];

    [Target(".ctor")]
    public static void Construct(SharedArrayPool<T> self) => self._buckets = new SharedArrayPoolPartitions[Buckets];
}
