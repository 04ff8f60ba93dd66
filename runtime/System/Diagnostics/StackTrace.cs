using System.Diagnostics;
using System.Text;

namespace Cil2Jvm.Overlay;

/// <summary>The originals walk the CLR's stack. A frame here is Java's, which has a name and a line but no <c>MethodBase</c>.</summary>
[Patch(typeof(StackTrace))]
static class StackTracePatch
{
    public static void CaptureStackTrace(StackTrace self, int skipped, bool needsFiles, Exception? exception)
    {
        JavaArray<JStackTraceElement> frames = Jvm.As<JThrowable>(exception ?? new Exception()).getStackTrace();
        int first = Math.Min((exception == null ? CallerIndex(frames) : 0) + Math.Min(skipped, frames.Length), frames.Length);
        (self._stackFrames, self._numOfFrames, self._methodsToSkip) = (new StackFrame[frames.Length - first], frames.Length - first, 0);
        for (int index = first; index < frames.Length; index++)
        {
            self._stackFrames[index - first] = new JavaFrame(frames[index], needsFiles);
        }
    }

    public static void ToString(StackTrace self, StackTrace.TraceFormat format, StringBuilder text)
    {
        for (int index = 0; index < self.FrameCount; index++)
        {
            text.Append(index == 0 ? "   at " : "\n   at ").Append(self.GetFrame(index)!.ToString().TrimEnd());
        }

        text.Append(format == StackTrace.TraceFormat.TrailingNewLine ? "\n" : "");
    }

    /// <summary>The first frame outside the code that takes the trace.</summary>
    static int CallerIndex(JavaArray<JStackTraceElement> frames)
    {
        int index = 0;
        while (index < frames.Length && frames[index].getClassName() is var name
            && (name.EndsWith(".system.diagnostics.StackTrace", StringComparison.Ordinal) || name.EndsWith(".system.diagnostics.StackFrame", StringComparison.Ordinal)))
        {
            index++;
        }

        return index;
    }

    sealed class JavaFrame(JStackTraceElement frame, bool hasFile) : StackFrame(hasFile ? frame.getFileName() : null, hasFile ? Math.Max(frame.getLineNumber(), 0) : 0)
    {
        public override string ToString() => frame.getClassName() + "." + frame.getMethodName().TrimStart('$').Split('$')[0] + "()"
            + (GetFileLineNumber() > 0 ? " in " + GetFileName() + ":line " + GetFileLineNumber() : "") + "\n";
    }
}

[Patch(typeof(StackFrame))]
static class StackFramePatch
{
    public static void BuildStackFrame(StackFrame self, int skipped, bool needsFile)
    {
        if (needsFile && new StackTrace(skipped, true).GetFrame(0) is { } frame)
        {
            (self._fileName, self._lineNumber) = (frame.GetFileName()!, frame.GetFileLineNumber());
        }
    }
}
