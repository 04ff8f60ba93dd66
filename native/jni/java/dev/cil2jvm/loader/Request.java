package dev.cil2jvm.loader;

import java.io.File;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The options of one import, by the names that the driver's {@code options.rs} gives them. The
 * driver alone knows their meanings and defaults, so a null or an empty list is left out.
 */
public final class Request {
  private final File base;
  private final Map<String, Object> options = new TreeMap<>();
  private final Map<String, Object> host = new TreeMap<>();

  /** Relative paths start from {@code base}. */
  public Request(File base) {
    this.base = base;
  }

  /** Takes a text, a number, a flag, a file, or a list or map of those. */
  public Request option(String name, Object value) {
    boolean isEmpty = value instanceof Collection<?> items && items.isEmpty();
    options.put(name, isEmpty ? null : value);
    return this;
  }

  /** Uses the build tool's own proxy, unless the option names one. Any argument may be null. */
  public Request defaultProxy(String host, String port, String user, String password, String skip) {
    if (host != null && options.get("proxy") == null) {
      String credentials = user == null ? "" : escape(user) + ":" + escape(password) + "@";
      options.put("proxy", "http://" + credentials + host + ":" + port);
      options.putIfAbsent("noProxy", skip == null ? null : List.of(skip));
    }
    return this;
  }

  private static String escape(String text) {
    return text == null ? "" : URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
  }

  /** Also writes a jar to compile against, and leaves ICU4J to a call of its own. */
  public Request withHeaders(File jar) {
    host.put("headers", jar);
    host.put("unpacksIcu", true);
    return this;
  }

  /** Takes in what a resolution found, and drops the network's settings, which may be secret. */
  public Request resolvedBy(Reply reply) {
    host.put("gathered", reply.gathered());
    options.keySet().removeAll(List.of("proxy", "feeds"));
    return this;
  }

  /** The form that {@link Converter#call} takes. */
  public String toJson() {
    return Json.encode(new TreeMap<>(Map.of("base", base, "options", options, "host", host)));
  }
}
