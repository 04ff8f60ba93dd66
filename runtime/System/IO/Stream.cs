using System.IO;

namespace Cil2Jvm.Overlay;

/// <summary>
/// The originals look in the method table to see whether an asynchronous call can skip <c>BeginRead</c> or
/// <c>BeginWrite</c>. Here it never does, so those queue behind an earlier operation instead of blocking.
/// </summary>
[Patch(typeof(Stream))]
static class StreamPatch
{
    public static bool HasOverriddenBeginEndRead(Stream self) => true;

    public static bool HasOverriddenBeginEndWrite(Stream self) => true;

    public static IAsyncResult BeginRead(
        Stream self, byte[] buffer, int offset, int count, AsyncCallback callback, object state) =>
        self.BeginReadInternal(buffer, offset, count, callback, state, serializeAsynchronously: true, apm: true);

    public static IAsyncResult BeginWrite(
        Stream self, byte[] buffer, int offset, int count, AsyncCallback callback, object state) =>
        self.BeginWriteInternal(buffer, offset, count, callback, state, serializeAsynchronously: true, apm: true);
}
