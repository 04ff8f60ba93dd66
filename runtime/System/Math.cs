using System.Numerics;

namespace Cil2Jvm.Overlay;

/// <summary>The originals are the C library's. Like those, Java's are within an ulp or two, but need not give the same bits.</summary>
[Patch(typeof(Math))]
static unsafe class MathPatch
{
    const double Ln2 = 0.6931471805599453;

    /// <summary>Above this, x * x + 1 is x * x.</summary>
    const double Huge = 1 << 28;

    public static double Acos(double x) => JMath.acos(x);
    public static double Asin(double x) => JMath.asin(x);
    public static double Atan(double x) => JMath.atan(x);
    public static double Atan2(double y, double x) => JMath.atan2(y, x);
    public static double Cbrt(double x) => JMath.cbrt(x);
    public static double Ceiling(double x) => JMath.ceil(x);
    public static double Cos(double x) => JMath.cos(x);
    public static double Cosh(double x) => JMath.cosh(x);
    public static double Exp(double x) => JMath.exp(x);
    public static double Floor(double x) => JMath.floor(x);
    public static double FusedMultiplyAdd(double x, double y, double z) => JMath.fma(x, y, z);
    public static double Log(double x) => JMath.log(x);
    public static double Log10(double x) => JMath.log10(x);
    public static double Round(double x) => JMath.rint(x);
    public static double Sin(double x) => JMath.sin(x);
    public static double Sinh(double x) => JMath.sinh(x);
    public static double Sqrt(double x) => JMath.sqrt(x);
    public static double Tan(double x) => JMath.tan(x);
    public static double Tanh(double x) => JMath.tanh(x);

    // C gives 1 for these, and Java NaN.
    public static double Pow(double x, double y) => x == 1 || x == -1 && double.IsInfinity(y) ? 1 : JMath.pow(x, y);

    public static double Log2(double x)
    {
        if (!(x > 0) || double.IsInfinity(x))
        {
            return JMath.log(x);
        }

        int exponent = Math.ILogB(x);
        double fraction = JMath.scalb(x, -exponent);
        return fraction > 1.5 ? exponent + 1 + JMath.log(fraction / 2) / Ln2 : exponent + JMath.log(fraction) / Ln2;
    }

    public static double Acosh(double x) => x > Huge ? JMath.log(x) + Ln2 : x >= 1 ? JMath.log1p(x - 1 + JMath.sqrt((x - 1) * (x + 1))) : double.NaN;

    public static double Asinh(double x)
    {
        double size = Math.Abs(x);
        return Math.CopySign(size > Huge ? JMath.log(size) + Ln2 : JMath.log1p(size + size * size / (1 + JMath.sqrt(1 + size * size))), x);
    }

    public static double Atanh(double x) => Math.CopySign(0.5 * JMath.log1p(2 * Math.Abs(x) / (1 - Math.Abs(x))), x);

    public static double ModF(double x, double* whole)
    {
        *whole = x < 0 ? JMath.ceil(x) : JMath.floor(x);
        return Math.CopySign(double.IsInfinity(x) ? 0 : x - *whole, x);
    }

    public static void SinCos(double x, double* sin, double* cos)
    {
        *sin = JMath.sin(x);
        *cos = JMath.cos(x);
    }

    public static double Abs(double value) => BitConverter.Int64BitsToDouble(BitConverter.DoubleToInt64Bits(value) & long.MaxValue);

    public static float Abs(float value) => BitConverter.Int32BitsToSingle(BitConverter.SingleToInt32Bits(value) & int.MaxValue);

    [MethodImpl(AggressiveInlining)]
    public static ulong BigMul(ulong left, ulong right, out ulong low)
    {
        low = left * right;
        return Arithmetic.MultiplyHigh(left, right);
    }
}

[Patch(typeof(MathF))]
static unsafe class MathFPatch
{
    public static float Acos(float x) => (float)Math.Acos(x);
    public static float Acosh(float x) => (float)Math.Acosh(x);
    public static float Asin(float x) => (float)Math.Asin(x);
    public static float Asinh(float x) => (float)Math.Asinh(x);
    public static float Atan(float x) => (float)Math.Atan(x);
    public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
    public static float Atanh(float x) => (float)Math.Atanh(x);
    public static float Cbrt(float x) => (float)Math.Cbrt(x);
    public static float Ceiling(float x) => (float)Math.Ceiling((double)x);
    public static float Cos(float x) => (float)Math.Cos(x);
    public static float Cosh(float x) => (float)Math.Cosh(x);
    public static float Exp(float x) => (float)Math.Exp(x);
    public static float Floor(float x) => (float)Math.Floor((double)x);
    public static float FusedMultiplyAdd(float x, float y, float z) => JMath.fma(x, y, z);
    public static float Log(float x) => (float)Math.Log(x);
    public static float Log10(float x) => (float)Math.Log10(x);
    public static float Log2(float x) => (float)Math.Log2(x);
    public static float Pow(float x, float y) => (float)Math.Pow(x, y);
    public static float Sin(float x) => (float)Math.Sin(x);
    public static float Sinh(float x) => (float)Math.Sinh(x);
    public static float Sqrt(float x) => (float)Math.Sqrt(x);
    public static float Tan(float x) => (float)Math.Tan(x);
    public static float Tanh(float x) => (float)Math.Tanh(x);

    public static float ModF(float x, float* whole)
    {
        double wide;
        float fraction = (float)MathPatch.ModF(x, &wide);
        *whole = (float)wide;
        return fraction;
    }

    public static void SinCos(float x, float* sin, float* cos)
    {
        *sin = Sin(x);
        *cos = Cos(x);
    }
}

/// <summary>Without hardware intrinsics the originals use tables; HotSpot makes single instructions of Java's.</summary>
[Patch(typeof(BitOperations))]
static class BitOperationsPatch
{
    public static int LeadingZeroCount(uint value) => JInteger.numberOfLeadingZeros((int)value);
    public static int LeadingZeroCount(ulong value) => JLong.numberOfLeadingZeros((long)value);
    public static int Log2(uint value) => 31 ^ LeadingZeroCount(value | 1);
    public static int Log2(ulong value) => 63 ^ LeadingZeroCount(value | 1);
    public static int PopCount(uint value) => JInteger.bitCount((int)value);
    public static int PopCount(ulong value) => JLong.bitCount((long)value);
    public static int TrailingZeroCount(uint value) => JInteger.numberOfTrailingZeros((int)value);
    public static int TrailingZeroCount(ulong value) => JLong.numberOfTrailingZeros((long)value);
}
