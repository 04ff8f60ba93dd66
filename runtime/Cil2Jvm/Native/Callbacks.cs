using System.Collections.Generic;

namespace Cil2Jvm.Runtime;

/// <summary>What a delegate for a native function is bound to.</summary>
sealed class NativeFunction(long address)
{
    public readonly long Address = address;
}

/// <summary>
/// Native function pointers that lead to .NET code, through a thunk that the compiler makes for a signature.
/// </summary>
static class Callbacks
{
    static readonly WeakIdentityTable OfDelegates = new();
    static readonly Dictionary<int, Callback> OfMethods = [];

    /// <summary>As on .NET, the address is good for as long as the delegate is alive.</summary>
    [MethodImpl(Synchronized)]
    public static long DelegateAddress(Delegate? target, int thunk, string type)
    {
        if (target == null || target._target is NativeFunction)
        {
            return Jvm.As<NativeFunction?>(target?._target)?.Address ?? 0;
        }

        WeakIdentityTable.Entry entry = OfDelegates.Add(target);
        return Jvm.As<Callback>(entry.Value ??= new Callback(entry.Key, thunk, NativeSignature.Of(type))).Address;
    }

    [MethodImpl(Synchronized)]
    public static long MethodAddress(int thunk, string type, string need)
    {
        NativeSpace.Open(need);
        if (!OfMethods.TryGetValue(thunk, out Callback? callback))
        {
            OfMethods.Add(thunk, callback = new Callback(null, thunk, NativeSignature.Of(type)));
        }

        return callback.Address;
    }

    public static object NewFunction(long address) => new NativeFunction(address);

    public static long FunctionAddress(Delegate bound) => Jvm.As<NativeFunction>(bound._target).Address;

    /// <summary>
    /// The compiler binds a delegate for a native function to this, and generates the call in its place.
    /// </summary>
    public static extern void CallNative();

    sealed class Callback
    {
        /// <summary>The code is freed when this is collected, so the handler must not refer to it.</summary>
        readonly object code;

        public Callback(JWeakReference? target, int thunk, NativeSignature signature)
        {
            var descriptor = Jvm.As<JFunctionDescriptor>(signature.Descriptor);
            JClass function = JClass.forName("java.util.function.UnaryOperator");
            JMethodHandle apply = JMethodHandles.publicLookup()
                .findVirtual(function, "apply", JMethodType.genericMethodType(1))
                .bindTo(new Handler(target, thunk, signature))
                .asCollector(NativeSignature.ObjectArray, signature.Count)
                .asType(descriptor.toMethodType());
            code = JLinker.nativeLinker().upcallStub(apply, descriptor, JArena.ofAuto(), new(0));
        }

        public long Address => Jvm.As<JSegment>(code).address();
    }

    sealed class Handler(JWeakReference? target, int thunk, NativeSignature signature) : JUnaryOperator
    {
        // An exception that leaves an upcall ends the JVM.
        public object? apply(object? arguments)
        {
            NativeCall? outer = NativeCall.Current;
            var upcall = new Upcall(signature, Jvm.As<JavaArray<object?>>(arguments));
            try
            {
                if (outer?.Pending == null)
                {
                    Run(upcall, outer?.Reached ?? new Reach());
                }
            }
            catch (JAnyThrowable thrown)
            {
                Report(Jvm.As<JThrowable>(thrown), outer);
            }

            return upcall.Result;
        }

        static void Report(JThrowable thrown, NativeCall? outer)
        {
            if (outer != null)
            {
                outer.Pending = thrown;
                return;
            }

            // On a thread of the library's own, no .NET caller is waiting.
            try
            {
                Programs.Crash(thrown);
            }
            catch (JAnyThrowable unhandled)
            {
                JSystem.err.println("Unhandled exception in a native callback. " + unhandled);
            }
        }

        void Run(Upcall upcall, Reach reached)
        {
            object? callee = target == null
                ? null
                : target.get()
                    ?? throw new InvalidOperationException("Native code called a delegate that was collected.");
            List<Shadow>? direct = upcall.FindShadows(reached);
            Shadows.AddRetained(reached);
            reached.Merge(direct);
            Tables.Invoke(thunk, callee, upcall);
            Shadows.AddRetained(reached);
            reached.Merge(direct);
        }
    }
}

/// <summary>One call from native code, as its thunk sees it.</summary>
sealed class Upcall(NativeSignature signature, JavaArray<object?> arguments)
{
    readonly object? room = signature.ReturnsStruct ? JArena.ofAuto().allocate(signature.ResultSize, 16) : null;

    /// <summary>
    /// The large shadows that arguments point into. The callback works in these directly, since merging one for each
    /// call of a comparer would take quadratic time.
    /// </summary>
    List<Shadow>? direct;

    long result;

    public object? Result => room ?? signature.Box(0, result);

    public List<Shadow>? FindShadows(Reach reached)
    {
        for (int index = 0; index < arguments.Length; index++)
        {
            if (Shadows.Containing(Argument(index)) is { } shadow)
            {
                reached.Add(shadow);
                if (!shadow.IsSmall)
                {
                    (direct ??= []).Add(shadow);
                }
            }
        }

        return direct;
    }

    public long Argument(int index) => signature.Unbox(index + 1, arguments[index]);

    public long AddressArgument(int index) =>
        Shadows.Containing(Argument(index)) is { IsSmall: true }
            ? Shadows.ToManaged(Argument(index))
            : Argument(index);

    public long ResultRoom() => Jvm.As<JSegment>(room).address();

    public void SetResult(long value) => result = value;
}
