using System.Collections.Generic;
using System.Runtime.InteropServices;
using static System.Runtime.InteropServices.PosixSignalRegistration;

namespace Cil2Jvm.Overlay;

/// <summary>The originals install native handlers. <c>Console.CancelKeyPress</c> is built on these.</summary>
[Patch(typeof(PosixSignalRegistration))]
static class PosixSignalRegistrationPatch
{
    /// <summary>In the order of <see cref="PosixSignal"/>, which counts down from -1.</summary>
    static readonly string[] Names = ["HUP", "INT", "QUIT", "TERM", "CHLD", "CONT", "WINCH", "TTIN", "TTOU", "TSTP"];
    static readonly Listener?[] Listeners = new Listener?[Names.Length];

    public static Dictionary<int, List<Token>> Initialize() => [];

    public static PosixSignalRegistration Register(PosixSignal signal, Action<PosixSignalContext> handler)
    {
        var token = new Token(signal, ~(int)signal, handler);
        lock (Listeners)
        {
            Listener listener = (uint)token.SigNo < Names.Length ? Listeners[token.SigNo] ??= new Listener(signal) : throw new PlatformNotSupportedException();
            listener.Tokens.Add(token);
        }

        return new PosixSignalRegistration(token);
    }

    public static void Unregister(PosixSignalRegistration self)
    {
        lock (Listeners)
        {
            if (self._token is { } token)
            {
                Listeners[token.SigNo]!.Tokens.Remove(token);
                self._token = null!;
            }
        }
    }

    sealed class Listener : JSignalHandler
    {
        public readonly List<Token> Tokens = [];

        readonly PosixSignal kind;
        readonly JSignalHandler? previous;

        /// <summary>The JVM keeps SIGQUIT for its thread dumps.</summary>
        public Listener(PosixSignal signal) =>
            (kind, previous) = (signal, signal == PosixSignal.SIGQUIT ? null : JSignal.handle(new JSignal(Names[~(int)signal]), this));

        public void handle(JSignal signal)
        {
            var context = new PosixSignalContext(kind);
            Token[] tokens;
            lock (Listeners)
            {
                tokens = Tokens.ToArray();
            }

            for (int index = tokens.Length - 1; index >= 0; index--)
            {
                tokens[index].Handler(context);
            }

            // Only for the signals that end a process does the JVM have a handler that can be called.
            if (!context.Cancel && kind >= PosixSignal.SIGTERM)
            {
                previous?.handle(signal);
            }
        }
    }
}
