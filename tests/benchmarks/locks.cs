// Benchmark: monitors, the Lock class, reader-writer locks, semaphores, atomics and concurrent collections, uncontended.
using System.Collections.Concurrent;
using System.Threading;

static class Program
{
    static readonly object Gate = new();
    static readonly Lock Latch = new();
    static readonly ReaderWriterLockSlim Shared = new();
    static readonly SemaphoreSlim Permits = new(1);
    static long counter;

    static long Work()
    {
        long total = counter = 0;
        var (counts, queue) = (new ConcurrentDictionary<int, int>(), new ConcurrentQueue<int>());
        for (int i = 0; i < 100_000; i++)
        {
            lock (Gate)
            {
                total += i;
            }

            lock (Latch)
            {
                total ^= i;
            }

            Interlocked.Add(ref counter, i);
            counts.AddOrUpdate(i % 1000, 1, (_, count) => count + 1);
            queue.Enqueue(i);
            if (i % 4 == 0 && queue.TryDequeue(out int first))
            {
                Shared.EnterReadLock();
                Permits.Wait();
                total += first;
                Permits.Release();
                Shared.ExitReadLock();
            }
        }

        return total + Volatile.Read(ref counter) + counts[7] + queue.Count;
    }

    static void Main() => Timing.Measure(Work);
}
