package dev.cil2jvm.gradle;

import dev.cil2jvm.loader.Converter.Operation;
import dev.cil2jvm.loader.Request;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import javax.inject.Inject;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileSystemOperations;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.InputFile;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/** Unpacks an import's own ICU4J. As a task of its own, it outlasts reconversions. */
@DisableCachingByDefault(because = "the plugin's own copy is nearer than any cache")
public abstract class DotnetIcu extends CompilerTask {
  /** Holds the import's runtime package, or nothing if the import needs no ICU4J. */
  @InputFile
  @PathSensitive(PathSensitivity.NONE)
  protected abstract RegularFileProperty getOwner();

  /** ICU4J's classes and data. */
  @OutputDirectory
  public abstract DirectoryProperty getOut();

  @Inject
  protected abstract FileSystemOperations getFileOperations();

  @TaskAction
  protected void unpack() throws IOException {
    String owner = Files.readString(path(getOwner()));
    File out = getOut().get().getAsFile();
    getFileOperations().delete(files -> files.delete(out, getTemporaryDir()));
    Files.createDirectories(out.toPath());
    if (!owner.isEmpty()) {
      Request request = new Request(getTemporaryDir()).option("runtimePackage", owner);
      call(Operation.UNPACK_ICU, request.option("out", out).option("fileList", "files").toJson());
    }
  }
}
