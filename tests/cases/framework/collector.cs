// Finalizers, weak references, handles, weak tables and native memory.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.ConstrainedExecution;
using System.Runtime.InteropServices;
using System.Threading.Tasks;

static class Program
{
    static readonly List<string> Log = [];
    static Phoenix risen;

    class Base { ~Base() => Log.Add("base"); }

    sealed class Derived<T> : Base { ~Derived() => Log.Add(typeof(T).Name); }

    sealed class Plain : Base;

    sealed class Critical : CriticalFinalizerObject { ~Critical() => Log.Add("critical"); }

    sealed class Broken
    {
        public Broken() => throw new InvalidOperationException();

        ~Broken() => Log.Add("half built");
    }

    sealed class Phoenix
    {
        ~Phoenix()
        {
            Log.Add("phoenix");
            risen = this;
        }
    }

    struct Point { public short X; public long Y; public int Z; }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Collect(string label, Action litter)
    {
        Log.Clear();
        litter();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Console.WriteLine($"{label}: {string.Join(",", Log)}");
    }

    static T Create<T>() where T : new() => new();

    static void Finalizers()
    {
        Collect("derived", () => new Derived<int>());
        Collect("shared", () => Create<Derived<string>>());
        Collect("inherited", () => new Plain());
        Collect("suppressed", () => GC.SuppressFinalize(new Plain()));
        Collect("critical last", () => _ = (new Critical(), new Plain()));
        Collect("constructor throws", () => { try { new Broken(); } catch (InvalidOperationException) { } });
        Collect("resurrected", () => new Phoenix());
        Collect("registered again", () => { GC.ReRegisterForFinalize(risen); risen = null; });
        Collect("only once", () => risen = null);
        TaskScheduler.UnobservedTaskException += (_, unobserved) => Log.Add(unobserved.Exception.InnerException.Message);
        Collect("task", () => Task.FromException(new Exception("unobserved")));
    }

    static void Weakness()
    {
        object kept = new();
        WeakReference lost = null, value = null;
        WeakReference<object> held = new(kept);
        GCHandle weak = default, strong = default;
        ConditionalWeakTable<object, object[]> table = [];
        Collect("weak", () =>
        {
            object key = new();
            (lost, value) = (new WeakReference(key), new WeakReference(table.GetValue(key, same => [same])));
            (weak, strong) = (GCHandle.Alloc(new object(), GCHandleType.Weak), GCHandle.Alloc(new int[3]));
            table.Add(kept, [1, 2]);
            Enumerable.Range(0, 100).ToList().ForEach(number => table.Add(number, []));
        });
        Console.WriteLine($"references: {lost.IsAlive} {value.IsAlive} {held.TryGetTarget(out object found) && found == kept}");
        Console.WriteLine($"handles: {weak.Target == null} {GCHandle.FromIntPtr(GCHandle.ToIntPtr(strong)).Target}");
        Console.WriteLine($"table: {table.Count()} {table.GetValue(kept, _ => []).Length} {table.Remove(kept)} {table.TryGetValue(kept, out _)}");
        Console.WriteLine($"counts: {GC.CollectionCount(0) > 0} {GC.GetTotalMemory(false) > 0} {GC.MaxGeneration}");
        strong.Free();
    }

    static void Memory()
    {
        int[] numbers = [1, 2, 3];
        GCHandle pinned = GCHandle.Alloc(numbers, GCHandleType.Pinned);
        Marshal.WriteInt32(pinned.AddrOfPinnedObject(), 4, 20);
        nint block = Marshal.AllocHGlobal(8);
        Marshal.Copy(numbers, 0, block, 2);
        block = Marshal.ReAllocHGlobal(block, 64);
        Console.WriteLine($"native: {Marshal.ReadInt64(block):X} {Marshal.ReadByte(block + 4)}");
        pinned.Free();
        Marshal.StructureToPtr(new Point { X = 1, Y = 2, Z = 3 }, block, false);
        Console.WriteLine($"structure: {Marshal.SizeOf<Point>()} {Marshal.ReadInt32(block, 16)} {Marshal.PtrToStructure<Point>(block).Y} {Marshal.SizeOf(typeof(int))}");
        Marshal.FreeHGlobal(block);
        nint wide = Marshal.StringToHGlobalUni("wide"), narrow = Marshal.StringToCoTaskMemUTF8("narrow"), ansi = Marshal.StringToHGlobalAnsi("ansi");
        Console.WriteLine($"strings: {Marshal.PtrToStringUni(wide)} {Marshal.PtrToStringUTF8(narrow)} {Marshal.PtrToStringAnsi(ansi)}");
        Marshal.FreeCoTaskMem(narrow);
        try { GCHandle.Alloc(new string[1], GCHandleType.Pinned); }
        catch (ArgumentException error) { Console.WriteLine(error.Message); }
    }

    static void Main()
    {
        Finalizers();
        Weakness();
        Memory();
    }
}
