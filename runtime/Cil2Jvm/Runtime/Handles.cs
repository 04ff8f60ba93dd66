namespace Cil2Jvm.Runtime;

/// <summary>Numbers that stand for objects, where the class library keeps a native handle. Each holds its object until it is freed.</summary>
static class Handles
{
    /// <summary>The class library uses a handle's low bits as flags, and the lowest numbers for the standard streams.</summary>
    const int Shift = 2;

    static JavaArray<object?>? objects;

    /// <summary>For each free slot, the next one. Zero ends the list, and is never a handle.</summary>
    static JavaArray<int>? nextFree;
    static int firstFree;

    public static object? Find(nint handle) => objects is { } all && (nuint)(handle >> Shift) < (nuint)all.Length ? all[(int)(handle >> Shift)] : null;

    [MethodImpl(Synchronized)]
    public static nint Add(object target)
    {
        if (firstFree == 0)
        {
            Grow();
        }

        (int slot, firstFree) = (firstFree, nextFree![firstFree]);
        objects![slot] = target;
        return (nint)slot << Shift;
    }

    /// <summary>Returns what the handle stood for, or null if it was not in use.</summary>
    [MethodImpl(Synchronized)]
    public static object? Free(nint handle)
    {
        object? target = Find(handle);
        if (target != null)
        {
            int slot = (int)(handle >> Shift);
            (objects![slot], nextFree![slot], firstFree) = (null, firstFree, slot);
        }

        return target;
    }

    static void Grow()
    {
        int used = objects?.Length ?? 1;
        var larger = new JavaArray<object?>(used * 2 + 14);
        if (objects != null)
        {
            JSystem.arraycopy(objects, 0, larger, 0, used);
        }

        nextFree = new JavaArray<int>(larger.Length);
        for (int slot = used; slot < larger.Length - 1; slot++)
        {
            nextFree[slot] = slot + 1;
        }

        JVarHandle.releaseFence();
        (objects, firstFree) = (larger, used);
    }
}
