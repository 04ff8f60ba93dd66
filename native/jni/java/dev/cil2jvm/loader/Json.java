package dev.cil2jvm.loader;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;

/** Writes JSON, so that the plugins put no library on a build's class path. */
final class Json {
  private Json() {}

  /** Text that is JSON already. */
  record Encoded(String text) {}

  /** Nulls are left out of maps and collections; files become absolute paths. */
  static String encode(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .filter(entry -> entry.getValue() != null)
          .map(entry -> encode(entry.getKey()) + ":" + encode(entry.getValue()))
          .collect(joining(",", "{", "}"));
    }
    if (value instanceof Collection<?> items) {
      return items.stream()
          .filter(Objects::nonNull)
          .map(Json::encode)
          .collect(joining(",", "[", "]"));
    }
    if (value instanceof Encoded encoded) {
      return encoded.text();
    }
    if (value instanceof Boolean || value instanceof Integer) {
      return value.toString();
    }
    return quote(value instanceof File file ? file.getAbsolutePath() : value.toString());
  }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (char character : text.toCharArray()) {
      if (character < ' ' || character == '"' || character == '\\') {
        quoted.append(String.format("\\u%04x", (int) character));
      } else {
        quoted.append(character);
      }
    }
    return quoted.append('"').toString();
  }
}
