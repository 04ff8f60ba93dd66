namespace Cil2Jvm.Exports;

/// <summary>Java classes that extend converted ones, and the calls that .NET code makes to Java.</summary>
static class Subclasses
{
    /// <param name="className">The converted class whose constructor is running.</param>
    public static ClrType TypeOf(object self, ClrType declared, string className) =>
        Jvm.As<JObject>(self).getClass() is var actual && actual.getName() == className
            ? declared
            : Types.OfJavaClass(actual, declared);

    public static bool IsJava(object self) => Types.Of(self).Kind == TypeKind.Foreign;

    /// <param name="signature">A method's name, and the part of its descriptor that is in parentheses.</param>
    public static bool Overrides(object self, string signature) => IsJava(self) && Declares(self, signature);

    /// <summary>Keeps an exception that Java code threw from being taken for one of the JVM's faults.</summary>
    [MethodImpl(Synchronized)]
    public static void NoteThrown(JThrowable thrown)
    {
        if ((object)thrown is not Exception)
        {
            Exceptions.ThrownByJava ??= JCollections.synchronizedMap(Jvm.As<JMap>(new JWeakHashMap()));
            Exceptions.ThrownByJava.put(thrown, null);
        }
    }

    [MethodImpl(NoInlining)]
    static bool Declares(object self, string signature) =>
        Jvm.As<JConcurrentHashMap>(Declared.Instance.get(Jvm.As<JObject>(self).getClass())).get(signature) != null;

    /// <summary>The signatures that a Java class and its Java superclasses declare.</summary>
    [Untyped]
    sealed class Declared : JClassValue
    {
        public static readonly Declared Instance = new();

        public override object computeValue(JClass key)
        {
            var signatures = new JConcurrentHashMap();
            for (JClass? level = key; level != null && Tokens.TypeMethod(level) == null; level = level.getSuperclass())
            {
                JavaArray<JMethod> methods = level.getDeclaredMethods();
                for (int index = 0; index < methods.Length; index++)
                {
                    signatures.put(SignatureOf(methods[index]), "");
                }
            }

            return signatures;
        }

        static string SignatureOf(JMethod method)
        {
            JStringBuilder text = new JStringBuilder().append(method.getName()).append('(');
            JavaArray<JClass> parameters = method.getParameterTypes();
            for (int index = 0; index < parameters.Length; index++)
            {
                text.append(parameters[index].descriptorString());
            }

            return text.append(')').toString();
        }
    }
}
