// Environment variables, the console without a terminal, child processes, and the end of a program.
using System;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

static class Program
{
    static Process Shell(string script) => Process.Start(new ProcessStartInfo("sh", ["-c", script])
    {
        RedirectStandardInput = true,
        RedirectStandardOutput = true,
        RedirectStandardError = true,
        WorkingDirectory = "/",
        Environment = { ["CASE_OWN"] = "own" },
    });

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Surroundings()
    {
        Environment.SetEnvironmentVariable("CASE_SHARED", "shared");
        Environment.SetEnvironmentVariable("CASE_GONE", "gone");
        Environment.SetEnvironmentVariable("CASE_GONE", null);
        Console.WriteLine(Environment.ExpandEnvironmentVariables("%CASE_SHARED% %CASE_GONE% ") + Environment.GetEnvironmentVariables().Contains("PATH"));
        Console.WriteLine($"{Environment.GetCommandLineArgs().Length} {Directory.Exists(AppContext.BaseDirectory)} {File.Exists(Environment.ProcessPath)}");
        Console.WriteLine($"{Environment.MachineName != ""} {Environment.UserName != ""} {Environment.OSVersion.Platform} {RuntimeInformation.OSDescription != ""}");
        Console.WriteLine($"{Environment.GetFolderPath(Environment.SpecialFolder.UserProfile) != null} {RuntimeInformation.FrameworkDescription} {Environment.Version}");
        AppContext.SetSwitch("Case.Switch", true);
        Console.WriteLine($"{AppContext.TryGetSwitch("Case.Switch", out bool isOn) && isOn} {AppContext.GetData("none") == null}");
        Console.CancelKeyPress += (_, press) => press.Cancel = true;
        Console.OutputEncoding = Encoding.UTF8;
        Console.ForegroundColor = ConsoleColor.Red;
        Console.WriteLine($"caf\u00e9 {Console.ForegroundColor} {Console.BackgroundColor} {Console.IsOutputRedirected} {Console.ReadLine() == null}");
        Console.ResetColor();
        Console.WriteLine($"{new StackTrace().ToString().StartsWith("   at Program.Surroundings()")} {new StackTrace(1).GetFrames().Length > 0} {Environment.StackTrace.Contains("Program.Surroundings")}");
        using Process self = Process.GetCurrentProcess();
        Console.WriteLine($"{self.Id == Environment.ProcessId} {self.ProcessName != ""} {self.WorkingSet64 > 0} {self.TotalProcessorTime > TimeSpan.Zero} {self.HasExited}");
    }

    static async Task Children()
    {
        using Process echo = Shell("read line; echo $line $CASE_SHARED $CASE_OWN $PWD; echo oops >&2; exit 3");
        echo.StandardInput.WriteLine("input");
        Console.Write(await echo.StandardOutput.ReadToEndAsync() + echo.StandardError.ReadToEnd());
        await echo.WaitForExitAsync();
        Console.WriteLine($"exit: {echo.ExitCode} {echo.HasExited}");
        using Process lines = Shell("echo one; echo two");
        lines.OutputDataReceived += (_, line) => Console.WriteLine("line: " + (line.Data ?? "end"));
        lines.BeginOutputReadLine();
        lines.WaitForExit();
        using Process stuck = Shell("read line");
        Console.WriteLine($"waiting: {stuck.WaitForExit(10)}");
        stuck.Kill(entireProcessTree: true);
        stuck.WaitForExit();
        Console.WriteLine($"killed: {stuck.ExitCode}");
        try { Process.Start("no-such-program-here"); }
        catch (Win32Exception error) { Console.WriteLine($"missing: {error.NativeErrorCode} {error.Message.Split('.')[^1]}"); }
        var signalled = new TaskCompletionSource<PosixSignal>();
        using var registration = PosixSignalRegistration.Create(PosixSignal.SIGTERM, context => context.Cancel = signalled.TrySetResult(context.Signal));
        Shell("kill $PPID").WaitForExit();
        Console.WriteLine($"signal: {await signalled.Task}");
    }

    static int Main()
    {
        Surroundings();
        Children().Wait();
        AppDomain.CurrentDomain.ProcessExit += (_, _) => Console.WriteLine($"exiting with {Environment.ExitCode++}");
        new Thread(() => Thread.Sleep(-1)) { IsBackground = true }.Start();
        new Thread(() =>
        {
            Thread.Sleep(100);
            Console.WriteLine("a foreground thread outlives Main");
            Thread.CurrentThread.IsBackground = true;
            Thread.Sleep(-1);
        }).Start();
        return 4;
    }
}
