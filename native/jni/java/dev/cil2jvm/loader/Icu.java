package dev.cil2jvm.loader;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Path;

/** ICU4J, which converted classes call for everything that depends on a culture. */
public final class Icu {
  public static final String GROUP = "com.ibm.icu";
  public static final String ARTIFACT = "icu4j";

  /** The version in {@code scripts/environment.sh}. */
  public static final String VERSION = "78.3";

  private static final String JAR = "/dev/cil2jvm/platform/icu4j.jar";

  private Icu() {}

  /** Returns the platform artifact's copy, as a file below {@code home}. */
  public static Path unpack(Path home) throws IOException {
    return PackagedFile.find(JAR).orElseThrow(() -> new FileNotFoundException(JAR)).unpack(home, 0);
  }
}
