using System.Reflection;

namespace Cil2Jvm.Runtime;

/// <summary>
/// The entry points of reflection. The compiler includes the metadata or the code behind each one only if it is
/// reached (<c>reach/reflection.rs</c>), so nothing may come to those records and thunks another way.
/// </summary>
static class Metadata
{
    public static TypeMetadata MembersOf(ClrType type) => type.Definition!.Metadata is not RecordReader.None and int record
        ? Jvm.As<TypeMetadata>(Tables.Objects[record] ??= new TypeMetadata(record))
        : throw Trimmed("The members of " + TypeNames.Display(type), PatternOf(type));

    public static RecordReader AttributesIn(string section) => new(section);

    public static RecordReader ConstraintsOf(GenericParameter parameter) => new(parameter.Constraints);

    public static RecordReader InterfaceMapOf(ClrType type) => new(MembersOf(type).InterfaceMaps);

    /// <summary>The name, the kind and the two records of each assembly.</summary>
    public static RecordReader Catalog()
    {
        RecordReader reader = Program();
        reader.Number();
        reader.Number();
        return reader;
    }

    /// <summary>Whether the first named assembly has an entry point, and its record.</summary>
    public static RecordReader Program()
    {
        var reader = new RecordReader(Tables.Record(0));
        reader.Optional();
        return reader;
    }

    public static RecordReader TypeNamesOf(int record) => new(Tables.Record(record));

    public static RecordReader Closures() => new(Tables.Record(new RecordReader(Tables.Record(0)).Optional()));

    /// <summary>Precedes each call of a method that the program chose. Attributes need only the few that they name.</summary>
    public static void RequireMethod(Routine routine)
    {
        if (routine.Record.Invoker == RecordReader.None)
        {
            string name = PatternOf(routine.Owner) + "." + routine.Record.Name;
            throw Trimmed("The method " + name, name);
        }
    }

    /// <summary>The same for a field.</summary>
    public static void RequireField(FieldObject field)
    {
        if (field.Record.Invoker == RecordReader.None)
        {
            string name = PatternOf(Types.Behind(field.DeclaringType)) + "." + field.Name;
            throw Trimmed("The field " + name, name);
        }
    }

    public static ClrType MakeType(ClrType definition, JavaArray<ClrType> arguments) => Types.Make(TypeKind.Named, definition.Detail, arguments);

    public static Routine MakeMethod(Routine definition, JavaArray<ClrType> arguments) => new(definition.Owner, definition.Record, arguments);

    public static Delegate NewLateDelegate(ClrType type, object? target, ILateTarget method)
    {
        int allocator = MembersOf(type).LateAllocator;
        Delegate created = allocator == RecordReader.None
            ? throw Trimmed("The code that creates a " + TypeNames.Display(type), PatternOf(type))
            : Jvm.As<Delegate>(Tables.Invoke(allocator, type, null));
        (created._target, created._methodBase) = (target!, method);
        JVarHandle.releaseFence();
        return created;
    }

    public static object NewUninitialized(ClrType type) => type.IsValueType ? Boxes.NewBox(type.Boxed) : Types.Blank(type);

    /// <summary>What every delegate that was bound at run time calls.</summary>
    public static object? CallLate(Delegate self, JavaArray<object?> frame) => Jvm.As<ILateTarget>(self._methodBase).Call(self._target, frame);

    /// <summary><c>ldtoken</c>. The invoker is named only so that the compiler keeps it.</summary>
    /// <param name="context">The arguments of a generic method, after its type's.</param>
    public static object MethodOf(ClrType owner, int row, int invoker, ClrType? context)
    {
        MethodBase found = TypeObject.Of(owner).Members.Declared(row);
        return context == null ? found : ((MethodObject)found).Instantiate(Generics.After(context.Arguments, owner.Arguments.Length));
    }

    public static object FieldOf(ClrType owner, int row, int invoker) => TypeObject.Of(owner).Members.DeclaredField(row);

    public static Assembly AssemblyOf(ClrType module) => AssemblyObject.Get(module.Definition!.Assembly);

    public static Type? FindType(ClrType module, string typeName, bool throwOnError, bool ignoreCase) =>
        TypeNameResolver.GetType(typeName, AssemblyOf(module), throwOnError, ignoreCase);

    /// <summary>One of the core library's helper classes, over arguments that it has already tested.</summary>
    public static ClrType Instantiate(ClrType definition, Type first, Type? second)
    {
        var arguments = new JavaArray<ClrType>(second == null ? 1 : 2) { [0] = Types.Behind(first) };
        arguments[arguments.Length - 1] = Types.Behind(second ?? first);
        return Types.Make(TypeKind.Named, definition.Detail, arguments);
    }

    public static Exception NoDynamicCode() => new PlatformNotSupportedException(SR.PlatformNotSupported_ReflectionEmit);

    /// <param name="pattern">What the option <c>keep</c> needs to be given.</param>
    public static Exception Trimmed(string what, string pattern) => new PlatformNotSupportedException(
        what + " did not survive trimming, since only reflection leads there. Convert with the option keep = \""
        + pattern + "\"; see docs/compatibility.md.");

    /// <summary>The type's name as <c>keep</c> spells it: without generic arguments.</summary>
    public static string PatternOf(ClrType type) => TypeNames.Display(type).Split('[')[0];
}
