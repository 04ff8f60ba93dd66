extern alias ProcessLibrary;

using System.IO;
using System.Text;
using ProcessLibrary::Microsoft.Win32.SafeHandles;
using ProcessLibrary::System.Diagnostics;
using Native = ProcessLibrary::Interop;

namespace Cil2Jvm.Overlay;

/// <summary>
/// The originals fork, and reap children on SIGCHLD. Most facts about a process still come from <c>/proc</c>.
/// </summary>
[Patch("System.Diagnostics.Process, System.Diagnostics.Process")]
static class ProcessPatch
{
    public static bool StartCore(Process self, ProcessStartInfo start)
    {
        if (start.UseShellExecute
            && (start.RedirectStandardInput || start.RedirectStandardOutput || start.RedirectStandardError))
        {
            throw new InvalidOperationException(ProcessLibrary::System.SR.CantRedirectStreams);
        }

        JProcess child = string.IsNullOrEmpty(start.UserName)
            ? Launch(start)
            : throw new PlatformNotSupportedException("The JVM cannot start a process as another user.");
        int id = (int)child.pid();
        self._waitStateHolder = new ProcessWaitState.Holder(id, true, false);
        self.SetProcessId(id);
        self.SetProcessHandle(new SafeProcessHandle(id, self.GetSafeWaitHandle()));
        var reaper = new JThread(null, new Reaper(child, self.GetWaitState()), ".NET process reaper", 0);
        reaper.setDaemon(true);
        reaper.start();
        if (start.RedirectStandardInput)
        {
            self._standardInput = new StreamWriter(new ChildPipe(null, child.getOutputStream()),
                start.StandardInputEncoding ?? Encoding.Default) { AutoFlush = true };
        }

        self._standardOutput =
            start.RedirectStandardOutput ? Reader(child.getInputStream(), start.StandardOutputEncoding) : null!;
        self._standardError =
            start.RedirectStandardError ? Reader(child.getErrorStream(), start.StandardErrorEncoding) : null!;
        return true;
    }

    public static bool IsExecutable(string path) => File.Exists(path) && JFiles.isExecutable(HostPaths.Resolve(path));

    public static void KillTree(Process self, ref System.Collections.Generic.List<Exception>? failures)
    {
        if (!self.GetHasExited(false) && ProcessFunctionsPatch.Find(self.Id) is { } root)
        {
            JavaArray<object> descendants = root.descendants().toArray();
            root.destroyForcibly();
            for (int index = 0; index < descendants.Length; index++)
            {
                Jvm.As<JProcessHandle>(descendants[index]).destroyForcibly();
            }
        }
    }

    public static DateTime get_StartTimeCore(Process self) =>
        ProcessFunctionsPatch.Find(self.Id)?.info().startInstant().orElse(null) is JInstant start
        ? DateTime.UnixEpoch.AddSeconds(start.getEpochSecond()).AddTicks(start.getNano() / 100).ToLocalTime()
        : throw new InvalidOperationException(ProcessLibrary::System.SR.NoProcessInfo);

    static StreamReader Reader(JInputStream source, Encoding? encoding) =>
        new(new ChildPipe(source, null), encoding ?? Encoding.Default);

    static JProcess Launch(ProcessStartInfo start)
    {
        string directory =
            string.IsNullOrWhiteSpace(start.WorkingDirectory) ? HostPaths.CurrentDirectory : start.WorkingDirectory;
        string? program = start.UseShellExecute
            ? Process.ResolveExecutableForShellExecute(start.FileName, directory)
            : Process.ResolvePath(start.FileName);
        string[] arguments = program == null && start.UseShellExecute
            ? Process.ParseArgv(start, program = Process.GetPathToOpenFile(), true)
            : Process.ParseArgv(start, null!, false);
        Interop.Error error = Interop.Error.ENOENT;
        try
        {
            if (!string.IsNullOrEmpty(program))
            {
                arguments[0] = HostPaths.Resolve(program).ToString()!;
                return Builder(start, arguments).directory(new JFile(HostPaths.Resolve(directory).ToString()!))
                    .start();
            }
        }
        catch (JavaException failure)
        {
            error = SystemErrors.Classify(failure.Thrown);
        }

        int number = SystemErrors.NumberOf(error);
        throw Process.CreateExceptionForErrorStartingProcess(
            SystemErrors.TextOf(number), number, start.FileName, directory);
    }

