using System.Threading;

namespace Cil2Jvm.Overlay;

/// <summary>
/// The one thread that waits for all sockets. An operation that would block asks for one notice, which gives the class
/// library the edge-triggered events that it expects.
/// </summary>
[Untyped]
sealed class SocketSelector : JRunnable
{
    static readonly JSelector Selector = Start();
    static readonly object Gate = new();
    static int notices;

    public static void Watch(JavaSocket socket, JSelectableChannel channel, int operations)
    {
        (channel.keyFor(Selector) ?? channel.register(Selector, 0, socket)).interestOpsOr(operations);
        Selector.wakeup();
    }

    /// <summary>Java keeps a closed channel's port until the selector has dropped it.</summary>
    public static void Forget(JSelectableChannel closed) => Until(Timeout.Infinite, () =>
    {
        Selector.wakeup();
        return !closed.isRegistered();
    });

    /// <summary>Tries again after each notice, and returns false when the time is up.</summary>
    public static bool Until(int milliseconds, Func<bool> attempt)
    {
        for (long deadline = Environment.TickCount64 + milliseconds; ;)
        {
            int seen = Volatile.Read(ref notices);
            if (attempt())
            {
                return true;
            }

            long left = milliseconds == Timeout.Infinite ? int.MaxValue : deadline - Environment.TickCount64;
            if (left <= 0)
            {
                return false;
            }

            Await(seen, (int)left);
        }
    }

    public static void WakeWaiters()
    {
        lock (Gate)
        {
            notices++;
            Monitor.PulseAll(Gate);
        }
    }

    public void run()
    {
        while (true)
        {
            Selector.select();
            DeliverSelected();
            WakeWaiters();
        }
    }

    static void DeliverSelected()
    {
        JavaArray<object> keys = Selector.selectedKeys().toArray();
        Selector.selectedKeys().clear();
        for (int index = 0; index < keys.Length; index++)
        {
            JSelectionKey key = Jvm.As<JSelectionKey>(keys[index]);
            try
            {
                int ready = key.readyOps();
                key.interestOpsAnd(~ready);
                Jvm.As<JavaSocket>(key.attachment()).Notice(ready);
            }
            catch (JavaException)
            {
                // The socket has been closed since it was selected.
            }
        }
    }

    /// <summary>As a system call would, this leaves an interrupt for the thread's next managed wait.</summary>
    static void Await(int seen, int milliseconds)
    {
        bool isInterrupted = JThread.interrupted();
        lock (Gate)
        {
            try
            {
                _ = notices == seen && Monitor.Wait(Gate, milliseconds);
            }
            catch (ThreadInterruptedException)
            {
                isInterrupted = true;
            }
        }

        if (isInterrupted)
        {
            JThread.currentThread().interrupt();
        }
    }

    static JSelector Start()
    {
        JSelector opened = JSelector.open();
        var thread = new JThread(null, new SocketSelector(), ".NET Sockets", 0);
        thread.setDaemon(true);
        thread.start();
        return opened;
    }
}
