using System.Buffers.Binary;

namespace Cil2Jvm.Overlay;

/// <summary>The originals shift and mask; HotSpot makes single instructions of Java's.</summary>
[Patch(typeof(BinaryPrimitives))]
static class BinaryPrimitivesPatch
{
    public static uint ReverseEndianness(uint value) => (uint)JInteger.reverseBytes((int)value);

    public static ulong ReverseEndianness(ulong value) => (ulong)JLong.reverseBytes((long)value);
}
