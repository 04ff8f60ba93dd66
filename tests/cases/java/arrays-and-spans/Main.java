import grids.Grid;
import grids.Source;
import grids.Suit;
import grids.dotnet.system.Action;
import grids.dotnet.system.ArgumentException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

public class Main {
  static void show(Object... values) {
    System.out.println(Arrays.stream(values).map(String::valueOf).collect(Collectors.joining(" ")));
  }

  static class Ones extends Source {
    @Override
    public int read(byte[] buffer, String name) {
      buffer[0] = 1;
      return buffer.length + name.length();
    }

    @Override
    public String title() {
      return super.title() + "s";
    }
  }

  static void rectangles() {
    int[][] turned = Grid.transpose(new int[][] {{1, 2, 3}, {4, 5, 6}});
    show(turned.length, turned[2][0], Grid.transpose(new int[0][]).length);
    String[][] cells = new String[2][1];
    BigDecimal[][][] prices = {{{BigDecimal.ONE, BigDecimal.TEN}}};
    Grid.mark(cells, prices);
    show(cells[1][0], prices[0][0][0], prices[0][0][1]);
    try {
      Grid.transpose(new int[][] {{1}, {2, 3}});
      throw new AssertionError("a ragged array was accepted");
    } catch (ArgumentException expected) {
      // C# cannot write such an array at all.
    }
  }

  static void spans() {
    String[] words = {"b", "a"};
    Grid.sort(words);
    show(
        Grid.trim(" a "),
        Grid.tail(new int[] {1, 2})[0],
        words[0],
        Grid.sum(1, 2),
        Grid.skip("xyz"));
    byte[] bytes = new byte[2];
    show(
        Grid.fill(bytes).get(0).length,
        bytes[1],
        Grid.drain(new Ones()),
        Grid.paint(row -> row[1] = 8));
  }

  static void roots() {
    show(
        Grid.name(Suit.Clubs),
        Grid.favourite() == Suit.Hearts,
        Grid.compare("b", "a"),
        Grid.compare(1, 2));
    show(
        ((long[]) Grid.reversed(new long[] {1, 2}))[0], ((Suit[]) Grid.reversed(Suit.values()))[0]);
    Action first = () -> show("first");
    Action second = () -> show("second");
    Grid.run((Action) Grid.both(first, second));
  }

  static void objects() {
    Map<?, ?> map = (Map<?, ?>) Grid.anything();
    show(
        ((List<?>) map.get("list")).get(1),
        ((String[]) map.get("words"))[0],
        ((byte[]) map.get("bytes"))[0]);
    show(Grid.dump(map));
    show(
        Grid.dump(
            Map.of("key", List.of(1, 2.5, new int[2], new String[1], Suit.valueOf("Hearts")))));
    List<String> own = new ArrayList<>();
    show(Grid.same(own) == own);
  }

  public static void main(String[] args) {
    rectangles();
    spans();
    roots();
    objects();
  }
}
