using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using Microsoft.Win32.SafeHandles;

namespace Cil2Jvm.Runtime;

/// <summary>
/// One call of a native function. Generated code pushes the arguments, invokes it, and always ends it.
/// </summary>
sealed class NativeCall
{
    /// <summary>The innermost call that is running on this thread.</summary>
    [ThreadStatic]
    public static NativeCall? Current;

    public readonly Reach Reached = new();

    /// <summary>What a callback has thrown, which cannot pass through native frames.</summary>
    public JThrowable? Pending;

    readonly NativeSignature signature;
    readonly object arena = JArena.ofConfined();
    readonly JavaArray<object?> arguments;
    readonly int first;

    List<object?>? kept;
    List<SafeHandle>? handles;
    int pushed;

    NativeCall(long function, string type)
    {
        signature = NativeSignature.Of(type);
        first = signature.ReturnsStruct ? 3 : 2;
        arguments = new(first + signature.Count) { [0] = JSegment.ofAddress(function), [1] = arena };
        long room = JLinkerOption.captureStateLayout().byteSize();
        arguments[first - 1] = Jvm.As<JArena>(arena).allocate(room, sizeof(long));
    }

    /// <param name="need">Says what needs JDK 22.</param>
    public static NativeCall BeginImport(ClrType owner, string library, string entry, string type, string need)
    {
        NativeSpace.Open(need);
        return new NativeCall(NativeLibraries.Import(owner, library, entry), type);
    }

    public static NativeCall BeginIndirect(long function, string type, string need)
    {
        NativeSpace.Open(need);
        NativeSpace.Check(function);
        return new NativeCall(function, type);
    }

    public void Push(long value) => arguments[first + pushed++] = signature.Box(pushed, value);

    /// <summary>Zeroed memory that lasts until the call ends.</summary>
    public long Temporary(long size) => Jvm.As<JArena>(arena).allocate(size, 2 * sizeof(long)).address();

    public long PassText(string? text, bool isWide)
    {
        if (text == null)
        {
            return 0;
        }

        long size = NativeText.SizeOf(text, isWide);
        return NativeText.Write(Temporary(size), size, text, isWide);
    }

    public long PassTexts(string?[]? texts, bool isWide)
    {
        long table = texts == null ? 0 : Temporary(8L * texts.Length + 8);
        for (int index = 0; index < texts?.Length; index++)
        {
            NativeSpace.WriteAsIs(table + 8L * index, 8, PassText(texts[index], isWide));
        }

        return table;
    }

    public long PassBuilder(StringBuilder? builder, bool isWide, bool isRead)
    {
        if (builder == null)
        {
            return 0;
        }

        long size = NativeText.RoomOf(builder, isWide);
        return NativeText.Write(Temporary(size + 2), size, isRead ? builder.ToString() : "", isWide);
    }

    public long PassHandle(SafeHandle? handle)
    {
        if (handle is null or SafeFileHandle)
        {
            throw handle == null
                ? new ArgumentNullException("pHandle", "SafeHandle cannot be null.")
                : new PlatformNotSupportedException("On the JVM, a SafeFileHandle is not a native file descriptor.");
        }

        bool isAdded = false;
        handle.DangerousAddRef(ref isAdded);
        (handles ??= []).Add(handle);
        return Shadows.ToNative(handle.handle, Reached);
    }

    public void Keep(object? value) => (kept ??= []).Add(value);

    public long InvokeNative(bool setsLastError)
    {
        Shadows.AddRetained(Reached);
        Reached.Merge();
        (NativeCall? outer, Current) = (Current, this);
        object? result;
        try
        {
            JMethodHandle downcall = signature.Downcall;
            CLibrary.SetError(setsLastError ? 0 : Marshal.GetLastSystemError());
            result = downcall.invoke(arguments);
        }
        finally
        {
            Current = outer;
        }

        Reached.Merge();
        int error = Jvm.As<JSegment>(arguments[first - 1]).get(JValueLayout.JAVA_INT, 0);
        Marshal.SetLastSystemError(error);
        if (setsLastError)
        {
            Marshal.SetLastPInvokeError(error);
        }

        return Pending == null ? signature.Unbox(0, result) : throw Jvm.Throw(Pending);
    }

    public void EndCall()
    {
        // Releasing a handle may call native code.
        (int error, int lastError) = (Marshal.GetLastSystemError(), Marshal.GetLastPInvokeError());
        Jvm.As<JArena>(arena).close();
        for (int index = 0; index < handles?.Count; index++)
        {
            handles[index].DangerousRelease();
        }

        Marshal.SetLastSystemError(error);
        Marshal.SetLastPInvokeError(lastError);
        Jvm.KeepAlive(kept);
    }
}

/// <summary>
/// Conversions for both directions. A callback passes no call, and uses the one that it runs within.
/// </summary>
static class NativeValues
{
    public static long PointerToNative(NativeCall? call, object? memory, long offset) =>
        memory == null ? offset : Shadows.Expose(memory, offset, (call ?? NativeCall.Current)?.Reached);

    public static long WordToNative(NativeCall? call, long word) =>
        Shadows.ToNative(word, (call ?? NativeCall.Current)?.Reached);

    public static long WordFromNative(long word) => Shadows.ToManaged(word);

    public static bool IsOtherHandle(SafeHandle handle, long value) => handle.handle != value;

    public static void AdoptHandle(SafeHandle handle, long value) => handle.handle = (nint)Shadows.ToManaged(value);
}
