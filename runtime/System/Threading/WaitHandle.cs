using System.Threading;
using Microsoft.Win32.SafeHandles;

namespace Cil2Jvm.Overlay;

// The originals call the CLR's emulation of Win32; see Waitable.

[Patch(typeof(WaitHandle))]
static class WaitHandlePatch
{
    public static int WaitOneCore(nint handle, int milliseconds, bool useTrivialWaits) => Waitable.Wait(One(handle), false, milliseconds);

    public static int SignalAndWaitCore(nint toSignal, nint toWaitOn, int milliseconds) =>
        Waitable.Wait(One(toWaitOn), false, milliseconds, Waitable.Of(toSignal));

    public static int WaitMultipleIgnoringSyncContextCore(ReadOnlySpan<nint> handles, bool waitAll, int milliseconds)
    {
        var targets = new JavaArray<Waitable>(handles.Length);
        for (int index = 0; index < targets.Length; index++)
        {
            targets[index] = Waitable.Of(handles[index]);
            for (int earlier = 0; waitAll && earlier < index; earlier++)
            {
                if (targets[earlier] == targets[index])
                {
                    throw new DuplicateWaitObjectException();
                }
            }
        }

        return Waitable.Wait(targets, waitAll, milliseconds);
    }

    static JavaArray<Waitable> One(nint handle) => new(1) { [0] = Waitable.Of(handle) };
}

[Patch(typeof(Interop.Kernel32))]
static class WaitFunctionsPatch
{
    public static bool CloseHandle(nint handle) => Handles.Free(handle) != null;

    public static bool SetEvent(SafeWaitHandle handle) => Set(handle, true);

    public static bool ResetEvent(SafeWaitHandle handle) => Set(handle, false);

    public static bool ReleaseMutex(SafeWaitHandle handle) => Open(handle) is WaitableMutex mutex && mutex.TryRelease();

    public static bool ReleaseSemaphore(SafeWaitHandle handle, int count, out int previous) =>
        Jvm.As<WaitableSemaphore>(Open(handle)).TryRelease(count, out previous);

    internal static SafeWaitHandle Create(Waitable target, string? name) =>
        string.IsNullOrEmpty(name) ? new(Handles.Add(target), ownsHandle: true) : throw NoNames();

    internal static Exception NoNames() => new PlatformNotSupportedException(SR.PlatformNotSupported_NamedSynchronizationPrimitives);

    static bool Set(SafeWaitHandle handle, bool value)
    {
        Jvm.As<WaitableEvent>(Open(handle)).Set(value);
        return true;
    }

    static Waitable Open(SafeWaitHandle handle)
    {
        bool isHeld = false;
        handle.DangerousAddRef(ref isHeld);
        object? target = Handles.Find(handle.DangerousGetHandle());
        handle.DangerousRelease();
        return target as Waitable ?? throw new InvalidOperationException("The handle is invalid.");
    }
}

[Patch(typeof(EventWaitHandle))]
static class EventWaitHandlePatch
{
    public static void CreateEventCore(EventWaitHandle self, bool isSet, EventResetMode mode) => CreateEventCore(self, isSet, mode, null, default, out _);

    public static void CreateEventCore(
        EventWaitHandle self, bool isSet, EventResetMode mode, string? name, NamedWaitHandleOptionsInternal options, out bool createdNew)
    {
        EventWaitHandle.ValidateMode(mode);
        (self.SafeWaitHandle, createdNew) = (WaitFunctionsPatch.Create(new WaitableEvent(isSet, mode == EventResetMode.AutoReset), name), true);
    }

    public static bool Set(EventWaitHandle self) => WaitFunctionsPatch.SetEvent(self.SafeWaitHandle);

    public static bool Reset(EventWaitHandle self) => WaitFunctionsPatch.ResetEvent(self.SafeWaitHandle);
}

[Patch(typeof(Semaphore))]
static class SemaphorePatch
{
    public static void CreateSemaphoreCore(Semaphore self, int count, int maximum) => CreateSemaphoreCore(self, count, maximum, null, default, out _);

    public static void CreateSemaphoreCore(Semaphore self, int count, int maximum, string? name, NamedWaitHandleOptionsInternal options, out bool createdNew)
    {
        Semaphore.ValidateArguments(count, maximum);
        (self.SafeWaitHandle, createdNew) = (WaitFunctionsPatch.Create(new WaitableSemaphore(count, maximum), name), true);
    }
}

[Patch(typeof(Mutex))]
static class MutexPatch
{
    public static void CreateMutexCore(Mutex self, bool isOwned) => CreateMutexCore(self, isOwned, null, default, out _);

    public static void CreateMutexCore(Mutex self, bool isOwned, string? name, NamedWaitHandleOptionsInternal options, out bool createdNew)
    {
        (self.SafeWaitHandle, createdNew) = (WaitFunctionsPatch.Create(new WaitableMutex(), name), true);
        if (isOwned)
        {
            self.WaitOneNoCheck(0, useTrivialWaits: true);
        }
    }

    public static OpenExistingResult OpenExistingWorker(string name, NamedWaitHandleOptionsInternal options, out Mutex? result) =>
        throw WaitFunctionsPatch.NoNames();
}
