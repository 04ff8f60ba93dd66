using System.Threading;

namespace Cil2Jvm.Exports;

/// <summary>Ties a future to the token that its method takes.</summary>
static class Cancellation
{
    /// <summary>Null if the caller has a token of its own, which the method may keep for longer than it runs.</summary>
    public static CancellationTokenSource? SourceInPlaceOf(CancellationToken given) =>
        given.CanBeCanceled ? null : new CancellationTokenSource();

    public static CancellationToken TokenOf(CancellationTokenSource? source, CancellationToken given) =>
        source?.Token ?? given;

    public static void CancelSourceWith(JCompletableFuture? future, CancellationTokenSource? source)
    {
        if (source != null)
        {
            future?.whenComplete(new Canceller(source));
        }
    }

    public static void CancelFutureWith(JCompletableFuture? future, CancellationToken token)
    {
        if (token.CanBeCanceled)
        {
            future?.whenComplete(new Unregisterer(token.Register(() => future.cancel(true))));
        }
    }

    sealed class Canceller(CancellationTokenSource source) : JBiConsumer
    {
        public void accept(object? value, object? failure)
        {
            if (failure is JCancellationException)
            {
                source.Cancel();
            }
        }
    }

    sealed class Unregisterer(CancellationTokenRegistration registration) : JBiConsumer
    {
        public void accept(object? value, object? failure) => registration.Unregister();
    }
}
