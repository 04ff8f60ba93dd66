using System.Reflection;
using System.Runtime.InteropServices;

namespace Cil2Jvm.Overlay;

/// <summary>The originals run marshalling stubs that the CLR generates. A struct whose native layout is its own needs none.</summary>
[Patch(typeof(Marshal))]
static unsafe class StructureMarshalPatch
{
    public static int SizeOfHelper(RuntimeType type, bool throwIfNotMarshalable) =>
        Jvm.As<Type>(type) == typeof(bool) ? sizeof(int) : Jvm.As<Type>(type) == typeof(char) ? sizeof(byte) : (int)Cells.SizeOf(Blittable(Jvm.As<Type>(type)));

    public static void StructureToPtr(object structure, nint address, bool deletesOld)
    {
        ArgumentNullException.ThrowIfNull((void*)address, "ptr");
        ArgumentNullException.ThrowIfNull(structure);
        SpanHelpers.Memmove(ref *(byte*)address, ref RuntimeHelpers.GetRawData(structure), (nuint)Cells.SizeOf(Blittable(structure.GetType())));
    }

    public static void PtrToStructureHelper(nint address, object structure, bool allowsValues) =>
        SpanHelpers.Memmove(ref RuntimeHelpers.GetRawData(structure), ref *(byte*)address, (nuint)Cells.SizeOf(Blittable(structure.GetType())));

    public static void DestroyStructure(nint address, Type type) => Blittable(type);

    static ClrType Blittable(Type type) => IsBlittable(type)
        ? Types.Behind(type)
        : throw new PlatformNotSupportedException($"On the JVM, only structs of numbers and pointers can be marshalled, and {type} is not one.");

    static bool IsBlittable(Type type) => type.IsPrimitive || type.IsEnum || type.IsPointer
        ? type != typeof(bool) && type != typeof(char)
        : type.IsValueType && !type.IsAutoLayout && Array.TrueForAll(
            type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic),
            field => (field.Attributes & FieldAttributes.HasFieldMarshal) == 0 && IsBlittable(field.FieldType));
}
