extern alias Numerics;

using BigInteger = Numerics::System.Numerics.BigInteger;

namespace Cil2Jvm.Exports;

/// <summary>
/// The conversions between the framework's types and the JDK's, which the compiler's <c>export/mappings.rs</c> lists. A
/// null reference never gets here. A value that does not fit throws.
/// </summary>
static partial class Crossings
{
    const int DaysTo1970 = 719_162;
    const int DaysTo10000 = 3_652_059;
    const int MaxScale = 28;
    const int MaxDigits = 29;
    const int NanosecondsPerTick = 100;

    public static decimal NewDecimal(int low, int middle, int high, bool isNegative, byte scale) =>
        new(low, middle, high, isNegative, scale);

    public static object DecimalToJava(decimal value)
    {
        if (value.High == 0 && (long)value.Low64 is >= 0 and long small)
        {
            return JBigDecimal.valueOf(decimal.IsNegative(value) ? -small : small, value.Scale);
        }

        JBigInteger magnitude = JBigInteger.valueOf(value.High).shiftLeft(32).add(JBigInteger.valueOf(value.Mid))
            .shiftLeft(32).add(JBigInteger.valueOf(value.Low));
        return new JBigDecimal(decimal.IsNegative(value) ? magnitude.negate() : magnitude, value.Scale);
    }

    public static decimal DecimalFromJava(JBigDecimal value)
    {
        JBigDecimal exact = Fits(value) ? value : value.stripTrailingZeros();
        if (exact.scale() is < 0 and > -MaxDigits)
        {
            exact = exact.setScale(0);
        }

        JBigInteger magnitude = Fits(exact) ? exact.unscaledValue().abs() : throw DoesNotFit(value, "decimal");
        return new(magnitude.intValue(), magnitude.shiftRight(32).intValue(), magnitude.shiftRight(64).intValue(),
            exact.signum() < 0, (byte)exact.scale());
    }

    public static object BigIntegerToJava(BigInteger value) =>
        new JBigInteger(Jvm.As<JavaArray<sbyte>>(JvmArray.Of(value.ToByteArray(isBigEndian: true)).Data));

    public static BigInteger BigIntegerFromJava(JBigInteger value) => new(Wrap(value.toByteArray()), isBigEndian: true);

    public static object GuidToJava(Guid value)
    {
        long low = (long)value._d << 56 | (long)value._e << 48 | (long)value._f << 40 | (long)value._g << 32
            | (long)value._h << 24 | (long)value._i << 16 | (long)value._j << 8 | value._k;
        return new JUuid((long)value._a << 32 | (long)(ushort)value._b << 16 | (ushort)value._c, low);
    }

    public static Guid GuidFromJava(JUuid value)
    {
        long high = value.getMostSignificantBits(), low = value.getLeastSignificantBits();
        return new((int)(high >> 32), (short)(high >> 16), (short)high, (byte)(low >> 56), (byte)(low >> 48),
            (byte)(low >> 40), (byte)(low >> 32), (byte)(low >> 24), (byte)(low >> 16),
            (byte)(low >> 8), (byte)low);
    }

    public static object TimeSpanToJava(TimeSpan value) =>
        JDuration.ofSeconds(value.Ticks / TimeSpan.TicksPerSecond,
            value.Ticks % TimeSpan.TicksPerSecond * NanosecondsPerTick);

    public static TimeSpan TimeSpanFromJava(JDuration value)
    {
        // Java's fraction is never negative, so the most negative span would overflow on the way.
        long carry = value.getSeconds() < 0 ? 1 : 0;
        long fraction = Ticks(value.getNano(), value, "TimeSpan") - carry * TimeSpan.TicksPerSecond;
        return new(checked((value.getSeconds() + carry) * TimeSpan.TicksPerSecond + fraction));
    }

    public static object DateOnlyToJava(DateOnly value) => JLocalDate.ofEpochDay(value.DayNumber - DaysTo1970);

    public static DateOnly DateOnlyFromJava(JLocalDate value) =>
        value.toEpochDay() + DaysTo1970 is >= 0 and < DaysTo10000 and long day
            ? DateOnly.FromDayNumber((int)day)
            : throw DoesNotFit(value, "date");

    public static object TimeOnlyToJava(TimeOnly value) => JLocalTime.ofNanoOfDay(value.Ticks * NanosecondsPerTick);

    public static TimeOnly TimeOnlyFromJava(JLocalTime value) => new(Ticks(value.toNanoOfDay(), value, "time"));

    public static object DateTimeOffsetToJava(DateTimeOffset value) =>
        JOffsetDateTime.of(DateTimeAdditions.ToLocalDateTime(value.DateTime),
            JZoneOffset.ofTotalSeconds(value.TotalOffsetMinutes * 60));

    public static DateTimeOffset DateTimeOffsetFromJava(JOffsetDateTime value) =>
        new(DateTimeAdditions.Of(value.toLocalDateTime()),
            new TimeSpan(value.getOffset().getTotalSeconds() * TimeSpan.TicksPerSecond));

    /// <summary>A .NET array that shares Java's.</summary>
    public static byte[] Wrap(JavaArray<sbyte> bytes) =>
        Jvm.As<byte[]>(Arrays.NewVector(Jvm.TypeOf<byte[]>(), bytes.Length, bytes));

    public static long Ticks(long nanoseconds, object value, string type) =>
        nanoseconds % NanosecondsPerTick == 0 ? nanoseconds / NanosecondsPerTick : throw DoesNotFit(value, type);

    static bool Fits(JBigDecimal value) =>
        value.scale() is >= 0 and <= MaxScale && value.unscaledValue().abs().bitLength() <= 96;

    static OverflowException DoesNotFit(object value, string type) =>
        new("The value " + value + " does not fit a .NET " + type + " exactly.");
}

/// <summary>What Java sees in <see cref="DateTime"/> besides its own members.</summary>
static class DateTimeAdditions
{
    public static DateTime Of(JLocalDateTime local) =>
        new(Crossings.DateOnlyFromJava(local.toLocalDate()), Crossings.TimeOnlyFromJava(local.toLocalTime()));

    public static DateTime Of(JInstant instant) =>
        DateTimeOffset.FromUnixTimeSeconds(instant.getEpochSecond()).UtcDateTime
            .AddTicks(Crossings.Ticks(instant.getNano(), instant, "DateTime"));

    public static JLocalDateTime ToLocalDateTime(DateTime self) => JLocalDateTime.of(
        Jvm.As<JLocalDate>(Crossings.DateOnlyToJava(DateOnly.FromDateTime(self))),
        Jvm.As<JLocalTime>(Crossings.TimeOnlyToJava(TimeOnly.FromDateTime(self))));

    public static JInstant ToInstant(DateTime self) =>
        JOffsetDateTime.of(ToLocalDateTime(self.ToUniversalTime()), JZoneOffset.ofTotalSeconds(0)).toInstant();
}
