using System.Collections.Generic;
using System.Reflection;

namespace Cil2Jvm.Runtime;

/// <summary>The members that one type shows: its own, then those that it inherits and does not override or hide.</summary>
sealed class MemberLists(TypeObject reflected)
{
    List<MethodObject>? methods;
    List<ConstructorObject>? constructors;
    List<FieldObject>? fields;
    List<PropertyObject>? properties;
    List<EventObject>? events;

    public List<MethodObject> Methods => methods ?? Once.Publish(ref methods, FindMethods());

    public List<ConstructorObject> Constructors => constructors ?? Once.Publish(ref constructors, FindConstructors());

    public List<FieldObject> Fields => fields ?? Once.Publish(ref fields, FindFields());

    public List<PropertyObject> Properties => properties ?? Once.Publish(ref properties, FindProperties());

    public List<EventObject> Events => events ?? Once.Publish(ref events, FindEvents());

    public static bool IsPrivate(int flags) => (MethodAttributes)flags is var all && (all & MethodAttributes.MemberAccessMask) == MethodAttributes.Private;

    public MethodBase Declared(int row) =>
        (MethodBase?)Methods.Find(method => method.Routine.Record.Row == row && method.Routine.Owner == reflected.Handle)
        ?? Constructors.Find(constructor => constructor.Routine.Record.Row == row)!;

    public FieldObject DeclaredField(int row) => Fields.Find(field => field.Record.Row == row)!;

    /// <summary>An accessor, unless it is private to a base class.</summary>
    public MethodObject? Accessor(ClrType owner, int row)
    {
        MethodRecord? record = row == RecordReader.None ? null : Metadata.MembersOf(owner).Method(row);
        return record == null || owner != reflected.Handle && IsPrivate(record.Flags)
            ? null
            : Methods.Find(method => method.Routine.Record.Row == row && method.Routine.Owner == owner) ?? new(new Routine(owner, record), reflected);
    }

    /// <summary>The type and its bases, apart from those that have no definition, such as arrays.</summary>
    List<ClrType> Levels()
    {
        var levels = new List<ClrType>();
        for (Type? level = reflected; level != null; level = level.BaseType)
        {
            if (Types.Behind(level) is { Definition: not null } handle)
            {
                levels.Add(handle);
            }
        }

        return levels;
    }

    List<MethodObject> FindMethods()
    {
        List<MethodObject> found = reflected.IsArray ? ArrayMethods.Of(reflected.Handle).ConvertAll(routine => new MethodObject(routine, reflected)) : [];
        var slots = new HashSet<int>();
        foreach (ClrType level in Levels())
        {
            foreach (MethodRecord record in Metadata.MembersOf(level).Methods)
            {
                bool isShown = record.Slot == RecordReader.None ? level == reflected.Handle || !IsPrivate(record.Flags) : slots.Add(record.Slot);
                if (isShown && !((MethodAttributes)record.Flags).HasFlag(MethodAttributes.RTSpecialName))
                {
                    found.Add(new MethodObject(new Routine(level, record), reflected));
                }
            }
        }

        return found;
    }

    List<ConstructorObject> FindConstructors() => reflected.Handle.Definition == null ? [] : Metadata.MembersOf(reflected.Handle).Methods
        .FindAll(record => ((MethodAttributes)record.Flags).HasFlag(MethodAttributes.RTSpecialName))
        .ConvertAll(record => new ConstructorObject(new Routine(reflected.Handle, record)));

    List<FieldObject> FindFields()
    {
        var found = new List<FieldObject>();
        foreach (ClrType level in Levels())
        {
            List<FieldRecord> shown = Metadata.MembersOf(level).Fields.FindAll(record => level == reflected.Handle || !IsPrivate(record.Flags));

            // The CLR lists instance fields, then static ones, then constants.
            foreach (FieldAttributes group in (ReadOnlySpan<FieldAttributes>)[0, FieldAttributes.Static, FieldAttributes.Static | FieldAttributes.Literal])
            {
                found.AddRange(shown
                    .FindAll(record => ((FieldAttributes)record.Flags & (FieldAttributes.Static | FieldAttributes.Literal)) == group)
                    .ConvertAll(record => new FieldObject(level, record, reflected)));
            }
        }

        return found;
    }

    List<PropertyObject> FindProperties()
    {
        var found = new List<PropertyObject>();
        foreach (ClrType level in Levels())
        {
            List<PropertyObject> own = TypeMetadata.Read(Metadata.MembersOf(level).Properties, reader => new PropertyObject(level, reader, reflected));
            found.AddRange(own.FindAll(property => property.Accessor != null && !found.Exists(derived => derived.Hides(property))));
        }

        return found;
    }

    List<EventObject> FindEvents()
    {
        var found = new List<EventObject>();
        foreach (ClrType level in Levels())
        {
            List<EventObject> own = TypeMetadata.Read(Metadata.MembersOf(level).Events, reader => new EventObject(level, reader, reflected));
            found.AddRange(own.FindAll(added => added.AddMethod != null && !found.Exists(derived => derived.Name == added.Name)));
        }

        return found;
    }
}
