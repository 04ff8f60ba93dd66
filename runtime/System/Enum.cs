using System.Numerics;
using System.Reflection;

namespace Cil2Jvm.Overlay;

/// <summary>The originals ask the CLR's metadata for names and values.</summary>
[Patch(typeof(Enum))]
static class EnumPatch
{
    public static CorElementType InternalGetCorElementType(RuntimeType type) => (CorElementType)Types.Behind(type).Primitive;

    public static CorElementType InternalGetCorElementType(Enum self) => (CorElementType)Types.Of(self).Primitive;

    public static RuntimeType InternalGetUnderlyingType(RuntimeType type) => Jvm.As<RuntimeType>(InternalGetCorElementType(type) switch
    {
        CorElementType.ELEMENT_TYPE_BOOLEAN => typeof(bool),
        CorElementType.ELEMENT_TYPE_CHAR => typeof(char),
        CorElementType.ELEMENT_TYPE_I1 => typeof(sbyte),
        CorElementType.ELEMENT_TYPE_U1 => typeof(byte),
        CorElementType.ELEMENT_TYPE_I2 => typeof(short),
        CorElementType.ELEMENT_TYPE_U2 => typeof(ushort),
        CorElementType.ELEMENT_TYPE_I4 => typeof(int),
        CorElementType.ELEMENT_TYPE_U4 => typeof(uint),
        CorElementType.ELEMENT_TYPE_I8 => typeof(long),
        CorElementType.ELEMENT_TYPE_U8 => typeof(ulong),
        CorElementType.ELEMENT_TYPE_R4 => typeof(float),
        CorElementType.ELEMENT_TYPE_R8 => typeof(double),
        CorElementType.ELEMENT_TYPE_I => typeof(nint),
        _ => typeof(nuint),
    });

    public static object InternalBoxEnum(RuntimeTypeHandle type, long value)
    {
        ClrType handle = Types.Behind(type.m_type);
        object box = Boxes.NewBox(handle);
        Memory.Write(box, 0, handle.Shape.Size, value);
        return box;
    }

    public static Enum.EnumInfo<TStorage> GetEnumInfo<TStorage>(RuntimeType enumType, bool getNames) where TStorage : struct, INumber<TStorage>
    {
        TypeObject type = Jvm.As<TypeObject>(enumType);
        if (type.EnumInfo is not Enum.EnumInfo<TStorage> info)
        {
            var values = new TStorage[Count(type.Handle)];
            type.EnumInfo = info = new(type.Handle.Has(Traits.FlagsEnum), values, Read(type.Handle, values, Unsafe.SizeOf<TStorage>()));
        }

        return info;
    }

    // A boxed enum can be of any underlying type, and the originals have a copy of their code for each. Sign-extended
    // to 64 bits, all values behave alike.

    public static string ToString(Enum self) => Format(self, 'G');

    public static string ToString(Enum self, string? format) => Format(self, Letter(format));

    [Target("System.ISpanFormattable.TryFormat")]
    public static bool TryFormat(Enum self, Span<char> destination, out int charsWritten, ReadOnlySpan<char> format, IFormatProvider? provider)
    {
        string text = Format(self, Letter(format));
        charsWritten = text.TryCopyTo(destination) ? text.Length : 0;
        return charsWritten == text.Length;
    }

    static char Letter(ReadOnlySpan<char> format) => format.Length switch
    {
        0 => 'G',
        1 => (char)(format[0] & ~0x20),
        _ => throw Enum.CreateInvalidFormatSpecifierException(),
    };

    static string Format(Enum self, char letter)
    {
        ClrType type = Types.Of(self);
        var kind = (CorElementType)type.Primitive;
        bool isSigned = kind is CorElementType.ELEMENT_TYPE_I1 or CorElementType.ELEMENT_TYPE_I2 or CorElementType.ELEMENT_TYPE_I4
            or CorElementType.ELEMENT_TYPE_I8 or CorElementType.ELEMENT_TYPE_I;
        int spare = 64 - 8 * type.Shape.Size;
        ulong bits = (ulong)Memory.Read(self, 0, type.Shape.Size) << spare >> spare, value = isSigned ? (ulong)((long)bits << spare >> spare) : bits;
        string? name = letter switch
        {
            'G' when !type.Has(Traits.FlagsEnum) => Enum.GetName(Wide(type), value),
            'G' or 'F' => Enum.FormatFlagNames(Wide(type), value),
            'D' => null,
            'X' => Number.Int64ToHexStr((long)bits, (char)('A' - 10), 2 * type.Shape.Size),
            _ => throw Enum.CreateInvalidFormatSpecifierException(),
        };
        return name ?? (isSigned ? ((long)value).ToString() : value.ToString());
    }

    static Enum.EnumInfo<ulong> Wide(ClrType type)
    {
        if (type.EnumNames == null)
        {
            var values = new ulong[Count(type)];
            type.EnumNames = new Enum.EnumInfo<ulong>(type.Has(Traits.FlagsEnum), values, Read(type, values, sizeof(ulong)));
        }

        return Jvm.As<Enum.EnumInfo<ulong>>(type.EnumNames);
    }

    static int Count(ClrType type) => new RecordReader(type.Definition!.Members).Number();

    /// <summary>Fills in the values, and returns the names.</summary>
    static string[] Read(ClrType type, Array values, int size)
    {
        var reader = new RecordReader(type.Definition!.Members);
        var names = new string[reader.Number()];
        for (int index = 0; index < names.Length; index++)
        {
            names[index] = reader.Text();
            Memory.Write(JvmArray.Of(values).Data, (long)index * size, size, (long)reader.Number() << 32 | (uint)reader.Number());
        }

        return names;
    }
}

/// <summary>The compiler has sorted the values, which spares each underlying type its own copy of the sorting code.</summary>
[Patch(typeof(Enum.EnumInfo<>))]
static class EnumInfoPatch<TStorage> where TStorage : struct, INumber<TStorage>
{
    [Target(".ctor")]
    public static void Construct(Enum.EnumInfo<TStorage> self, bool hasFlagsAttribute, TStorage[] values, string[] names)
    {
        (self.HasFlagsAttribute, self.Values, self.Names) = (hasFlagsAttribute, values, names);
        self.ValuesAreSequentialFromZero = Enum.AreSequentialFromZero(values);
        JVarHandle.releaseFence();
    }
}
