// Passes work between the pool's threads as fast as it can, so that a lost wake-up stalls it.
using System;
using System.Linq;
using System.Threading;
using System.Threading.Channels;
using System.Threading.Tasks;

static class Program
{
    static async Task<long> Relay(ChannelReader<int> input, ChannelWriter<int> output)
    {
        long sum = 0;
        await foreach (int item in input.ReadAllAsync())
        {
            sum += item;
            await output.WriteAsync(item + 1);
        }

        output.Complete();
        return sum;
    }

    static async Task Main()
    {
        int yields = 0;
        for (; yields < 30_000; yields++)
        {
            await Task.Yield();
        }

        Channel<int>[] channels = [Channel.CreateBounded<int>(1), Channel.CreateBounded<int>(2), Channel.CreateUnbounded<int>()];
        Task<long[]> relays = Task.WhenAll(Relay(channels[0], channels[1]), Relay(channels[1], channels[2]));
        var (turn, total) = (new SemaphoreSlim(1), 0L);
        await Parallel.ForEachAsync(Enumerable.Range(0, 3000), async (number, token) =>
        {
            await turn.WaitAsync(token);
            total += number;
            turn.Release();
            await channels[0].Writer.WriteAsync(number, token);
        });
        channels[0].Writer.Complete();
        Console.WriteLine($"{yields} {total} {string.Join(' ', await relays)} {channels[2].Reader.Count}");
    }
}
