package dev.cil2jvm.loader;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** A jar entry that native code needs as a real file. */
record PackagedFile(URL url, JarEntry entry) {
  /** Looks {@code resource} up as {@link Class#getResource} does. */
  static Optional<PackagedFile> find(String resource) throws IOException {
    URL url = PackagedFile.class.getResource(resource);
    if (url == null) {
      return Optional.empty();
    }
    JarURLConnection connection = connect(url);
    try (JarFile jar = connection.getJarFile()) {
      return Optional.of(new PackagedFile(url, jar.getJarEntry(connection.getEntryName())));
    }
  }

  /**
   * A folder for a numbered copy. It is named by the entry's checksum and size, so that two builds
   * of one version stay apart.
   */
  Path folder(Path home, int copy) {
    return home.resolve(String.format("%08x-%x-%x", entry.getCrc(), entry.getSize(), copy));
  }

  /** Returns the file in {@code folder}, which is written only if it is not there. */
  Path unpack(Path folder) throws IOException {
    Path file = folder.resolve(Path.of(entry.getName()).getFileName()).toAbsolutePath();
    if (isComplete(file)) {
      return file;
    }
    Path staged = Files.createTempFile(Files.createDirectories(folder), null, null);
    try {
      write(staged);
      Files.move(staged, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException error) {
      // Windows refuses to replace the copy that a faster process has unpacked and loaded.
      if (!isComplete(file)) {
        throw error;
      }
    } finally {
      Files.deleteIfExists(staged);
    }
    return file;
  }

  private boolean isComplete(Path file) throws IOException {
    return Files.isRegularFile(file) && Files.size(file) == entry.getSize();
  }

  private void write(Path file) throws IOException {
    try (InputStream source = connect(url).getInputStream();
        FileChannel target = FileChannel.open(file, StandardOpenOption.WRITE)) {
      source.transferTo(Channels.newOutputStream(target));
      target.force(false);
    }
  }

  private static JarURLConnection connect(URL url) throws IOException {
    if (!(url.openConnection() instanceof JarURLConnection connection)) {
      throw new IOException(url + " is not in a jar");
    }
    // A cached jar stays open, and stale once a daemon's plugin has been rebuilt.
    connection.setUseCaches(false);
    return connection;
  }
}
