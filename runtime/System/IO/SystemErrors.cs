using System.Runtime.InteropServices;
using static Interop.Error;

namespace Cil2Jvm.Overlay;

/// <summary>
/// Turns Java's exceptions back into Linux's error numbers, from which the class library makes its own exceptions and
/// messages. The JDK keeps only the C library's text of most errors.
/// </summary>
static class SystemErrors
{
    static readonly (int Number, Interop.Error Error, string Text)[] Known =
    [
        (0, SUCCESS, "Success"),
        (1, EPERM, "Operation not permitted"),
        (2, ENOENT, "No such file or directory"),
        (3, ESRCH, "No such process"),
        (4, EINTR, "Interrupted system call"),
        (5, EIO, "Input/output error"),
        (6, ENXIO, "No such device or address"),
        (7, E2BIG, "Argument list too long"),
        (8, ENOEXEC, "Exec format error"),
        (9, EBADF, "Bad file descriptor"),
        (11, EAGAIN, "Resource temporarily unavailable"),
        (12, ENOMEM, "Cannot allocate memory"),
        (13, EACCES, "Permission denied"),
        (16, EBUSY, "Device or resource busy"),
        (17, EEXIST, "File exists"),
        (18, EXDEV, "Invalid cross-device link"),
        (20, ENOTDIR, "Not a directory"),
        (21, EISDIR, "Is a directory"),
        (22, EINVAL, "Invalid argument"),
        (24, EMFILE, "Too many open files"),
        (26, ETXTBSY, "Text file busy"),
        (27, EFBIG, "File too large"),
        (28, ENOSPC, "No space left on device"),
        (29, ESPIPE, "Illegal seek"),
        (30, EROFS, "Read-only file system"),
        (31, EMLINK, "Too many links"),
        (32, EPIPE, "Broken pipe"),
        (36, ENAMETOOLONG, "File name too long"),
        (39, ENOTEMPTY, "Directory not empty"),
        (40, ELOOP, "Too many levels of symbolic links"),
        (88, ENOTSOCK, "Socket operation on non-socket"),
        (89, EDESTADDRREQ, "Destination address required"),
        (90, EMSGSIZE, "Message too long"),
        (92, ENOPROTOOPT, "Protocol not available"),
        (93, EPROTONOSUPPORT, "Protocol not supported"),
        (95, ENOTSUP, "Operation not supported"),
        (97, EAFNOSUPPORT, "Address family not supported by protocol"),
        (98, EADDRINUSE, "Address already in use"),
        (99, EADDRNOTAVAIL, "Cannot assign requested address"),
        (100, ENETDOWN, "Network is down"),
        (101, ENETUNREACH, "Network is unreachable"),
        (103, ECONNABORTED, "Software caused connection abort"),
        (104, ECONNRESET, "Connection reset by peer"),
        (105, ENOBUFS, "No buffer space available"),
        (106, EISCONN, "Transport endpoint is already connected"),
        (107, ENOTCONN, "Transport endpoint is not connected"),
        (108, ESHUTDOWN, "Cannot send after transport endpoint shutdown"),
        (110, ETIMEDOUT, "Connection timed out"),
        (111, ECONNREFUSED, "Connection refused"),
        (113, EHOSTUNREACH, "No route to host"),
        (114, EALREADY, "Operation already in progress"),
        (115, EINPROGRESS, "Operation now in progress"),
        (122, EDQUOT, "Disk quota exceeded"),
        (125, ECANCELED, "Operation canceled"),
        (-0x20001, EHOSTNOTFOUND, "Name or service not known"),
    ];

    /// <summary>Records the error, and returns what a failed system call does.</summary>
    public static int Fail(Interop.Error error)
    {
        Marshal.SetLastPInvokeError(NumberOf(error));
        return -1;
    }

    public static int Fail(JavaException failure) => Fail(Classify(failure.Thrown));

    public static int NumberOf(Interop.Error error) =>
        IndexOf(known => known.Error == error) is >= 0 and int index ? Known[index].Number : -1;

    public static Interop.Error ErrorOf(int number) =>
        IndexOf(known => known.Number == number) is >= 0 and int index ? Known[index].Error : EIO;

    public static string TextOf(int number) =>
        IndexOf(known => known.Number == number) is >= 0 and int index ? Known[index].Text : "Unknown error " + number;

    public static Interop.Error Classify(JThrowable thrown) => Jvm.As<JObject>(thrown).getClass().getName() switch
    {
        "java.nio.file.NoSuchFileException" => ENOENT,
        "java.nio.file.AccessDeniedException" => EACCES,
        "java.nio.file.FileAlreadyExistsException" => EEXIST,
        "java.nio.file.DirectoryNotEmptyException" => ENOTEMPTY,
        "java.nio.file.NotDirectoryException" => ENOTDIR,
        "java.nio.file.AtomicMoveNotSupportedException" => EXDEV,
        "java.nio.file.NotLinkException" or "java.nio.file.InvalidPathException" => EINVAL,
        "java.lang.IllegalArgumentException" => EINVAL,
        "java.nio.channels.NonReadableChannelException" or "java.nio.channels.NonWritableChannelException" => EBADF,
        "java.nio.channels.OverlappingFileLockException" => EAGAIN,
        "java.nio.channels.NotYetConnectedException" => ENOTCONN,
        "java.nio.channels.AlreadyConnectedException" => EISCONN,
        "java.nio.channels.ConnectionPendingException" => EALREADY,
        "java.nio.channels.AlreadyBoundException" or "java.nio.channels.NotYetBoundException" => EINVAL,
        "java.nio.channels.UnsupportedAddressTypeException" => EAFNOSUPPORT,
        "java.net.PortUnreachableException" => ECONNREFUSED,
        "java.net.SocketException" when thrown.getMessage() == "Connection reset" => ECONNRESET,
        "java.lang.UnsupportedOperationException" => ENOTSUP,
        _ => Classify(thrown.getMessage() ?? ""),
    };

    /// <summary>The message starts with paths, which could say anything.</summary>
    static Interop.Error Classify(string message)
    {
        string reason = message[(message.LastIndexOf(':') + 1)..];
        return IndexOf(known => reason.Contains(known.Text)) is > 0 and int index ? Known[index].Error : EIO;
    }

    static int IndexOf(Predicate<(int Number, Interop.Error Error, string Text)> matches) =>
        Array.FindIndex(Known, matches);
}

[Patch(typeof(Interop.Sys))]
static class ErrorFunctionsPatch
{
    public static Interop.Error ConvertErrorPlatformToPal(int number) => SystemErrors.ErrorOf(number);

    public static int ConvertErrorPalToPlatform(Interop.Error error) => SystemErrors.NumberOf(error);

    public static string StrError(int number) => SystemErrors.TextOf(number);
}
