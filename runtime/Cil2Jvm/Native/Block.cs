namespace Cil2Jvm.Runtime;

/// <summary>What native calls need to know about a pointer's base. It lasts as long as the base.</summary>
[Untyped]
sealed class Block(JWeakReference memory)
{
    static WeakIdentityTable? all;

    public readonly JWeakReference Memory = memory;

    /// <summary>While this is positive, native code may keep the address between calls.</summary>
    public int Pins;

    public long Alignment;

    /// <summary>
    /// An object has one for each run of fields that pointers can reach; anything else has only one.
    /// </summary>
    public Shadow? Shadows;

    [MethodImpl(Synchronized)]
    public static Block Of(object memory)
    {
        WeakIdentityTable.Entry entry = (all ??= new WeakIdentityTable()).Add(memory);
        return Jvm.As<Block>(entry.Value ??= new Block(entry.Key));
    }

    [MethodImpl(Synchronized)]
    public static void Pin(object memory, int change) => Of(memory).Pins += change;

    /// <summary>For the target of a pinned handle.</summary>
    public static void PinContents(object? target, int change)
    {
        if (target != null)
        {
            Pin(target is JvmArray array ? array.Data : Boxes.ContentsOf(target), change);
        }
    }
}
