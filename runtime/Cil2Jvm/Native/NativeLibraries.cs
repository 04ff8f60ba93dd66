using System.Collections.Generic;
using System.IO;

namespace Cil2Jvm.Runtime;

/// <summary>Lets a program choose the library of an import. It is set when a program first asks to.</summary>
abstract class ImportResolver
{
    /// <summary>A library's handle, or zero.</summary>
    public abstract nint Resolve(ClrType owner, string library);
}

/// <summary>A loaded library. It is never unloaded, and its handle is not the system's.</summary>
sealed class LoadedLibrary(object symbols)
{
    public long Find(string name) =>
        Jvm.As<JSegment?>(Jvm.As<JSymbolLookup>(symbols).find(name).orElse(null))?.address() ?? 0;
}

/// <summary>Finds native libraries by .NET's rules, and their functions.</summary>
static class NativeLibraries
{
    public static readonly bool IsWindows =
        JSystem.getProperty("os.name")!.StartsWith("Win", StringComparison.Ordinal);
    public static readonly bool IsMac = JSystem.getProperty("os.name")!.StartsWith("Mac", StringComparison.Ordinal);

    public static ImportResolver? Resolver;

    static readonly JConcurrentHashMap Imports = new();
    static readonly Dictionary<string, nint> Opened = [];

    public static long Import(ClrType owner, string library, string entry)
    {
        var key = new ImportKey(owner, library, entry);
        if (Imports.get(key) is not long address)
        {
            nint handle = Resolver?.Resolve(owner, library) is { } chosen and not 0 ? chosen : Search(library, true);
            address = Behind(handle).Find(entry);
            Imports.put(key, address != 0 ? address : throw new EntryPointNotFoundException(
                $"Unable to find an entry point named '{entry}' in shared library '{library}'."));
        }

        return address;
    }

    public static LoadedLibrary Behind(nint handle) => Handles.Find(handle) as LoadedLibrary
        ?? throw new ArgumentException("On the JVM, a library's handle must come from NativeLibrary.", nameof(handle));

    /// <summary>Tries each form of the name beside the program and where the system looks, then on Java's path.</summary>
    public static nint Search(string name, bool mustExist)
    {
        string[] javaFolders = (JSystem.getProperty("java.library.path") ?? "")
            .Split(JSystem.getProperty("path.separator"), StringSplitOptions.RemoveEmptyEntries);
        List<string> forms = FormsOf(name);
        nint handle = OpenFirst(forms, Path.IsPathRooted(name) ? [""] : [AppContext.BaseDirectory, ""]);
        handle = handle != 0 || Path.IsPathRooted(name) ? handle : OpenFirst(forms, javaFolders);
        return handle == 0 && mustExist ? throw NotFound(name, string.Join(", ", forms)) : handle;
    }

    public static Exception NotFound(string name, string tried) => new DllNotFoundException(
        $"Unable to load shared library '{name}' or one of its dependencies. Tried: {tried}.");

    /// <summary>The library that the system finds for exactly this name or path, or zero.</summary>
    [MethodImpl(Synchronized)]
    public static nint Open(string file)
    {
        // As in .NET: on Linux, libc.so is a linker script.
        file = file == "libc" && !IsWindows ? IsMac ? "/usr/lib/libc.dylib" : "libc.so.6" : file;
        try
        {
            return Opened.TryGetValue(file, out nint known)
                ? known
                : Opened[file] = Handles.Add(new LoadedLibrary(JSymbolLookup.libraryLookup(file, JArena.global())));
        }
        catch (JIllegalArgumentException)
        {
            return 0;
        }
    }

    /// <summary>The symbols that every program has.</summary>
    [MethodImpl(Synchronized)]
    public static nint OpenDefault() => Opened.TryGetValue("\0", out nint known)
        ? known
        : Opened["\0"] = Handles.Add(new LoadedLibrary(JLinker.nativeLinker().defaultLookup()));

    static nint OpenFirst(List<string> forms, string[] folders)
    {
        foreach (string form in forms)
        {
            foreach (string folder in folders)
            {
                if (Open(Path.Join(folder, form)) is not 0 and var handle)
                {
                    return handle;
                }
            }
        }

        return 0;
    }

    static List<string> FormsOf(string name)
    {
        if (IsWindows)
        {
            return [name, name + ".dll"];
        }

        string suffix = IsMac ? ".dylib" : ".so";
        List<string> plain = name.Contains('/') ? [name] : [name, "lib" + name];
        List<string> suffixed = plain.ConvertAll(form => form + suffix);
        return (name + ".").Contains(suffix + ".") ? [.. plain, .. suffixed] : [.. suffixed, .. plain];
    }

    sealed class ImportKey(ClrType owner, string library, string entry)
    {
        readonly ClrType owner = owner;
        readonly string library = library, entry = entry;

        public override int GetHashCode() => owner.Hash ^ Jvm.As<JString>(entry).hashCode();

        public override bool Equals(object? other) =>
            other is ImportKey that && owner == that.owner && library == that.library && entry == that.entry;
    }
}