    static JProcessBuilder Builder(ProcessStartInfo start, string[] arguments)
    {
        var command = new JavaArray<string>(arguments.Length);
        for (int index = 0; index < arguments.Length; index++)
        {
            command[index] = arguments[index];
        }

        var builder = new JProcessBuilder(command);
        builder.environment().clear();
        foreach (string variable in Process.CreateEnvp(start))
        {
            int separator = variable.IndexOf('=', 1);
            builder.environment().put(variable[..separator], variable[(separator + 1)..]);
        }

        return builder.redirectInput(Redirect(start.RedirectStandardInput))
            .redirectOutput(Redirect(start.RedirectStandardOutput))
            .redirectError(Redirect(start.RedirectStandardError));
    }

    static JRedirect Redirect(bool isPiped) => isPiped ? JRedirect.PIPE : JRedirect.INHERIT;

    [Untyped]
    sealed class Reaper(JProcess child, ProcessWaitState state) : JRunnable
    {
        public void run()
        {
            int status = child.waitFor();
            lock (state._gate)
            {
                state._exitCode = status;
                state.SetExited();
            }

            state.ReleaseRef();
        }
    }
}

[Patch("Interop+Sys, System.Diagnostics.Process")]
static class ProcessFunctionsPatch
{
    const int ClockTicksPerSecond = 100;

    public static Native.Error ConvertErrorPlatformToPal(int number) => (Native.Error)SystemErrors.ErrorOf(number);

    public static int ConvertErrorPalToPlatform(Native.Error error) => SystemErrors.NumberOf((Interop.Error)error);

    public static string StrError(int number) => SystemErrors.TextOf(number);

    public static string GetHostName() => Interop.Sys.GetHostName();

    public static int Access(string path, Native.Sys.AccessMode mode) =>
        Interop.Sys.Access(path, (Interop.Sys.AccessMode)mode);

    public static string? ReadLink(ReadOnlySpan<char> path) => Interop.Sys.ReadLink(path);

    public static long SysConf(Native.Sys.SysConfName name) =>
        name == Native.Sys.SysConfName._SC_CLK_TCK ? ClockTicksPerSecond : Environment.SystemPageSize;

    /// <summary>
    /// The class library sends no other signals than these two: none, to see if a process exists, and SIGKILL.
    /// </summary>
    public static int Kill(int id, Native.Sys.Signals signal) => Find(id) switch
    {
        null => SystemErrors.Fail(Interop.Error.ESRCH),
        _ when signal == 0 => 0,
        _ when id == Environment.ProcessId => Halt(),
        var found => found.destroyForcibly() || !found.isAlive() ? 0 : SystemErrors.Fail(Interop.Error.EPERM),
    };

    internal static JProcessHandle? Find(int id) => Jvm.As<JProcessHandle?>(JProcessHandle.of(id).orElse(null));

    static int Halt()
    {
        JRuntime.getRuntime().halt(128 + 9);
        return 0;
    }
}

/// <summary>One end of a pipe to a child. The library's own pipes are sockets.</summary>
sealed class ChildPipe(JInputStream? source, JOutputStream? destination) : Stream
{
    public override bool CanRead => source != null;

    public override bool CanWrite => destination != null;

    public override bool CanSeek => false;

    public override long Length => throw Unseekable();

    public override long Position { get => throw Unseekable(); set => throw Unseekable(); }

    public override long Seek(long offset, SeekOrigin origin) => throw Unseekable();

    public override void SetLength(long value) => throw Unseekable();

    public override void Flush() { }

    public override int Read(byte[] buffer, int offset, int count)
    {
        ValidateBufferArguments(buffer, offset, count);
        JInputStream open = source ?? throw new NotSupportedException(SR.NotSupported_UnreadableStream);
        return Translate(() => Math.Max(open.read(StandardStream.Bytes(buffer), offset, count), 0));
    }

    public override void Write(byte[] buffer, int offset, int count)
    {
        ValidateBufferArguments(buffer, offset, count);
        JOutputStream open = destination ?? throw new NotSupportedException(SR.NotSupported_UnwritableStream);
        Translate(() =>
        {
            open.write(StandardStream.Bytes(buffer), offset, count);
            open.flush();
            return count;
        });
    }

    protected override void Dispose(bool disposing) => Translate(() =>
    {
        source?.close();
        destination?.close();
        return 0;
    });

    static int Translate(Func<int> operation)
    {
        try
        {
            return operation();
        }
        catch (JIOException error)
        {
            throw new IOException(Jvm.As<JThrowable>(error).getMessage());
        }
    }

    static NotSupportedException Unseekable() => new(SR.NotSupported_UnseekableStream);
}
