using System.Collections.Generic;

namespace Cil2Jvm.Overlay;

/// <summary>The originals use <c>FieldInfo.GetValue</c>, so reading one attribute would keep every field of every type.</summary>
[Patch(typeof(Attribute))]
static class AttributePatch
{
    public static bool Equals(Attribute self, object? obj) => obj != null && self.GetType() == obj.GetType()
        && Fields(self).TrueForAll(field => Attribute.AreFieldValuesEqual(field.Load(self)!, field.Load(obj)!));

    /// <summary>An array's hash does not follow its contents, as equality does here.</summary>
    public static int GetHashCode(Attribute self) =>
        (Fields(self).ConvertAll(field => field.Load(self)).Find(value => value is not (null or Array)) ?? self.GetType()).GetHashCode();

    static List<FieldObject> Fields(Attribute attribute)
    {
        var fields = new List<FieldObject>();
        for (ClrType level = Types.Of(attribute); level != Jvm.TypeOf<Attribute>(); level = level.Base!)
        {
            fields.AddRange(TypeObject.Of(level).Members.Fields.FindAll(field => !field.IsStatic && field.DeclaringType == field.ReflectedType));
        }

        return fields;
    }
}
