namespace Java;

partial class JNumber
{
    public extern double doubleValue();
    public extern float floatValue();
}

[JavaClass("java/lang/Byte")]
sealed class JByte
{
    public static extern JByte valueOf(sbyte value);
}

[JavaClass("java/lang/Short")]
sealed class JShort
{
    public static extern JShort valueOf(short value);
}

partial class JCharacter
{
    public static extern JCharacter valueOf(char value);
    public extern char charValue();
}

partial class JLong
{
    public static extern JLong valueOf(long value);
}

[JavaClass("java/lang/Float")]
sealed class JFloat
{
    public static extern JFloat valueOf(float value);
}

[JavaClass("java/lang/Double")]
sealed class JDouble
{
    public static extern JDouble valueOf(double value);
}

[JavaClass("java/math/BigInteger")]
sealed class JBigInteger
{
    public extern JBigInteger(JavaArray<sbyte> bigEndian);
    public extern JBigInteger(int sign, JavaArray<sbyte> magnitude);
    public static extern JBigInteger ONE { get; }
    public static extern JBigInteger valueOf(long value);
    public extern JBigInteger abs();
    public extern JBigInteger add(JBigInteger other);
    public extern int bitLength();
    public extern int compareTo(JBigInteger other);
    public extern int intValue();
    public extern JBigInteger mod(JBigInteger modulus);
    public extern JBigInteger modPow(JBigInteger exponent, JBigInteger modulus);
    public extern JBigInteger multiply(JBigInteger other);
    public extern JBigInteger negate();
    public extern JBigInteger shiftLeft(int count);
    public extern JBigInteger shiftRight(int count);
    public extern int signum();
    public extern JBigInteger subtract(JBigInteger other);
    public extern JavaArray<sbyte> toByteArray();
}

[JavaClass("java/math/BigDecimal")]
sealed class JBigDecimal
{
    public extern JBigDecimal(JBigInteger unscaled, int scale);
    public static extern JBigDecimal valueOf(long unscaled, int scale);
    public extern int precision();
    public extern int scale();
    public extern JBigDecimal setScale(int scale);
    public extern int signum();
    public extern JBigDecimal stripTrailingZeros();
    public extern JBigInteger unscaledValue();
}

[JavaClass("java/util/UUID")]
sealed class JUuid
{
    public extern JUuid(long high, long low);
    public extern long getLeastSignificantBits();
    public extern long getMostSignificantBits();
}

partial class JDuration
{
    public static extern JDuration ofSeconds(long seconds, long nanoseconds);
    public extern int getNano();
    public extern long getSeconds();
}

[JavaClass("java/time/LocalDate")]
sealed class JLocalDate
{
    public static extern JLocalDate ofEpochDay(long day);
    public extern long toEpochDay();
}

[JavaClass("java/time/LocalTime")]
sealed class JLocalTime
{
    public static extern JLocalTime ofNanoOfDay(long nanoseconds);
    public extern long toNanoOfDay();
}

[JavaClass("java/time/LocalDateTime")]
sealed class JLocalDateTime
{
    public static extern JLocalDateTime of(JLocalDate date, JLocalTime time);
    public extern JLocalDate toLocalDate();
    public extern JLocalTime toLocalTime();
}

[JavaClass("java/time/OffsetDateTime")]
sealed class JOffsetDateTime
{
    public static extern JOffsetDateTime of(JLocalDateTime local, JZoneOffset offset);
    public extern JZoneOffset getOffset();
    public extern JInstant toInstant();
    public extern JLocalDateTime toLocalDateTime();
}

partial class JZoneOffset
{
    public static extern JZoneOffset ofTotalSeconds(int seconds);
}
