package dev.cil2jvm.gradle;

import dev.cil2jvm.loader.ConversionException;
import dev.cil2jvm.loader.Converter;
import dev.cil2jvm.loader.Converter.Operation;
import dev.cil2jvm.loader.Reply;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gradle.api.BuildCancelledException;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.work.DisableCachingByDefault;

/** A task that calls the compiler. */
@DisableCachingByDefault(because = "each kind of task decides for itself")
public abstract class CompilerTask extends DefaultTask {
  private final File home =
      new File(getProject().getGradle().getGradleUserHomeDir(), "caches/cil2jvm");

  Reply call(Operation operation, String request) {
    try {
      return Converter.open(home.toPath()).call(operation, request);
    } catch (ConversionException error) {
      throw Thread.currentThread().isInterrupted()
          ? new BuildCancelledException(error.getMessage())
          : new GradleException(error.getMessage(), error.getCause());
    }
  }

  static Path path(RegularFileProperty file) {
    return file.get().getAsFile().toPath();
  }

  /** Returns whether the file had to change. */
  static boolean write(RegularFileProperty file, String text) throws IOException {
    if (Files.isRegularFile(path(file)) && Files.readString(path(file)).equals(text)) {
      return false;
    }
    Files.createDirectories(path(file).getParent());
    Files.writeString(path(file), text);
    return true;
  }
}
