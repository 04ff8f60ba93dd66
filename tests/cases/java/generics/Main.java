import caching.Cache;
import caching.Counter;
import caching.Lengths;
import caching.Level;
import caching.Order;
import caching.Size;
import caching.Tools;
import caching.dotnet.Ref;
import java.math.BigDecimal;
import java.util.List;

public class Main {
  record Own(String name) {}

  static class Doubling extends Cache<String, Integer> {
    Doubling() {
      super(String.class, Integer.class, 1);
    }

    @Override
    protected Integer store(Integer value) {
      return super.store(value) * 2;
    }
  }

  public static void main(String[] args) {
    Cache<String, Integer> cache = new Cache<>(String.class, Integer.class, 4);
    System.out.println(
        (cache.getOrAdd("four", String::length) + 1)
            + " "
            + Tools.use(cache)
            + " "
            + cache.getLast()
            + " "
            + cache);
    Ref<Integer> found = new Ref<>();
    cache.tryGet("four", found);
    List<BigDecimal> mapped =
        cache.map(BigDecimal.class, value -> BigDecimal.valueOf(value * 15L, 1));
    System.out.println(
        found.get()
            + " "
            + String.join(",", cache.getKeys())
            + " "
            + mapped.get(1)
            + " "
            + Cache.describe(Long.class, Order.class));

    Cache<Level, Size> sizes = new Cache<>(Level.class, Size.class, 1);
    System.out.println(
        sizes.getOrAdd(Level.High, level -> new Size(level == Level.High ? 1 : 0, 2))
            + " "
            + sizes);
    Cache<Own, Own> own = new Cache<>(Own.class, Own.class, 1);
    System.out.println(
        own.getOrAdd(new Own("key"), key -> key).name()
            + " "
            + own.getOrAdd(new Own("key"), key -> null).name());
    System.out.println(
        Tools.made().getOrAdd(1, key -> "one" + key)
            + " "
            + Tools.use(new Lengths())
            + " "
            + Tools.use(new Doubling())
            + " "
            + Tools.later().getValue());
    System.out.println(
        Tools.create(Order.class)
            + " "
            + Tools.largest(Integer.class, 1, 9, 4)
            + " "
            + Tools.largest(String.class, "a", "b")
            + " "
            + Tools.read(Double.class, "2.25") * 2);
    System.out.println(
        Tools.third(Integer.class, new Counter(), 1)
            + " "
            + Tools.third(String.class, text -> text + text, "x")
            + " "
            + Tools.fromZero(value -> value + 7));
  }
}
