import depot.Barrel;
import depot.Crate;
import depot.Extensions;
import depot.Size;
import depot.Stack;
import depot.Stock;
import depot.Work;
import depot.dotnet.system.*; // It must not make String ambiguous.
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.SubmissionPublisher;
import java.util.stream.Collectors;

public class Main {
  static void show(Object... values) {
    System.out.println(Arrays.stream(values).map(String::valueOf).collect(Collectors.joining(" ")));
  }

  /** Adds up items until it has enough of them, or the publisher ends. */
  static class Adder implements Flow.Subscriber<Integer> {
    final CompletableFuture<Object> result = new CompletableFuture<>();
    Flow.Subscription subscription;
    int wanted;
    int sum;

    static Object add(Flow.Publisher<Integer> numbers, int wanted) {
      Adder adder = new Adder();
      adder.wanted = wanted;
      numbers.subscribe(adder);
      return adder.result.join();
    }

    @Override
    public void onSubscribe(Flow.Subscription given) {
      subscription = given;
      subscription.request(1);
    }

    @Override
    public void onNext(Integer item) {
      sum += item;
      if (--wanted > 0) {
        subscription.request(1);
      } else {
        subscription.cancel();
        onComplete();
      }
    }

    @Override
    public void onError(Throwable error) {
      result.complete(error.getMessage());
    }

    @Override
    public void onComplete() {
      result.complete(sum);
    }
  }

  static void extensions() {
    Crate crate = new Crate("crate");
    show(
        crate.wrap().wrap().shout(),
        new Barrel().shout("?"),
        crate.holding(Integer.class, 3),
        Size.Small.other());
    show(new Barrel().label(), Extensions.label(new Barrel()), Extensions.twice("ab"));
  }

  static void collections() {
    List<Barrel> barrels = List.of(new Barrel());
    Stack stack = new Stack();
    stack.asList().addAll(barrels);
    show(Stock.names(barrels), stack.getCount(), Stock.isStack(stack.asList()));
    show(
        Stock.append(List.of(1)).get(1),
        Stock.append(null) == null,
        Stock.freeze(List.of(1, 1)).size());
    for (Crate crate : stack) {
      show(Stock.mixed(Set.of(crate.getName()), Map.<Object, Object>of("key", 2)).toArray());
    }
    Map<String, Integer> sorted = new HashMap<>(Map.of("y", 25, "b", 2));
    Map<Integer, Integer> all = new HashMap<>();
    show(
        String.join(",", Stock.count(sorted, all).keySet()),
        all.get(2),
        String.join(",", Stock.keys(sorted)));

    Map<String, Integer> counts = Stock.getCounts();
    counts.values().removeIf(count -> count == 1);
    counts.replaceAll((key, count) -> count * 10);
    Stock.getBins().removeIf(bin -> bin % 2 == 1);
    Object stranger = 1L;
    show(
        counts.size(),
        counts.get("c"),
        counts.containsKey(stranger),
        Stock.getBins().iterator().next());
    try {
      Stock.append(List.of()).add(1);
    } catch (UnsupportedOperationException expected) {
      show("read-only");
    }
  }

  static void cancellation() {
    Work.waitAsync().cancel(true);
    show(Work.getOutcome().join());
    CompletableFuture<String> pending = new CompletableFuture<>();
    show(Work.abandonAsync(token -> pending).join(), pending.isCancelled());
  }

  static void sequences() {
    show(Adder.add(Work.countAsync(3), 10), Adder.add(Work.countAsync(100), 200));
    show(Adder.add(Work.countAsync(50), 2), Work.getOutcome().join());
    CompletableFuture<String> joined;
    try (SubmissionPublisher<String> words = new SubmissionPublisher<>()) {
      joined = Work.joinAsync(words);
      List.of("a", "b", "c").forEach(words::submit);
    }
    show(joined.join());
  }

  public static void main(String[] args) {
    extensions();
    collections();
    cancellation();
    sequences();
  }
}
