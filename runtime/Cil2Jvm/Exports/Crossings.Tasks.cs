using System.Threading.Tasks;

namespace Cil2Jvm.Exports;

partial class Crossings
{
    public static object TaskToJava<T>(Task<T> task, Conversion result) =>
        Follow(task, () => result.ToJava(task.Result));

    public static Task<T> TaskFromJava<T>(JCompletableFuture future, Conversion? result)
    {
        var completion = new Completion<T>(result);
        future.whenComplete(completion);
        return completion.Task;
    }

    public static object PlainTaskToJava(Task task) => Follow(task, null);

    public static Task PlainTaskFromJava(JCompletableFuture future) => TaskFromJava<object?>(future, null);

    public static object ValueTaskToJava<T>(ValueTask<T> task, Conversion result) => TaskToJava(task.AsTask(), result);

    public static ValueTask<T> ValueTaskFromJava<T>(JCompletableFuture future, Conversion result) =>
        new(TaskFromJava<T>(future, result));

    public static object PlainValueTaskToJava(ValueTask task) => PlainTaskToJava(task.AsTask());

    public static ValueTask PlainValueTaskFromJava(JCompletableFuture future) => new(PlainTaskFromJava(future));

    public static Exception FailureFromJava(JThrowable thrown)
    {
        Subclasses.NoteThrown(thrown);
        return (object)thrown as Exception ?? new JavaException(thrown);
    }

    static JCompletableFuture Follow(Task task, Func<object?>? result)
    {
        var future = new JCompletableFuture();
        if (task.IsCompleted)
        {
            Settle(future, task, result);
        }
        else
        {
            task.ConfigureAwait(false).GetAwaiter().UnsafeOnCompleted(() => Settle(future, task, result));
        }

        return future;
    }

    static void Settle(JCompletableFuture future, Task task, Func<object?>? result)
    {
        try
        {
            task.GetAwaiter().GetResult();
            future.complete(result?.Invoke());
        }
        catch (Exception failure)
        {
            _ = task.IsCanceled ? future.cancel(false) : future.completeExceptionally(Exceptions.Rethrow(failure));
        }
    }

    sealed class Completion<T>(Conversion? result) : TaskCompletionSource<T>, JBiConsumer
    {
        public void accept(object? value, object? failure)
        {
            object? cause =
                failure is JCompletionException ? Jvm.As<JThrowable>(failure).getCause() ?? failure : failure;
            if (cause is JCancellationException)
            {
                SetCanceled();
            }
            else if (cause != null)
            {
                SetException(FailureFromJava(Jvm.As<JThrowable>(cause)));
            }
            else
            {
                Succeed(value);
            }
        }

        void Succeed(object? value)
        {
            try
            {
                SetResult((T)result?.FromJava(value)!);
            }
            catch (Exception failure)
            {
                TrySetException(failure);
            }
        }
    }
}
