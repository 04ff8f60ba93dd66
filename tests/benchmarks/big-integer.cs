// Benchmark: multiplies, divides, exponentiates, prints and parses large integers, and runs a spigot for pi.
using System.Numerics;

static class Program
{
    static long DigitsOfPi(int count)
    {
        BigInteger numerator = 1, denominator = 1, rest = 0;
        long checksum = 0;
        for (int term = 1; count > 0; term++)
        {
            rest = (rest + 2 * numerator) * (2 * term + 1);
            denominator *= 2 * term + 1;
            numerator *= term;
            if (numerator <= rest && (3 * numerator + rest) / denominator is var digit && digit == (4 * numerator + rest) / denominator)
            {
                checksum = checksum * 7 + (int)digit;
                (rest, numerator) = (10 * (rest - denominator * digit), 10 * numerator);
                count--;
            }
        }

        return checksum;
    }

    static long Work()
    {
        BigInteger factorial = 1;
        for (int i = 2; i <= 2000; i++)
        {
            factorial *= i;
        }

        BigInteger modulus = BigInteger.Pow(2, 607) - 1, power = BigInteger.ModPow(3, modulus - 2, modulus);
        BigInteger parsed = BigInteger.Parse((factorial * factorial).ToString());
        return DigitsOfPi(300) + (long)(power % 1_000_003) + BigInteger.GreatestCommonDivisor(parsed + 1, factorial / 7 + power).GetBitLength();
    }

    static void Main() => Timing.Measure(Work);
}
