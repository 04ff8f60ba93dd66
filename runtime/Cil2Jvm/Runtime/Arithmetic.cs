namespace Cil2Jvm.Runtime;

/// <summary>Checked and unsigned arithmetic. Nothing here may use an instruction that is compiled to a call of itself.</summary>
static class Arithmetic
{
    const double TwoTo63 = 9223372036854775808.0;

    public static int AddInt32(int left, int right) => Int32Of((long)left + right);

    public static int SubtractInt32(int left, int right) => Int32Of((long)left - right);

    public static int MultiplyInt32(int left, int right) => Int32Of((long)left * right);

    public static uint AddUInt32(uint left, uint right) => left + right >= left ? left + right : throw Overflow();

    public static uint SubtractUInt32(uint left, uint right) => left >= right ? left - right : throw Overflow();

    public static uint MultiplyUInt32(uint left, uint right) => (ulong)left * right >> 32 == 0 ? left * right : throw Overflow();

    public static long AddInt64(long left, long right) => ((left ^ left + right) & (right ^ left + right)) >= 0 ? left + right : throw Overflow();

    public static long SubtractInt64(long left, long right) => ((left ^ right) & (left ^ left - right)) >= 0 ? left - right : throw Overflow();

    public static long MultiplyInt64(long left, long right) => JMath.multiplyHigh(left, right) == left * right >> 63 ? left * right : throw Overflow();

    public static ulong AddUInt64(ulong left, ulong right) => left + right >= left ? left + right : throw Overflow();

    public static ulong SubtractUInt64(ulong left, ulong right) => left >= right ? left - right : throw Overflow();

    public static ulong MultiplyUInt64(ulong left, ulong right) => MultiplyHigh(left, right) == 0 ? left * right : throw Overflow();

    public static ulong MultiplyHigh(ulong left, ulong right) =>
        (ulong)(JMath.multiplyHigh((long)left, (long)right) + ((long)left >> 63 & (long)right) + ((long)right >> 63 & (long)left));

    public static int DivideInt32(int left, int right) => right == -1 && left == int.MinValue ? throw Overflow() : Jvm.Divide(left, right);

    public static long DivideInt64(long left, long right) => right == -1 && left == long.MinValue ? throw Overflow() : Jvm.Divide(left, right);

    public static int RemainderInt32(int left, int right) => right == -1 && left == int.MinValue ? throw Overflow() : Jvm.Remainder(left, right);

    public static long RemainderInt64(long left, long right) => right == -1 && left == long.MinValue ? throw Overflow() : Jvm.Remainder(left, right);

    public static long DivideUInt64(long left, long right) => (left | right) >= 0 ? Jvm.Divide(left, right) : JLong.divideUnsigned(left, right);

    public static long RemainderUInt64(long left, long right) => (left | right) >= 0 ? Jvm.Remainder(left, right) : JLong.remainderUnsigned(left, right);

    public static void CheckRange(long value, long least, long greatest)
    {
        if (value < least || value > greatest)
        {
            throw Overflow();
        }
    }

    /// <summary>Whether the value, without its fraction, is at least <paramref name="least"/> and below <paramref name="limit"/>.</summary>
    public static void CheckReal(double value, double least, double limit)
    {
        if (!(JMath.ceil(value) >= least && value < limit))
        {
            throw Overflow();
        }
    }

    public static void CheckFinite(double value)
    {
        if (!double.IsFinite(value))
        {
            throw Overflow();
        }
    }

    public static int DoubleToUInt32(double value) => value >= 4294967295.0 ? -1 : value > 0 ? (int)(long)value : 0;

    public static long DoubleToUInt64(double value) => value >= TwoTo63 ? (long)(value - TwoTo63) + long.MinValue : value > 0 ? (long)value : 0;

    // The lowest bit stays, so that the halved value rounds as the whole one would.
    public static double UInt64ToDouble(long value) => value >= 0 ? value : (double)(value >>> 1 | value & 1) * 2;

    public static float UInt64ToSingle(long value) => value >= 0 ? value : (float)(value >>> 1 | value & 1) * 2;

    static int Int32Of(long value) => value == (int)value ? (int)value : throw Overflow();

    static OverflowException Overflow() => new();
}
