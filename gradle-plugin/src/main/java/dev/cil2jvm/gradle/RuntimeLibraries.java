package dev.cil2jvm.gradle;

import dev.cil2jvm.loader.Icu;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import org.gradle.api.Transformer;
import org.gradle.api.file.RegularFile;

/**
 * Turns a task's requirements into jars. They are files, so that a project needs no repository, and
 * all projects get the same ones, so that a distribution of several holds each once.
 */
final class RuntimeLibraries implements Transformer<List<File>, RegularFile> {
  private final File home;

  RuntimeLibraries(File home) {
    this.home = home;
  }

  @Override
  public List<File> transform(RegularFile requirements) {
    File list = requirements.getAsFile();
    try {
      // An IDE asks for the class path before the task has ever run.
      boolean needsIcu = !list.exists() || Files.readAllLines(list.toPath()).contains(Icu.ARTIFACT);
      return needsIcu ? List.of(Icu.unpack(home.toPath()).toFile()) : List.of();
    } catch (IOException error) {
      throw new UncheckedIOException("cannot unpack ICU4J into " + home, error);
    }
  }
}
