package dev.cil2jvm.loader;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The options of one import, by the names that the driver's {@code options.rs} gives them. The
 * driver alone knows their meanings and defaults, so a null value is left out.
 */
public final class Request {
  private final Map<String, Object> options = new LinkedHashMap<>();
  private final Map<String, Object> settings = new LinkedHashMap<>();

  /** Sets a field of the driver's {@code Import}. */
  public Request option(String name, Object value) {
    options.put(name, value);
    return this;
  }

  /** Sets a field of the driver's {@code Settings}. */
  public Request setting(String name, Object value) {
    settings.put(name, value);
    return this;
  }

  String toJson(Path pack) {
    return Json.encode(Map.of("pack", pack.toFile(), "import", options, "settings", settings));
  }
}
