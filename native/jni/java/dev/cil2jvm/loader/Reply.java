package dev.cil2jvm.loader;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** What a call gave. Each operation fills in the parts that concern it. */
public final class Reply {
  /** Names and values in turn, as {@code operation.rs} sends them. */
  private final List<String> fields;

  Reply(List<String> fields) {
    this.fields = fields;
  }

  /** Stands for everything that a conversion depends on, whatever the paths. */
  public String fingerprint() {
    return all("fingerprint").get(0);
  }

  /** Whether a file of the output was written or removed. */
  public boolean outputChanged() {
    return all("changed").contains("true");
  }

  /** One line for a build log. */
  public String summary() {
    return all("summary").get(0);
  }

  /** The diagnostics, as the command line shows them. */
  public List<String> warnings() {
    return all("warning");
  }

  /** The runtime package, if the classes call a copy of ICU4J in it. */
  public Optional<String> icuOwner() {
    return all("icuOwner").stream().findFirst();
  }

  Json.Encoded gathered() {
    return new Json.Encoded(all("gathered").get(0));
  }

  private List<String> all(String name) {
    return IntStream.range(0, fields.size() / 2)
        .filter(index -> fields.get(2 * index).equals(name))
        .mapToObj(index -> fields.get(2 * index + 1))
        .toList();
  }
}
