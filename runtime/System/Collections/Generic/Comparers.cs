using System.Collections.Generic;

namespace Cil2Jvm.Overlay;

// The originals choose the default comparers by reflection. Written in terms of T, the choice folds, and the compiler
// sees which comparer to instantiate. `int` and `DayOfWeek` stand for the arguments that follow them.

[Patch(typeof(EqualityComparer<>))]
static class EqualityComparerPatch<T>
{
    [Target(".cctor")]
    public static void Initialize() => Jvm.SetStatic<EqualityComparer<T>>("<Default>k__BackingField", Create());

    static object? Create()
    {
        if (typeof(T) == typeof(string))
        {
            return new StringEqualityComparer();
        }

        if (typeof(T).IsAssignableTo(typeof(IEquatable<T>)))
        {
            return RuntimeTypeHandle.CreateInstanceForAnotherGenericParameter((RuntimeType)typeof(GenericEqualityComparer<int>), (RuntimeType)typeof(T));
        }

        if (Nullable.GetUnderlyingType(typeof(T)) != null)
        {
            return RuntimeTypeHandle.CreateInstanceForAnotherGenericParameter((RuntimeType)typeof(NullableEqualityComparer<int>), (RuntimeType)Nullable.GetUnderlyingType(typeof(T))!);
        }

        return typeof(T).IsEnum ? RuntimeTypeHandle.CreateInstanceForAnotherGenericParameter((RuntimeType)typeof(EnumEqualityComparer<DayOfWeek>), (RuntimeType)typeof(T)) : new ObjectEqualityComparer<T>();
    }
}

[Patch(typeof(Comparer<>))]
static class ComparerPatch<T>
{
    [Target(".cctor")]
    public static void Initialize() => Jvm.SetStatic<Comparer<T>>("<Default>k__BackingField", Create());

    static object? Create()
    {
        if (typeof(T).IsAssignableTo(typeof(IComparable<T>)))
        {
            return RuntimeTypeHandle.CreateInstanceForAnotherGenericParameter((RuntimeType)typeof(GenericComparer<int>), (RuntimeType)typeof(T));
        }

        if (Nullable.GetUnderlyingType(typeof(T)) != null)
        {
            return RuntimeTypeHandle.CreateInstanceForAnotherGenericParameter((RuntimeType)typeof(NullableComparer<int>), (RuntimeType)Nullable.GetUnderlyingType(typeof(T))!);
        }

        return typeof(T).IsEnum ? RuntimeTypeHandle.CreateInstanceForAnotherGenericParameter((RuntimeType)typeof(EnumComparer<DayOfWeek>), (RuntimeType)typeof(T)) : new ObjectComparer<T>();
    }
}
