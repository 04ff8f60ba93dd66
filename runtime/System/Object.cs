namespace Cil2Jvm.Overlay;

// The originals read the CLR's object header and method table.

[Patch(typeof(object))]
static class ObjectPatch
{
    public static object MemberwiseClone(object self) => self is Managed managed
        ? managed.Copy()
        : throw new PlatformNotSupportedException("An exception cannot be cloned on the JVM.");
}

[Patch(typeof(ValueType))]
static class ValueTypePatch
{
    public static bool Equals(ValueType self, object? other) => Jvm.As<Managed>(self).FieldsEqual(other);

    public static int GetHashCode(ValueType self) => Jvm.As<Managed>(self).FieldsHash();
}
