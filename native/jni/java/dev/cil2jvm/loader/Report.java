package dev.cil2jvm.loader;

import java.util.List;

/**
 * A finished import.
 *
 * @param outputChanged whether a file of the class directory was written or removed
 * @param needsIcu whether the classes need ICU4J at run time
 * @param assemblies the names of the named assemblies, for display
 * @param warnings the diagnostics, rendered as the command line shows them
 */
public record Report(
    boolean cacheHit,
    boolean outputChanged,
    boolean needsIcu,
    int classes,
    String assemblies,
    List<String> warnings) {
  /** Called from the native library. */
  Report(
      boolean cacheHit,
      boolean outputChanged,
      boolean needsIcu,
      int classes,
      String assemblies,
      String[] warnings) {
    this(cacheHit, outputChanged, needsIcu, classes, assemblies, List.of(warnings));
  }

  /** One line for a build log. */
  public String summary() {
    return assemblies + ": " + classes + " classes, " + (cacheHit ? "from the cache" : "converted");
  }
}
