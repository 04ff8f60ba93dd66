import acme.rows.Cache;
import acme.rows.Calls;
import acme.rows.Days;
import acme.rows.Money;
import acme.rows.Order;
import acme.rows.Shape;
import acme.rows.dotnet.Ref;
import acme.rows.dotnet.TypeToken;
import acme.rows.dotnet.system.Action1;
import acme.rows.dotnet.system.DateTime;
import acme.rows.dotnet.system.FormatException;
import acme.rows.dotnet.system.OverflowException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** One method, and one line of output, for each row of the mapping from C# to Java. */
public class Main {
  static void row(String name, Object... values) {
    System.out.println(
        name + ": " + Arrays.stream(values).map(String::valueOf).collect(Collectors.joining(" ")));
  }

  static void namespaces() {
    row("namespace", Order.class.getPackageName());
  }

  static void frameworkTypes() {
    try {
      Order.parseAll("x");
    } catch (FormatException error) {
      row("framework type", error.getMessage());
    }
  }

  static void methodsAndFields() {
    Order order = new Order(2);
    order.total += Order.MAX_SIZE;
    row("method, field, constant", Order.parseAll("1,2"), order.total, order.first, Days.Monday);
  }

  static void properties() {
    Order order = new Order();
    order.setName("tea");
    row("property", order.getName(), order.isOpen(), order.hasItems(), order.isClosed());
  }

  static void indexers() {
    Order order = new Order();
    order.set("tea", 3);
    row("indexer", order.get("tea"));
  }

  static void events() {
    Order order = new Order();
    List<String> seen = new ArrayList<>();
    Action1<String> handler = seen::add;
    order.addChanged(handler);
    order.rename("first");
    order.removeChanged(handler);
    order.rename("second");
    row("event", String.join(",", seen));
  }

  static void operators() {
    row("operator", new Money(7).plus(new Money(5)).minus(new Money(2)).times(3).div(4).cents);
  }

  static void optionalParameters() {
    row(
        "optional, params",
        Calls.pad("a"),
        Calls.pad("a", 2),
        Calls.pad("a", 3, '-'),
        Calls.sum(1, 2));
  }

  static void holders() {
    Ref<Integer> whole = new Ref<>(7);
    Ref<Integer> half = new Ref<>();
    Calls.split(whole, half);
    row("ref, out", whole.get(), half.get());
  }

  static void delegates() {
    row("delegate", Calls.apply(String::length, score -> "score " + score, System.out::println));
  }

  static void overriding() {
    Shape triangle =
        new Shape() {
          @Override
          public int getSides() {
            return 3;
          }

          @Override
          public String describe() {
            return super.describe() + "!";
          }
        };
    row("interface, abstract, virtual", Calls.meet(name -> "hello " + name, triangle));
  }

  static void generics() {
    Cache<String, Integer> flat = new Cache<>(String.class, Integer.class, 1);
    Cache<Long, List<Integer>> nested =
        new Cache<>(Long.class, new TypeToken<List<Integer>>() {}.type(), 1);
    flat.set("a", 1);
    nested.set(2L, List.of(flat.get("a") + 1));
    String name = Calls.read(Order.class, "read").getName();
    row("generic", flat.getTypes(), nested.getTypes(), nested.get(2L).get(0), name);
  }

  static void enums() {
    row(
        "enum",
        Calls.add(Days.Monday, 16),
        Calls.add(Days.None, 64),
        Calls.add(Days.None, 2) == Days.Tuesday);
  }

  static void structs() {
    Order order = new Order();
    Money price = new Money(5);
    order.setPrice(price);
    price.cents = 6;
    order.getPrice().cents = 7;
    row("struct", order.getPrice().cents);
  }

  static void primitives() {
    Integer nothing = Calls.nothing();
    row(
        "primitive, object, T?",
        Calls.kinds("a", 1L, 2, null),
        (Double) Calls.box(1.5),
        nothing == null);
  }

  static void arrays() {
    byte[] bytes = {1};
    int[] numbers = {1, 2};
    String[] words = {"a", "b"};
    Order[] orders = {new Order(1), new Order(2)};
    Calls.reverse(numbers, words, orders);
    row("array", Calls.same(bytes) == bytes, numbers[0], words[0], orders[0]);
  }

  static void values() {
    row(
        "value",
        Calls.half(new BigDecimal("2.50")),
        Calls.parse(UUID.fromString("10000000-0000-0000-0000-0000000000a1")),
        Calls.square(BigInteger.ONE.shiftLeft(70)),
        Calls.between(LocalTime.of(1, 0), LocalTime.of(2, 30)).toMinutes(),
        Calls.next(LocalDate.of(2024, 2, 28)),
        Calls.later(OffsetDateTime.parse("2024-01-01T23:00+02:00"), Duration.ofHours(2)));
  }

  static void dateTimes() {
    DateTime next = Calls.tomorrow(DateTime.of(Instant.parse("2024-01-01T10:00:00Z")));
    row("DateTime", next.getKind(), next.toInstant(), next.toLocalDateTime());
  }

  static void collections() {
    List<Integer> live = new ArrayList<>();
    List<Integer> copied = new ArrayList<>();
    Map<String, Integer> map = new HashMap<>();
    Set<String> set = new HashSet<>();
    Calls.grow(live, copied, map, set);
    Order order = new Order();
    order.getNotes().add("note");
    Iterable<Integer> lengths = Calls.lengths(order.getNotes());
    row(
        "collection",
        live.get(0),
        copied.get(0),
        map.get("three"),
        set.contains("four"),
        lengths.iterator().next(),
        Calls.isNotesOf(order, order.getNotes()));
  }

  static void tasks() {
    CompletableFuture<Integer> twice = Calls.twiceAsync(CompletableFuture.supplyAsync(() -> 21));
    row("task", twice.join());
  }

  static void streams() throws IOException {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    Calls.copy(new ByteArrayInputStream(new byte[] {4, 5}), output);
    row("stream", output.size(), Calls.open().asInputStream().readAllBytes().length);
  }

  static void closingAndComparing() {
    Order order = new Order(5);
    try (order) {
      row("IComparable", Collections.min(List.of(order, new Order(3))));
    }
    row("IDisposable", order.isClosed());
  }

  static void exceptions() {
    try {
      Calls.fail();
    } catch (RuntimeException error) {
      row("exception", error.getMessage(), error.getCause().getMessage());
    }
  }

  static void valuesThatDoNotFit() {
    try {
      Calls.half(new BigDecimal("1".repeat(40)));
    } catch (OverflowException error) {
      row("too large", "throws");
    }
  }

  public static void main(String[] args) throws IOException {
    namespaces();
    frameworkTypes();
    methodsAndFields();
    properties();
    indexers();
    events();
    operators();
    optionalParameters();
    holders();
    delegates();
    overriding();
    generics();
    enums();
    structs();
    primitives();
    arrays();
    values();
    dateTimes();
    collections();
    tasks();
    streams();
    closingAndComparing();
    exceptions();
    valuesThatDoNotFit();
  }
}
