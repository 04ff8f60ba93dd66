namespace Cil2Jvm.Runtime;

/// <summary>
/// The first pass of the CLR's exception handling. While a thread is inside a region that has a filter, it keeps a
/// list of that clause and of the catch clauses within it, which is searched before any <c>finally</c> block runs.
/// </summary>
static class Filters
{
    /// <summary>Null until some thread enters a filter's region.</summary>
    static JThreadLocal? innermost;

    public static bool AreInUse() => innermost != null;

    /// <param name="type">Null for a clause that catches everything.</param>
    public static object? EnterCatch(ClrType? type) => Innermost is { } outer ? Innermost = new Frame(outer) { Caught = type } : null;

    public static object EnterFilter(int thunk, object environment)
    {
        if (innermost == null)
        {
            Start();
        }

        return Innermost = new Frame(Innermost) { Thunk = thunk, Environment = environment };
    }

    public static void Leave(object? frame)
    {
        if (frame != null)
        {
            Innermost = Jvm.As<Frame>(frame).Outer;
        }
    }

    /// <summary>Runs the filters that lie before the clause that will handle the exception.</summary>
    public static void Search(JThrowable thrown)
    {
        for (Frame? frame = AreInUse() ? Innermost : null; frame != null && !Accepts(frame, thrown);)
        {
            frame = frame.Outer;
        }
    }

    public static bool Accepts(object clause, JThrowable thrown)
    {
        Frame frame = Jvm.As<Frame>(clause);
        if (frame.Environment == null)
        {
            return frame.Caught == null || Casts.IsInstance(Exceptions.Catch(thrown), frame.Caught);
        }

        // Each finally block on the way searches again, but a filter runs once.
        for (Verdict? known = frame.Verdicts; known != null; known = known.Earlier)
        {
            if (known.Thrown == thrown)
            {
                return known.Accepts;
            }
        }

        return (frame.Verdicts = new Verdict(thrown, Run(frame, Exceptions.Catch(thrown)), frame.Verdicts)).Accepts;
    }

    static Frame? Innermost
    {
        get => Jvm.As<Frame?>(innermost!.get());
        set => innermost!.set(value);
    }

    /// <summary>An exception in a filter never leaves it, and counts as declining.</summary>
    static bool Run(Frame frame, Exception exception)
    {
        Frame? suspended = Innermost;
        Innermost = null;
        bool accepts;
        try
        {
            accepts = Tables.Invoke(frame.Thunk, frame.Environment, exception) != null;
        }
        catch (Exception)
        {
            accepts = false;
        }

        Innermost = suspended;
        return accepts;
    }

    [MethodImpl(Synchronized)]
    static void Start() => innermost ??= new JThreadLocal();

    [Untyped]
    sealed class Frame(Frame? outer)
    {
        public readonly Frame? Outer = outer;
        public ClrType? Caught;
        public int Thunk;
        public object? Environment;
        public Verdict? Verdicts;
    }

    [Untyped]
    sealed class Verdict(JThrowable thrown, bool accepts, Verdict? earlier)
    {
        public readonly JThrowable Thrown = thrown;
        public readonly bool Accepts = accepts;
        public readonly Verdict? Earlier = earlier;
    }
}
