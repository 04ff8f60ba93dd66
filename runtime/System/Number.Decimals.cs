namespace Cil2Jvm.Overlay;

/// <summary>
/// For a fixed number of decimals the original always uses big integers, which it keeps in uninitialised stack memory.
/// Here each would be a new array, so the values that need only 128 bits do without them.
/// </summary>
[Patch(typeof(Number))]
static class FixedDecimalsPatch
{
    const int MaxDecimals = 18;

    public static void Dragon4<TNumber>(TNumber value, int cutoffNumber, bool isSignificantDigits, ref Number.NumberBuffer number)
        where TNumber : unmanaged, IBinaryFloatParseAndFormatInfo<TNumber>
    {
        ulong mantissa = Number.ExtractFractionAndBiasedExponent(value, out int exponent);
        long scaled = isSignificantDigits ? 0 : Scale((long)mantissa, -exponent, cutoffNumber);
        int count = 0;
        if (scaled > 0)
        {
            for (long rest = scaled; rest > 0; rest /= 10)
            {
                count++;
            }

            for (int position = count - 1; position >= 0; position--, scaled /= 10)
            {
                number.Digits[position] = (byte)('0' + scaled % 10);
            }

            number.Scale = count - cutoffNumber;
        }
        else
        {
            // Below a power of two, the gap to the next value is half as wide.
            bool isPowerOfTwo = mantissa == 1UL << TNumber.DenormalMantissaBits;
            uint highestBit = (uint)System.Numerics.BitOperations.Log2(mantissa);
            count = (int)Number.Dragon4(mantissa, exponent, highestBit, isPowerOfTwo, cutoffNumber, isSignificantDigits, number.Digits, out int power);
            number.Scale = power + 1;
        }

        number.Digits[number.DigitsCount = count] = 0;
    }

    /// <summary>mantissa × 10^decimals ÷ 2^shift, rounded to even; zero if that is below one or needs too many bits.</summary>
    static long Scale(long mantissa, int shift, int decimals)
    {
        if (shift is <= 0 or >= 64 || decimals is < 0 or > MaxDecimals)
        {
            return 0;
        }

        long power = 1;
        for (int done = 0; done < decimals; done++)
        {
            power *= 10;
        }

        long high = JMath.multiplyHigh(mantissa, power), low = mantissa * power;
        long whole = high << 64 - shift | low >>> shift, fraction = low << 64 - shift;
        bool roundsUp = fraction < 0 && (fraction != long.MinValue || (whole & 1) != 0);
        return high >> shift != 0 || whole >>> 62 != 0 || whole == 0 ? 0 : whole + (roundsUp ? 1 : 0);
    }
}
