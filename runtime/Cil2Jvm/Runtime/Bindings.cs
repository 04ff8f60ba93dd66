namespace Cil2Jvm.Runtime;

/// <summary>What the calls of users' bindings to Java need.</summary>
static class Bindings
{
    /// <summary>
    /// What .NET code is to see of an exception from a bound member. The nearest mapped class decides.
    /// </summary>
    [MethodImpl(NoInlining)]
    public static JThrowable FromJavaMember(JThrowable thrown)
    {
        if ((object)thrown is Exception)
        {
            return thrown;
        }

        var inner = new JavaException(thrown);
        Jvm.As<JThrowable>(inner).setStackTrace(thrown.getStackTrace());
        for (JClass? level = Jvm.As<JObject>(thrown).getClass(); level != null; level = level.getSuperclass())
        {
            if (Jvm.MapException(level.getName(), thrown.getMessage(), inner) is { } mapped)
            {
                Jvm.As<JThrowable>(mapped).setStackTrace(thrown.getStackTrace());
                return Jvm.As<JThrowable>(mapped);
            }
        }

        Exports.Subclasses.NoteThrown(thrown);
        return thrown;
    }
}
