// Thread states, wait handles, locks, timers, atomics on every kind of location, and the concurrent collections.
using System;
using System.Collections.Concurrent;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

static class Program
{
    static long shared;

    struct Pair { public int First; public long Second; }

    class Counters<T> { public T Item; public Pair Pair; public byte Small; public double Real; }

    static string Failure(Action action)
    {
        try { action(); return "none"; }
        catch (Exception error) { return $"{error.GetType().Name} {error.Message}"; }
    }

    static void Run(Action action)
    {
        var thread = new Thread(action.Invoke);
        thread.Start();
        thread.Join();
    }

    static void Threads()
    {
        string outcome = null;
        var sleeper = new Thread(() => outcome = Failure(() => Thread.Sleep(-1))) { Name = "sleeper", IsBackground = true, Priority = ThreadPriority.Lowest };
        Console.WriteLine($"new: {sleeper.ThreadState} {sleeper.IsAlive} {sleeper.Priority} {Failure(sleeper.Join)}");
        sleeper.Start();
        SpinWait.SpinUntil(() => sleeper.ThreadState.HasFlag(ThreadState.WaitSleepJoin));
        Console.WriteLine($"asleep: {sleeper.IsAlive} {sleeper.Join(0)} {sleeper.Join(5)} {Failure(sleeper.Start)}");
        sleeper.Interrupt();
        sleeper.Join();
        Console.WriteLine($"ended: {sleeper.ThreadState} {outcome} {Failure(() => _ = sleeper.IsBackground)}");
        Console.WriteLine($"pool: {Task.Run(() => (Thread.CurrentThread.IsThreadPoolThread, Thread.CurrentThread.IsBackground)).Result} {Thread.CurrentThread.IsBackground}");
        using var local = new ThreadLocal<int>(() => 7, trackAllValues: true) { Value = 1 };
        Run(() => local.Value++);
        Console.WriteLine($"thread local: {local.Value}");
    }

    static void Handles()
    {
        AutoResetEvent automatic = new(true);
        ManualResetEvent manual = new(false);
        Semaphore semaphore = new(1, 2);
        Console.WriteLine($"all or none: {WaitHandle.WaitAll([automatic, manual], 5)} {WaitHandle.WaitAny([manual, automatic], 0)} {automatic.WaitOne(0)}");
        Console.WriteLine($"semaphore: {semaphore.Release()} {Failure(() => semaphore.Release())} {Failure(() => WaitHandle.WaitAll([manual, manual]))}");
        Task echo = Task.Run(() => automatic.WaitOne() && manual.Set());
        Console.WriteLine($"signal and wait: {WaitHandle.SignalAndWait(automatic, manual)}");
        echo.Wait();
        var fired = new TaskCompletionSource<bool>();
        ThreadPool.RegisterWaitForSingleObject(automatic, (_, timedOut) => fired.SetResult(timedOut), null, -1, true);
        automatic.Set();
        Console.WriteLine($"registered wait: {fired.Task.Result}");
        Mutex mutex = new(initiallyOwned: true);
        Run(() => Console.WriteLine($"foreign mutex: {mutex.WaitOne(1)} {Failure(mutex.ReleaseMutex)}"));
        mutex.ReleaseMutex();
        Run(() => mutex.WaitOne());
        Console.WriteLine($"abandoned: {Failure(() => mutex.WaitOne())} {Failure(mutex.ReleaseMutex)}");
        manual.Dispose();
        Console.WriteLine($"disposed: {Failure(() => manual.Set()).Split(' ')[0]}");
    }

    static void Add(ref int location) => Interlocked.Increment(ref location);

    static void Contention()
    {
        Counters<string> counters = new() { Item = "" };
        Counters<int> numbers = new();
        var (pairs, gate, spin, readers, slim) = (new Pair[2], new Lock(), new SpinLock(), new ReaderWriterLockSlim(), new SemaphoreSlim(1));
        var (words, bag, queue, totals) = (new ConcurrentDictionary<int, int>(), new ConcurrentBag<int>(), new BlockingCollection<int>(4), new int[4]);
        var barrier = new Barrier(4);
        Task<int> consumer = Task.Run(() => queue.GetConsumingEnumerable().Sum());
        Task.WaitAll(Enumerable.Range(0, 4).Select(_ => Task.Factory.StartNew(() =>
        {
            barrier.SignalAndWait();
            for (int round = 0; round < 1000; round++)
            {
                Interlocked.Add(ref shared, 2);
                Interlocked.Increment(ref counters.Pair.Second);
                Interlocked.Decrement(ref pairs[1].Second);
                Interlocked.Exchange(ref counters.Item, "set");
                Interlocked.Exchange(ref counters.Small, 200);
                Add(ref counters.Pair.First);
                Add(ref numbers.Item);
                for (double seen; Interlocked.CompareExchange(ref counters.Real, (seen = counters.Real) + 0.5, seen) != seen;) { }
                lock (gate) totals[0]++;
                bool taken = false;
                spin.Enter(ref taken); totals[1]++; spin.Exit();
                readers.EnterWriteLock(); totals[2]++; readers.ExitWriteLock();
                slim.Wait(); totals[3]++; slim.Release();
                words.AddOrUpdate(round % 10, 1, (_, count) => count + 1);
                bag.Add(round);
                queue.Add(1);
            }
        }, TaskCreationOptions.LongRunning)));
        queue.CompleteAdding();
        Console.WriteLine($"atomics: {shared} {counters.Pair.First} {counters.Pair.Second} {pairs[1].Second} {numbers.Item} {counters.Real} {counters.Item} {counters.Small}");
        Console.WriteLine($"locks: {string.Join(",", totals)} {words[3]} {bag.Count} {consumer.Result}");
    }

    sealed class Zeros : MemoryStream
    {
        public override int Read(byte[] buffer, int offset, int count) => count;
    }

    static async Task Main()
    {
        Threads();
        Handles();
        Contention();
        var ticks = new CountdownEvent(1);
        await using (new Timer(_ => ticks.Signal(), null, 5, -1)) ticks.Wait();
        using var periodic = new PeriodicTimer(TimeSpan.FromMilliseconds(2));
        using var deadline = new CancellationTokenSource(5);
        Console.WriteLine($"timers: {await periodic.WaitForNextTickAsync()} {deadline.Token.WaitHandle.WaitOne()}");
        Console.WriteLine($"timeout: {Failure(() => new TaskCompletionSource().Task.WaitAsync(TimeSpan.FromMilliseconds(3)).GetAwaiter().GetResult())}");
        int total = 0;
        await Parallel.ForEachAsync(Enumerable.Range(1, 50), async (number, _) => Interlocked.Add(ref total, await Task.FromResult(number)));
        Console.WriteLine($"parallel: {total} {Enumerable.Range(1, 500).AsParallel().Where(number => number % 3 == 0).Sum()}");
        Console.WriteLine($"cached: {Task.FromResult(3) == Task.FromResult(3)} {Task.FromResult(0L) == Task.FromResult(0L)} {Task.FromResult(-0.0).Result} {Task.FromResult(true).Result}");
        Console.WriteLine($"stream: {await Stream.Synchronized(new Zeros()).ReadAsync(new byte[5])}");
    }
}
