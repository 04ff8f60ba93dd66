package dev.cil2jvm.loader;

import java.io.IOException;
import java.nio.file.Path;

/** The compiler, called through JNI. Any number of threads and class loaders may use it at once. */
public final class Converter {
  private static final String PACK = "/dev/cil2jvm/platform/platform.pack";

  private final Path pack;

  private Converter(Path pack) {
    this.pack = pack;
  }

  /**
   * Loads the native library and finds the platform pack.
   *
   * @param home a folder of the user's, where both are unpacked on first use
   */
  public static Converter open(Path home) throws ConversionException {
    try {
      NativeLibrary.load(home);
      PackagedFile pack =
          PackagedFile.find(PACK)
              .orElseThrow(
                  () ->
                      new ConversionException(
                          "dev.cil2jvm:cil2jvm-platform is not on the plugin's class path"));
      return new Converter(pack.unpack(home, 0));
    } catch (IOException error) {
      throw new ConversionException("cannot unpack cil2jvm into " + home + ": " + error, error);
    }
  }

  /** Converts, or takes the classes from the cache. */
  public Report convert(Request request) throws ConversionException {
    return nativeConvert(request.toJson(pack));
  }

  /** A hash of everything that the request's classes depend on, whatever the paths. */
  public String key(Request request) throws ConversionException {
    return nativeKey(request.toJson(pack));
  }

  private static native Report nativeConvert(String request) throws ConversionException;

  private static native String nativeKey(String request) throws ConversionException;
}
