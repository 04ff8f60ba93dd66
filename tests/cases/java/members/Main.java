import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.stream.Collectors;
import shop.core.Access;
import shop.core.Module;
import shop.core.Point;
import shop.core.Shelf;
import shop.core.ShopException;
import shop.core.WideShelf;
import shop.dotnet.Ref;
import shop.dotnet.Tuple2;
import shop.dotnet.system.DivideByZeroException;
import shop.dotnet.system.InvalidOperationException;
import shop.dotnet.system.NullReferenceException;

public class Main {
  static void show(Object... values) {
    System.out.println(Arrays.stream(values).map(String::valueOf).collect(Collectors.joining(" ")));
  }

  public static void main(String[] args) throws NoSuchMethodException {
    show(
        Module.getState(),
        Shelf.MaxSize,
        Shelf.Prefix,
        Shelf.Rate,
        Shelf.Usual,
        Shelf.empty,
        Point.origin);
    show(
        new Shelf("a"),
        new Shelf("b", 4),
        new Shelf("c", 5, BigDecimal.valueOf(2), Access.All, null));
    Shelf shelf = new Shelf("d");
    shelf.setOpen(true);
    shelf.label = "e";
    shelf.set(0, "first");
    Shelf.setCreated(4);
    show(
        shelf.label,
        shelf.getSize(),
        shelf.isOpen(),
        shelf.hasItems(),
        shelf.isClosed(),
        shelf.get(0),
        Shelf.getCreated());
    Comparable<Shelf> comparable = shelf;
    show(
        shelf.getCorner_(),
        shelf.put(-1),
        shelf.put_UInt32(-1),
        shelf.default_(),
        shelf.clone_(),
        comparable.compareTo(new Shelf("f", 1)));
    Shelf wide = new WideShelf();
    show(wide.default_(), new WideShelf().default__WideShelf());

    Point point = new Point(1, 2);
    point.setVisible(true);
    shelf.setCorner(point);
    point.move(5);
    point.y = 9;
    show(
        point,
        shelf.getCorner(),
        shelf.getCorner().isVisible(),
        point.x,
        new Point(),
        point.plus(Point.from(1)).unaryMinus().times(2),
        point.toInt64(),
        point.equals(point.times(1)));

    show(
        Shelf.grant(Access.Read) == Access.All,
        Access.All == Access.Everything,
        Access.Read.or(Access.High),
        Access.valueOf((byte) 64),
        Access.High.getValue(),
        Access.All.hasFlag(Access.Read));
    show(new Shelf.Tag().getShade() == Shelf.Tag.Colour.Green);
    Ref<Integer> half = new Ref<>();
    Ref<String> log = new Ref<>("log");
    show(Shelf.tryHalve(7, half, log, 8), half.get(), log.get(), Shelf.sum(), Shelf.sum(1, 2, 3));
    int[] counts = {0};
    show(Shelf.count("four", counts), counts[0]);
    Tuple2<Integer, String> swapped = Shelf.swap(new Tuple2<>("text", 3));
    show(swapped.getItem1() + 1, swapped.getItem2());

    try {
      Shelf.divide(1, 0);
    } catch (DivideByZeroException error) {
      show(error.getMessage());
    }
    try {
      Shelf.length(null);
    } catch (NullReferenceException error) {
      show(error.getMessage());
    }
    try {
      Shelf.fail();
    } catch (InvalidOperationException error) {
      show(error instanceof ShopException, error.getMessage(), error.getCause().getMessage());
    }
    Method old = Shelf.class.getMethod("old", int.class);
    show(old.isAnnotationPresent(Deprecated.class), old.getParameters()[0].getName());
  }
}
