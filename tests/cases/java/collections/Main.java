import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import stock.Store;

public class Main {
  public static void main(String[] args) {
    Store store = new Store();
    store.getCounts().add(2);
    store.getCounts().sort(null);
    store.getPrices().get("bolt").add(BigDecimal.ONE);
    store.getPrices().put("nut", List.of(BigDecimal.valueOf(2)));
    store.getTags().add("sale");
    store.getTags().remove("new");
    List<String> borrowed = new ArrayList<>();
    store.setBorrowed(borrowed);
    borrowed.add("later");
    System.out.println(store.describe());
    int sum = 0;
    for (int count : store) {
      sum += count;
    }
    System.out.println(
        store.getFrozen() + " " + store.getPrices().keySet() + " " + store.getTags() + " " + sum);
    boolean isSame =
        store.owns(store.getCounts())
            && store.getBorrowed() == borrowed
            && store.getFrozen().equals(List.of(1, 2, 3));
    System.out.println(isSame ? "same" : "different");
    try {
      store.getFrozen().add(4);
    } catch (UnsupportedOperationException expected) {
      System.out.println("read-only");
    }
    System.out.println(
        Store.total(List.of(1L, 2L))
            + " "
            + Store.size(List.of("a"), Map.of("b", 1), Set.of(1, 2)));

    List<String> list = new ArrayList<>(List.of("ccc", "a", "bb"));
    Map<String, Integer> map = new HashMap<>(Map.of("old", 1));
    Set<Integer> set = new HashSet<>(Set.of(1));
    Store.sort(list, Comparator.comparing(String::length));
    Store.change(list, map, set);
    Store.tally(map, new HashSet<>(Set.of("new")), "new");
    System.out.println(list + " " + map + " " + set);
    for (String item : Store.lazy()) {
      System.out.println(item);
    }
  }
}
