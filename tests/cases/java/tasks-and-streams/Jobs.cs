using System;
using System.IO;
using System.Threading;
using System.Threading.Tasks;

namespace Jobs;

public static class Worker
{
    public static async ValueTask<int> AddAsync(Task<int> left, Func<Task<int>> right) => await left + await right();
    public static Task WaitAsync(int delay, CancellationToken token = default) => Task.Delay(delay, token);

    public static async Task FailAsync()
    {
        await Task.Yield();
        throw new TimeoutException("late");
    }

    public static async Task<string> ObserveAsync(Task task)
    {
        try
        {
            await task;
            return "completed";
        }
        catch (Exception error)
        {
            return error is OperationCanceledException ? "cancelled" : "failed";
        }
    }

    public static void Shout(Stream input, Stream output)
    {
        using var writer = new StreamWriter(output);
        writer.Write(new StreamReader(input).ReadToEnd().ToUpperInvariant());
    }

    public static Stream Open() => new MemoryStream([200, 104, 105]);
}
