using System.Collections.Generic;
using System.Reflection;

namespace Cil2Jvm.Runtime;

/// <summary><c>Get</c> and <c>Set</c>, which the runtime gives each array type and no metadata declares (ECMA-335 II.14.2).</summary>
static class ArrayMethods
{
    /// <summary>Stands where a thunk's number would.</summary>
    public const int Invoker = -2;

    public static List<Routine> Of(ClrType array)
    {
        var indices = new ClrType[array.Detail];
        for (int dimension = 0; dimension < indices.Length; dimension++)
        {
            indices[dimension] = Jvm.TypeOf<int>();
        }

        return
        [
            Declare(array, "Get", 1, [array.Element, .. indices]),
            Declare(array, "Set", 2, [Types.Behind(typeof(void)), .. indices, array.Element]),
        ];
    }

    public static object? Call(ClrType type, JavaArray<object?> frame)
    {
        var (array, indices) = ((Array)frame[0]!, new int[type.Detail]);
        for (int dimension = 0; dimension < indices.Length; dimension++)
        {
            indices[dimension] = Memory.LoadInt32(frame[dimension + 1], 0);
        }

        if (frame.Length == indices.Length + 1)
        {
            return Frames.FromBox(array.GetValue(indices), type.Element);
        }

        array.SetValue(Frames.ToBox(frame[frame.Length - 1], type.Element), indices);
        return null;
    }

    static Routine Declare(ClrType array, string name, int row, ClrType[] signature) =>
        new(array, new MethodRecord(name, (int)MethodAttributes.Public, row, Invoker, signature.Length - 1), signature);
}
