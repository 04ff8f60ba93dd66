using System.Numerics;

namespace Cil2Jvm.Overlay;

// The IL of these only calls itself: the CLR's compiler puts in whichever instruction the processor has. Their contract
// allows any close result, and any at all for a conversion that is out of range. These give the exact one.

[Patch(typeof(Math))]
static class MathEstimatesPatch
{
    public static double ReciprocalEstimate(double d) => 1 / d;

    public static double ReciprocalSqrtEstimate(double d) => 1 / Math.Sqrt(d);
}

[Patch(typeof(MathF))]
static class MathFEstimatesPatch
{
    public static float ReciprocalEstimate(float x) => 1 / x;

    public static float ReciprocalSqrtEstimate(float x) => 1 / MathF.Sqrt(x);
}

[Patch(typeof(double))]
static class DoubleEstimatesPatch
{
    public static double MultiplyAddEstimate(double left, double right, double addend) => JMath.fma(left, right, addend);

    public static TInteger ConvertToIntegerNative<TInteger>(double value) where TInteger : IBinaryInteger<TInteger> =>
        TInteger.CreateSaturating(value);
}

[Patch(typeof(float))]
static class SingleEstimatesPatch
{
    public static float MultiplyAddEstimate(float left, float right, float addend) => JMath.fma(left, right, addend);

    public static TInteger ConvertToIntegerNative<TInteger>(float value) where TInteger : IBinaryInteger<TInteger> =>
        TInteger.CreateSaturating(value);
}

[Patch(typeof(System.Threading.Thread))]
static class CollectorPollPatch
{
    public static void FastPollGC() { }
}
