using System.IO;

namespace Cil2Jvm.Overlay;

// The originals ask the CLR for the text of a failure that it reports itself. Here only user code makes these.

[Patch(typeof(TypeLoadException))]
static class TypeLoadExceptionPatch
{
    public static void SetMessageField(TypeLoadException self) => self._message ??= SR.Arg_TypeLoadException;
}

[Patch(typeof(FileLoadException))]
static class FileLoadExceptionPatch
{
    public static string FormatFileLoadExceptionMessage(string? fileName, int hResult) => "Could not load file or assembly '" + fileName + "'.";
}
