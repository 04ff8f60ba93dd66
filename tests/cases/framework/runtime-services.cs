// Small services of the runtime that libraries call in passing: traces, counters, preparation and hardware tests.
using System;
using System.Diagnostics;
using System.Drawing;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;

struct Seven
{
    public int Value = 7;

    public Seven() { }
}

class Listener : System.Diagnostics.Tracing.EventListener;

static class Program
{
    /// <summary>Recurses as far as it is allowed, and then needs more stack still.</summary>
    static int Descend(int depth) => RuntimeHelpers.TryEnsureSufficientExecutionStack() ? Math.Max(Descend(depth + 1), depth) : Spend(200) + depth;

    static int Spend(int frames) => frames == 0 ? 0 : Spend(frames - 1) * 2;

    static void Main()
    {
        Trace.WriteLine("only a debugger or the system log sees this");
        new Listener().Dispose();
        RuntimeHelpers.PrepareDelegate(Main);
        Console.WriteLine(System.Reflection.Metadata.MetadataUpdater.IsSupported);

        long before = GC.GetAllocatedBytesForCurrentThread();
        GC.KeepAlive(new byte[1_000_000]);
        Console.WriteLine($"{GC.GetAllocatedBytesForCurrentThread() - before >= 1_000_000} {GC.GetTotalAllocatedBytes(true) >= 1_000_000}");

        var sevens = new Seven[2];
        sevens.Initialize();
        Console.WriteLine($"{sevens[1].Value} {((Seven)Activator.CreateInstance("App", "Seven").Unwrap()).Value}");
        Console.WriteLine($"{string.IsInterned("literal")} {string.IsInterned(new string('q', 41)) == null}");
        Console.WriteLine(Path.GetFileName(typeof(Program).Assembly.Location));

        var unthrown = new InvalidOperationException("outer", new FormatException("inner"));
        Console.WriteLine($"{unthrown.StackTrace == null} {unthrown}");
        try
        {
            throw unthrown;
        }
        catch (InvalidOperationException thrown)
        {
            Console.WriteLine($"{thrown.StackTrace.Contains("Main")} {thrown.InnerException.StackTrace == null}");
        }

        Console.WriteLine($"{double.Lerp(1, 2, 0.1)} {System.Numerics.Vector3.Lerp(new(1), new(2, 3, 4), 0.3f)} {Math.ReciprocalSqrtEstimate(4):F2}");
        Console.WriteLine($"{double.ConvertToIntegerNative<short>(-7.9)} {float.ConvertToIntegerNative<uint>(3e9f)} {MathF.ReciprocalEstimate(4):F2}");

        for (int round = 0; round < 20; round++)
        {
            Console.Write(Descend(0) > 1000 ? "+" : "-");
        }

        // Both list the static properties of a framework type, and call each.
        Console.WriteLine(ColorTranslator.FromHtml("Teal"));
        Console.WriteLine(typeof(System.Numerics.Vector2).GetProperties(BindingFlags.Public | BindingFlags.Static).Select(it => it.GetValue(null)).Distinct().Count());
        try
        {
            Console.WriteLine(Avx10v2.IsSupported ? "PlatformNotSupportedException" : Avx10v2.MinMax(Vector128<float>.One, Vector128<float>.Zero, 0));
        }
        catch (PlatformNotSupportedException error)
        {
            Console.WriteLine(error.GetType().Name);
        }
    }
}
