namespace Cil2Jvm.Runtime;

/// <summary>The state of one chain of tail calls; the compiler's <c>link/tail_calls.rs</c> explains it.</summary>
[Untyped]
sealed class TailCalls
{
    public int ChainDepth;

    /// <summary>The number of the function that is still to be called, or zero.</summary>
    public int PendingCall;

    public JavaArray<long>? PendingNumbers;
    public JavaArray<object?>? PendingReferences;
}
