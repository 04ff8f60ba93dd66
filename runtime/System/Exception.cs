using System.Collections;
using System.Reflection;

namespace Cil2Jvm.Overlay;

/// <summary>The CLR records a stack trace as an exception unwinds; the JVM records it when the exception is created.</summary>
[Patch(typeof(Exception))]
static class ExceptionPatch
{
    public static IDictionary CreateDataContainer(Exception self) => new ListDictionaryInternal();

    public static string? get_StackTrace(Exception self) => Jvm.As<ManagedThrowable>(self).WasThrown || self._stackTraceString != null
        ? self._remoteStackTraceString + (self._stackTraceString ?? GetStackTrace(self))
        : self._remoteStackTraceString;

    public static string GetStackTrace(Exception self)
    {
        var text = new JStringBuilder();
        JavaArray<JStackTraceElement> frames = Jvm.As<JThrowable>(self).getStackTrace();
        for (int index = 0; index < frames.Length; index++)
        {
            JStackTraceElement frame = frames[index];
            string method = frame.getMethodName();
            int suffix = Jvm.As<JString>(method).indexOf('$', 1);
            text.append(index == 0 ? "   at " : "\n   at ").append(frame.getClassName()).append('.').append(suffix < 0 ? method : method[..suffix]).append("()");
            if (frame.getFileName() is { } file && frame.getLineNumber() > 0)
            {
                text.append(" in ").append(file).append(":line ").append(frame.getLineNumber());
            }
        }

        return text.toString();
    }

    public static string? get_Source(Exception self) => self._source;

    public static MethodBase? get_TargetSite(Exception self) => null;

    public static void InternalPreserveStackTrace(Exception self) { }

    public static Exception.DispatchState CaptureDispatchState(Exception self) => default;

    public static void RestoreDispatchState(Exception self, in Exception.DispatchState state) { }

    public static void SetCurrentStackTrace(Exception self) => Jvm.As<ManagedThrowable>(self).WasThrown = true;

    public static bool CanSetRemoteStackTrace(Exception self) => self._remoteStackTraceString == null ? true : throw new InvalidOperationException();

    public static string GetMessageFromNativeResources(Exception.ExceptionMessageKind kind) => kind switch
    {
        Exception.ExceptionMessageKind.OutOfMemory => "Insufficient memory to continue the execution of the program.",
        Exception.ExceptionMessageKind.ThreadInterrupted => "Thread was interrupted from a waiting state.",
        _ => "Thread was being aborted.",
    };
}
