extern alias Pipes;

using System.Runtime.InteropServices;
using Pipes::Microsoft.Win32.SafeHandles;
using Pipes::System.IO.Pipes;
using Native = Pipes::Interop;

namespace Cil2Jvm.Overlay;

/// <summary>
/// A named pipe is a Unix domain socket. These are the system calls that it makes beside the socket's.
/// </summary>
[Patch("Interop+Sys, System.IO.Pipes")]
static class PipeFunctionsPatch
{
    public static Native.Error ConvertErrorPlatformToPal(int number) => (Native.Error)SystemErrors.ErrorOf(number);

    public static int ConvertErrorPalToPlatform(Native.Error error) => SystemErrors.NumberOf((Interop.Error)error);

    public static string StrError(int number) => SystemErrors.TextOf(number);

    public static string GetHostName() => Interop.Sys.GetHostName();

    public static uint GetEUid() => Interop.Sys.GetEUid();

    public static int Unlink(string path) => Interop.Sys.Unlink(path);

    public static int Close(nint descriptor) => SocketFunctionsPatch.Close(descriptor);

    /// <summary>Java knows the peer only by name, so any other user has one number.</summary>
    public static int GetPeerID(SafeHandle socket, out uint user)
    {
        string? name = PeerName(socket);
        user = name == JSystem.getProperty("user.name") ? GetEUid() : uint.MaxValue;
        return name == null ? -1 : 0;
    }

    internal static string? PeerName(SafeHandle handle)
    {
        string? name = null;
        var error = (Interop.Error)SocketFunctionsPatch.Do(handle, socket =>
            name = ((JPeerPrincipal)socket.Network.getOption(JExtendedSocketOptions.SO_PEERCRED)).user().getName());
        SystemErrors.Fail(error);
        return name;
    }
}

[Patch("Interop+Sys+Fcntl, System.IO.Pipes")]
static class PipeControlPatch
{
    [Target(".cctor")]
    public static void Initialize() { }

    // The originals are for anonymous pipes.
    public static int GetPipeSz(SafePipeHandle pipe) => SystemErrors.Fail(Interop.Error.ENOTSUP);

    public static int SetPipeSz(SafePipeHandle pipe, int size) => SystemErrors.Fail(Interop.Error.ENOTSUP);

    /// <summary>It keeps a descriptor from child processes, which inherit none here.</summary>
    public static int SetFD(SafeHandle handle, int flags) => 0;
}

[Patch("System.IO.Pipes.NamedPipeServerStream, System.IO.Pipes")]
static class NamedPipeServerPatch
{
    public static string GetImpersonationUserName(NamedPipeServerStream self)
    {
        self.CheckWriteOperations();
        return PipeFunctionsPatch.PeerName(self.InternalHandle!.PipeSocketHandle!)
            ?? throw PipeStream.CreateExceptionForLastError(null!);
    }
}
