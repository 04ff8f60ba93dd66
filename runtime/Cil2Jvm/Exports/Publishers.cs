using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Cil2Jvm.Exports;

/// <summary>An asynchronous sequence as a <c>Flow.Publisher</c>. Each subscriber enumerates it anew.</summary>
sealed class PublisherView<T>(IAsyncEnumerable<T> source, Conversion item) : JPublisher, IView
{
    public object Source => source;

    public void subscribe(JSubscriber subscriber)
    {
        var subscription = new Subscription();
        subscriber.onSubscribe(subscription);
        _ = Publish(subscriber, subscription);
    }

    /// <summary>It reads one item ahead of the demand, so that the end needs no request.</summary>
    async Task Publish(JSubscriber subscriber, Subscription subscription)
    {
        Exception? failure = null;
        try
        {
            await subscription.Demand().ConfigureAwait(ConfigureAwaitOptions.ForceYielding);
            await foreach (T value in source.WithCancellation(subscription.Token).ConfigureAwait(false))
            {
                await subscription.Demand().ConfigureAwait(false);
                subscription.Take();
                subscriber.onNext(item.ToJava(value));
            }
        }
        catch (Exception thrown)
        {
            failure = thrown;
        }

        subscription.End(subscriber, failure);
    }
}

sealed class Subscription : JSubscription
{
    readonly CancellationTokenSource stop = new();
    TaskCompletionSource? waiting;
    JThrowable? misuse;
    long demand;

    public CancellationToken Token => stop.Token;

    public void request(long count)
    {
        if (count <= 0)
        {
            misuse ??= stop.IsCancellationRequested ? null : Jvm.As<JThrowable>(new JIllegalArgumentException(
                "A subscriber has to request at least one item."));
            cancel();
            return;
        }

        lock (stop)
        {
            demand += Math.Min(count, long.MaxValue - demand);
            waiting?.TrySetResult();
        }
    }

    public void cancel()
    {
        stop.Cancel();
        lock (stop)
        {
            waiting?.TrySetCanceled();
        }
    }

    /// <summary>Ends when the subscriber wants an item, and fails when it has cancelled.</summary>
    public Task Demand()
    {
        lock (stop)
        {
            Token.ThrowIfCancellationRequested();
            return demand > 0
                ? Task.CompletedTask
                : (waiting = new(TaskCreationOptions.RunContinuationsAsynchronously)).Task;
        }
    }

    public void Take()
    {
        lock (stop)
        {
            demand--;
        }
    }

    public void End(JSubscriber subscriber, Exception? failure)
    {
        if (misuse != null || failure != null && !stop.IsCancellationRequested)
        {
            subscriber.onError(misuse ?? Exceptions.Rethrow(failure!));
        }
        else if (!stop.IsCancellationRequested)
        {
            subscriber.onComplete();
        }
    }
}

sealed class JavaAsyncEnumerable<T>(JPublisher source, Conversion item) : IAsyncEnumerable<T>, IView
{
    public object Source => source;

    public IAsyncEnumerator<T> GetAsyncEnumerator(CancellationToken token)
    {
        var inbox = new Inbox();
        source.subscribe(inbox);
        return new Enumerator(inbox, item, token);
    }

    sealed class Enumerator(Inbox inbox, Conversion item, CancellationToken token) : IAsyncEnumerator<T>
    {
        public T Current { get; private set; } = default!;

        public async ValueTask<bool> MoveNextAsync()
        {
            token.ThrowIfCancellationRequested();
            object? next = await inbox.Next().WaitAsync(token).ConfigureAwait(false);
            Current = next == inbox ? default! : (T)item.FromJava(next)!;
            return next != inbox;
        }

        public ValueTask DisposeAsync()
        {
            inbox.Close();
            return default;
        }
    }
}

/// <summary>A subscriber that requests one item at a time.</summary>
sealed class Inbox : JSubscriber
{
    readonly object gate = new();
    JSubscription? subscription;
    TaskCompletionSource<object?>? wanted;
    Exception? failure;
    bool hasEnded;

    /// <summary>The next item, or the inbox itself at the end.</summary>
    public Task<object?> Next()
    {
        var next = new TaskCompletionSource<object?>(TaskCreationOptions.RunContinuationsAsynchronously);
        Change(() => wanted = next)?.request(1);
        return next.Task;
    }

    public void Close() => Change(() => { }, ends: true)?.cancel();

    public void onSubscribe(JSubscription given)
    {
        bool isWanted = false;
        if (Change(() => (subscription, isWanted) = (given, wanted != null)) == null)
        {
            given.cancel();
        }
        else if (isWanted)
        {
            given.request(1);
        }
    }

    public void onNext(object? item) => Change(() => wanted?.TrySetResult(item));

    public void onError(JThrowable thrown) => Change(() => failure = Crossings.FailureFromJava(thrown), ends: true);

    public void onComplete() => Change(() => { }, ends: true);

    /// <summary>Returns the subscription, unless there is none yet or it had ended before.</summary>
    JSubscription? Change(Action change, bool ends = false)
    {
        lock (gate)
        {
            change();
            JSubscription? live = hasEnded ? null : subscription;
            if (hasEnded |= ends)
            {
                _ = failure == null ? wanted?.TrySetResult(this) : wanted?.TrySetException(failure);
            }

            return live;
        }
    }
}
