// Benchmark: awaits tasks that are done and tasks that are not, an asynchronous stream and a channel.
using System.Collections.Generic;
using System.Threading.Channels;
using System.Threading.Tasks;

static class Program
{
    static async ValueTask<int> Cached(int key) => key % 64 == 0 ? await Task.FromResult(key) : key * 3;

    static async Task<long> Nested(int depth) => depth == 0 ? await Cached(depth + 7) : await Nested(depth - 1) + depth;

    static async Task<int> Later(Task<int> gate, int extra) => await gate + extra;

    static async IAsyncEnumerable<int> Numbers(int count)
    {
        for (int i = 0; i < count; i++)
        {
            yield return await Cached(i);
        }
    }

    static async Task<long> Drain(ChannelReader<int> reader)
    {
        long sum = 0;
        await foreach (int item in reader.ReadAllAsync())
        {
            sum += item;
        }

        return sum;
    }

    static async Task<long> Run()
    {
        long sum = 0;
        for (int i = 0; i < 20_000; i++)
        {
            var gate = new TaskCompletionSource<int>();
            Task<int> waiting = Later(gate.Task, i);
            gate.SetResult(await Cached(i));
            sum += await waiting + await Nested(4);
        }

        await foreach (int number in Numbers(50_000))
        {
            sum += number;
        }

        var channel = Channel.CreateUnbounded<int>(new UnboundedChannelOptions { AllowSynchronousContinuations = true });
        Task<long> drained = Drain(channel.Reader);
        for (int i = 0; i < 10_000; i++)
        {
            await channel.Writer.WriteAsync(i);
        }

        channel.Writer.Complete();
        for (int i = 0; i < 2_000; i++)
        {
            await Task.Yield();
        }

        return sum + await drained;
    }

    static void Main() => Timing.Measure(() => Run().Result);
}
