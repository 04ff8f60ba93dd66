import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import values.Echo;
import values.Item;
import values.dotnet.system.DateTime;
import values.dotnet.system.DateTimeKind;
import values.dotnet.system.OverflowException;

public class Main {
  static void check(boolean isSame) {
    System.out.println(Echo.getSeen() + (isSame ? " same" : " changed"));
  }

  static <T> void echo(T value, UnaryOperator<T> echo) {
    check(echo.apply(value).equals(value));
  }

  static void refuse(String reason, Runnable call) {
    try {
      call.run();
    } catch (OverflowException expected) {
      System.out.println(reason);
    }
  }

  public static void main(String[] args) {
    for (String text : List.of("1.50", "-79228162514264337593543950335", "1E-28", "1E+3")) {
      check(Echo.of(new BigDecimal(text)).compareTo(new BigDecimal(text)) == 0);
    }
    UUID id = UUID.fromString("f0112233-c455-e677-8899-aabbccddeeff");
    echo(id, Echo::of);
    echo(Duration.ofMillis(-1500), Echo::of);
    echo(LocalDate.of(1969, 7, 20), Echo::of);
    echo(LocalTime.parse("23:59:01.005"), Echo::of);
    echo(OffsetDateTime.parse("2024-02-29T01:02:03-03:30"), Echo::of);
    DateTime utc = Echo.of(DateTime.of(Instant.ofEpochSecond(86401)));
    check(utc.getKind() == DateTimeKind.Utc && utc.toInstant().getEpochSecond() == 86401);
    LocalDateTime local = LocalDateTime.of(2020, 1, 2, 3, 4);
    check(Echo.of(DateTime.of(local)).addDays(1).toLocalDateTime().equals(local.plusDays(1)));
    echo(BigInteger.valueOf(7).pow(40).negate(), Echo::of);
    refuse("too large", () -> Echo.of(BigDecimal.TEN.pow(39)));
    refuse("too precise", () -> Echo.of(new BigDecimal("1E-29")));
    refuse("too precise", () -> Echo.of(Duration.ofNanos(1)));
    System.out.println(
        Echo.next(1) + " " + Echo.next(null) + " " + Echo.wrap((short) 65000, (byte) 200));
    for (Object value : new Object[] {1, 2L, 2.5, true, "s", BigDecimal.ONE, id, null}) {
      System.out.println(Echo.typeOf(value));
    }
    double sum = (Integer) Echo.box(0) + (Long) Echo.box(1) + (Double) Echo.box(2);
    System.out.println(
        sum
            + " "
            + (Character) Echo.box(3)
            + " "
            + (BigDecimal) Echo.box(4)
            + " "
            + (String) Echo.box(5));
    byte[] bytes = {1};
    System.out.println(Echo.keep(bytes) == bytes ? "shared" : "copied");
    String[] texts = {"a", "b"};
    Item[] items = {new Item("x"), new Item("y")};
    short[] numbers = {-1, 2};
    Echo.reverse(texts, items, numbers);
    System.out.println(
        texts[0]
            + " "
            + items[0]
            + " "
            + numbers[1]
            + " "
            + Echo.triangle()[1][1]
            + " "
            + Echo.prices()[1]);
  }
}
