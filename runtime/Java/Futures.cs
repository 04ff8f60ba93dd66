namespace Java;

[JavaClass("java/util/concurrent/CompletableFuture")]
sealed class JCompletableFuture
{
    public extern JCompletableFuture();
    public extern bool cancel(bool interrupts);
    public extern bool complete(object? value);
    public extern bool completeExceptionally(JThrowable thrown);
    public extern JCompletableFuture whenComplete(JBiConsumer action);
}

[JavaClass("java/util/function/BiConsumer")]
interface JBiConsumer
{
    void accept(object? first, object? second);
}

[JavaClass("java/util/concurrent/CancellationException")]
sealed class JCancellationException : Exception;

[JavaClass("java/util/concurrent/CompletionException")]
sealed class JCompletionException : Exception;
