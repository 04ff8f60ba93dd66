package dev.cil2jvm.loader;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The compiler, called through JNI. Any number of threads and class loaders may use it at once. */
public final class Converter {
  /** What can be done with a request. */
  public enum Operation {
    /** Restores packages, builds projects, and gives a fingerprint of the conversion to come. */
    RESOLVE,
    /** Converts, or takes the classes from the cache. */
    CONVERT,
    /** Fills {@code out} with the ICU4J of {@code runtimePackage}. */
    UNPACK_ICU,
    /** Removes the files on {@code fileList} from {@code out}. */
    WITHDRAW
  }

  private static final String PLATFORM = "/dev/cil2jvm/platform/";

  /** How long a JVM that is shutting down waits for a call to clean up. */
  private static final int GRACE_SECONDS = 5;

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
      PackagedFile pack = platformFile("platform.pack");
      Path folder = pack.folder(home, 0);
      platformFile("icu4j.jar").unpack(folder);
      return new Converter(pack.unpack(folder));
    } catch (IOException error) {
      throw new ConversionException("cannot unpack cil2jvm into " + home + ": " + error, error);
    }
  }

  private static PackagedFile platformFile(String name) throws ConversionException, IOException {
    return PackagedFile.find(PLATFORM + name)
        .orElseThrow(
            () ->
                new ConversionException(
                    "dev.cil2jvm:cil2jvm-platform is not on the plugin's class path"));
  }

  /**
   * Stops early, with an exception, if the thread is interrupted or the JVM shuts down.
   *
   * @param request from {@link Request#toJson()}
   */
  public Reply call(Operation operation, String request) throws ConversionException {
    String call =
        Json.encode(
            Map.of(
                "operation", operation.name(),
                "pack", pack.toFile(),
                "request", new Json.Encoded(request)));
    Thread caller = Thread.currentThread();
    CountDownLatch ended = new CountDownLatch(1);
    Thread hook = new Thread(() -> cancel(caller, ended), "cil2jvm-shutdown");
    Runtime.getRuntime().addShutdownHook(hook);
    try {
      return new Reply(List.of(nativeCall(call, caller)));
    } finally {
      ended.countDown();
      try {
        Runtime.getRuntime().removeShutdownHook(hook);
      } catch (IllegalStateException shuttingDown) {
        // The hook is running, and has nothing left to wait for.
      }
    }
  }

  private static void cancel(Thread caller, CountDownLatch ended) {
    caller.interrupt();
    try {
      ended.await(GRACE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
    }
  }

  private static native String[] nativeCall(String call, Thread caller) throws ConversionException;
}
