using System.Runtime.InteropServices;

namespace Cil2Jvm.Overlay;

/// <summary>The originals use the CLR's handle table. Pinning only keeps an object alive, since addresses never change here.</summary>
[Patch(typeof(GCHandle))]
static class GCHandlePatch
{
    public static nint InternalAlloc(object? value, GCHandleType type) =>
        Handles.Add(new Slot(type < GCHandleType.Normal, type == GCHandleType.Pinned) { Target = value });

    public static void InternalFree(nint handle)
    {
        object? freed = Handles.Free(handle);
        if (Jvm.CallsNativeCode() && freed is Slot slot)
        {
            slot.Target = null;
        }
    }

    public static object? InternalGet(nint handle) => SlotOf(handle).Target;

    public static void InternalSet(nint handle, object? value) => SlotOf(handle).Target = value;

    public static object? InternalCompareExchange(nint handle, object? value, object? expected) => SlotOf(handle).CompareExchange(value, expected);

    static Slot SlotOf(nint handle) => Handles.Find(handle) as Slot
        ?? throw (handle == 0 ? new NullReferenceException() : new InvalidOperationException(SR.InvalidOperation_HandleIsNotInitialized));

    [Untyped]
    sealed class Slot(bool isWeak, bool isPinned)
    {
        object? held;

        public object? Target
        {
            get => isWeak ? Jvm.As<JWeakReference>(held).get() : held;
            set
            {
                if (Jvm.CallsNativeCode() && isPinned)
                {
                    Block.PinContents(held, -1);
                    Block.PinContents(value, 1);
                }

                held = isWeak ? new JWeakReference(value) : value;
            }
        }

        [MethodImpl(Synchronized)]
        public object? CompareExchange(object? value, object? expected)
        {
            object? found = Target;
            if (found == expected)
            {
                Target = value;
            }

            return found;
        }
    }
}
