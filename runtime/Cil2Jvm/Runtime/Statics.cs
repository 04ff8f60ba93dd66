namespace Cil2Jvm.Runtime;

/// <summary>
/// The base of the objects that hold a type's static fields. It runs the static constructor by the CLR's rules
/// (ECMA-335 II.10.5.3.3): once, with a cycle on one thread or among several seeing the fields as they are.
/// </summary>
[Untyped]
abstract class Statics
{
    /// <summary>The holder that each blocked thread is waiting for.</summary>
    static JConcurrentHashMap? waiting;

    public bool Ready;

    JThread? runner;
    JReentrantLock? running;
    Exception? failure;
    JThreadLocal? perThread;

    enum Turn
    {
        Proceed,
        Run,
        Wait,
    }

    [MethodImpl(NoInlining)]
    public static void Initialize(Statics holder, int constructor, ClrType? type, string name)
    {
        Turn turn;
        while ((turn = Claim(holder)) == Turn.Wait)
        {
            holder.running!.@lock();
            holder.running.unlock();
        }

        if (turn == Turn.Run)
        {
            try
            {
                Tables.Invoke(constructor, type, null);
            }
            catch (Exception error)
            {
                holder.failure = new TypeInitializationException(name, error);
            }
            finally
            {
                Finish(holder);
            }
        }

        if (holder.failure != null)
        {
            throw holder.failure;
        }
    }

    /// <summary>Makes a holder the one for a generic instantiation, unless another thread has been quicker.</summary>
    [MethodImpl(Synchronized)]
    public static Statics Publish(ClrType type, Statics holder)
    {
        JVarHandle.releaseFence();
        return type.Holder ??= holder;
    }

    /// <summary>The current thread's holder of the same type's thread-static fields, if it has one yet.</summary>
    public static object? OfThread(Statics shared) => shared.perThread?.get();

    [MethodImpl(Synchronized)]
    public static object PublishToThread(Statics shared, object holder)
    {
        (shared.perThread ??= new JThreadLocal()).set(holder);
        return holder;
    }

    [MethodImpl(Synchronized)]
    static Turn Claim(Statics holder)
    {
        JThread current = JThread.currentThread();
        waiting?.remove(current);
        if (holder.running == null)
        {
            (holder.runner, holder.running) = (current, new JReentrantLock());
            holder.running.@lock();
            return Turn.Run;
        }

        for (JThread? blocker = holder.runner; blocker != current; blocker = Jvm.As<Statics?>(waiting?.get(blocker))?.runner)
        {
            if (blocker == null)
            {
                return holder.runner == null ? Turn.Proceed : Await(current, holder);
            }
        }

        return Turn.Proceed;
    }

    static Turn Await(JThread thread, Statics holder)
    {
        (waiting ??= new JConcurrentHashMap()).put(thread, holder);
        return Turn.Wait;
    }

    [MethodImpl(Synchronized)]
    static void Finish(Statics holder)
    {
        JVarHandle.releaseFence();
        (holder.runner, holder.Ready) = (null, holder.failure == null);
        holder.running!.unlock();
    }
}
