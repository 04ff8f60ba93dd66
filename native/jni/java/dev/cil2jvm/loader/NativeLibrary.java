package dev.cil2jvm.loader;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** Loads the JNI library for this operating system and architecture out of the plugin's jar. */
final class NativeLibrary {
  private static boolean loaded;

  private NativeLibrary() {}

  /**
   * The JVM gives a library file to one class loader only, so each class loader takes the first
   * numbered copy that is free. Later processes use the same copies.
   */
  static synchronized void load(Path home) throws ConversionException, IOException {
    for (int copy = 0; !loaded; copy++) {
      PackagedFile library = find();
      Path file = library.unpack(library.folder(home, copy));
      try {
        System.load(file.toString());
        loaded = true;
      } catch (UnsatisfiedLinkError error) {
        if (!String.valueOf(error.getMessage()).contains("in another classloader")) {
          String advice = "; its folder must allow execution, and the C library must fit";
          throw new ConversionException(
              "cannot load cil2jvm: " + error.getMessage() + advice, error);
        }
      }
    }
  }

  private static PackagedFile find() throws ConversionException, IOException {
    String platform = system() + "-" + architecture();
    return PackagedFile.find(platform + "/" + System.mapLibraryName("cil2jvm_jni"))
        .orElseThrow(
            () ->
                new ConversionException(
                    "this build of cil2jvm has no native library for "
                        + platform
                        + "; build the plugins on that platform"));
  }

  private static String system() {
    String name = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    if (name.startsWith("windows")) {
      return "windows";
    }
    return name.startsWith("mac") ? "macos" : name;
  }

  private static String architecture() {
    String name = System.getProperty("os.arch");
    return switch (name) {
      case "amd64" -> "x86_64";
      case "arm64" -> "aarch64";
      default -> name;
    };
  }
}
