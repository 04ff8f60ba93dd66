import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import kinds.Box;
import kinds.Digest;
import kinds.IFactory;
import kinds.IStore;
import kinds.Level;
import kinds.LoudVisitor;
import kinds.Numbers;
import kinds.Pair;
import kinds.Rows;
import kinds.Uses;
import kinds.Visitor;
import kinds.dotnet.TypeToken;

public class Main {
  static void show(Object... values) {
    System.out.println(Arrays.stream(values).map(String::valueOf).collect(Collectors.joining(" ")));
  }

  static class Squares implements IStore<Integer> {
    @Override
    public Integer getCurrent() {
      return 9;
    }

    @Override
    public Integer[] all() {
      return new Integer[] {1, 4, 9};
    }
  }

  static class Factory implements IFactory {
    @Override
    public <T> T make(Class<T> type, String text) {
      return type.cast(type == Integer.class ? Integer.valueOf(text) : text + "!");
    }
  }

  static class Polite extends Visitor {
    @Override
    public <T> String visit(Class<T> type, T item) {
      return super.visit(type, item) + " " + item;
    }
  }

  static void nested() {
    Box<List<Integer>> list = new Box<>(new TypeToken<List<Integer>>() {}.type(), List.of(1, 2));
    list.getValue().add(3);
    show(list, Uses.total(list), new Rows().getValue().get(0));
    int[] row = Uses.table().getValue().get("a");
    show(row[1], Uses.later().getValue().invoke(1).join(), Uses.tuple().getValue().getItem2());
    show(Uses.nameOf(new TypeToken<Map<String, Set<Level>>>() {}.type()));
    show(Uses.nameOf(new TypeToken<Box<Pair<Long, List<String>[]>>>() {}.type()));
    show(Uses.nameOf(int[][].class), new Box<>(String[].class, new String[] {"a"}).getValue()[0]);
  }

  static void arrays() {
    Integer[] numbers = Uses.fill(Integer.class, 7, 2);
    Level[] levels = new Box<>(Level.class, Level.High).twice();
    Main[] own = Uses.fill(Main.class, new Main(), 3);
    int[][] rows = Uses.fill(int[].class, new int[] {5}, 1);
    show(numbers[1], levels[1] == Level.High, own.length, rows[0][0]);
  }

  static void structs() {
    Pair<Integer, String> pair = new Pair<>(Integer.class, String.class, 1, "one");
    Uses.setKept(pair);
    pair.setFirst(2);
    Uses.getKept().setSecond("changed");
    show(
        pair,
        Uses.getKept(),
        pair.swap().getFirst(),
        pair.with(Double.class, 0.5),
        pair.plus(Uses.getKept()));
    show(
        String.join("+", pair),
        pair.equals(pair.swap().swap()),
        new Pair<>(Long.class, Level.class));
    show(
        Uses.count(pair),
        Uses.counted().getCount(),
        ((Pair<?, ?>) Uses.boxed()).getSecond(),
        Uses.name(pair));
    Digest digest = new Digest();
    digest.set(99, (byte) 7);
    show(Uses.bump(digest).get(99));
  }

  static void methods() {
    show(Uses.describe(new Squares()), new Squares().describe());
    IStore<Integer> numbers = new Numbers();
    show(numbers.describe(), numbers.all()[1], new Numbers().getCurrent());
    show(
        Uses.hidden().describe(),
        Uses.hidden().all()[0],
        Uses.hidden().map(Integer.class, String::length));
    show(Uses.make(new Factory()), Uses.parser().make(Long.class, "5") + 1);
    Visitor loud = new LoudVisitor();
    show(Uses.tour(new Polite()), loud.visit(Level.class, Level.Low));
  }

  public static void main(String[] args) {
    nested();
    arrays();
    structs();
    methods();
  }
}
