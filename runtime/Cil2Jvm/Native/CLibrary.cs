namespace Cil2Jvm.Runtime;

/// <summary>The C library's heap and <c>errno</c>. <see cref="NativeSpace"/> must be open.</summary>
static class CLibrary
{
    static JMethodHandle? allocate, allocateAligned, reallocate, free, errorLocation;

    /// <summary>The block is filled with zeros.</summary>
    public static long Allocate(long size) => Given((allocate ??= Find("calloc", "JJJ")).invoke(1, AtLeastOne(size)));

    public static long AllocateAligned(long size, long alignment)
    {
        long unit = Math.Max(alignment, sizeof(long)), rounded = AtLeastOne(size) + unit - 1 & -unit;
        return Given((allocateAligned ??= Find("aligned_alloc", "JJJ")).invoke(unit, AtLeastOne(rounded)));
    }

    public static long Reallocate(long block, long size) =>
        Given((reallocate ??= Find("realloc", "JJJ")).invoke(block, AtLeastOne(size)));

    public static void Free(long block) => (free ??= Find("free", "VJ")).invoke(block);

    public static void SetError(int error)
    {
        if (!NativeLibraries.IsWindows)
        {
            errorLocation ??= Find(NativeLibraries.IsMac ? "__error" : "__errno_location", "J");
            NativeSpace.WriteAsIs(errorLocation.invoke(), sizeof(int), error);
        }
    }

    static long AtLeastOne(long size) => size < 0 ? throw new OutOfMemoryException() : Math.Max(size, 1);

    static long Given(long block) => block != 0 ? block : throw new OutOfMemoryException();

    static JMethodHandle Find(string name, string signature)
    {
        JLinker linker = JLinker.nativeLinker();
        object function = linker.defaultLookup().find(name).orElse(null)
            ?? throw new PlatformNotSupportedException($"The system's C library has no {name}.");
        object descriptor = NativeSignature.Of(signature).Descriptor;
        return linker.downcallHandle(Jvm.As<JFunctionDescriptor>(descriptor), new(0)).bindTo(function);
    }
}
