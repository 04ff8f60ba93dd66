package dev.cil2jvm.gradle;

import dev.cil2jvm.loader.ConversionException;
import dev.cil2jvm.loader.Converter;
import dev.cil2jvm.loader.Icu;
import dev.cil2jvm.loader.Report;
import dev.cil2jvm.loader.Request;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.inject.Inject;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.FileSystemOperations;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;

/** Converts .NET assemblies into a class directory. */
@CacheableTask
public abstract class DotnetImport extends DefaultTask implements ImportOptions {
  /** The class directory, which belongs to this task alone. */
  @OutputDirectory
  public abstract DirectoryProperty getOut();

  /** Names the libraries that the classes need at run time, one a line. */
  @OutputFile
  public abstract RegularFileProperty getRequirements();

  /** Where the native library and the platform pack are unpacked. */
  @Internal
  protected abstract DirectoryProperty getHome();

  @Inject
  protected abstract FileSystemOperations getFileOperations();

  /**
   * Tells Gradle which tasks produce the assemblies, and which files a continuous build watches.
   */
  @InputFiles
  @PathSensitive(PathSensitivity.NONE)
  protected FileCollection getAssemblyFiles() {
    return getAssemblies();
  }

  /**
   * The compiler's own cache key. Only the compiler knows which dependencies and PDBs it reads, so
   * only this is exact.
   */
  @Input
  protected String getKey() {
    try {
      return getAssemblies().isEmpty() ? "nothing" : converter().key(request());
    } catch (ConversionException error) {
      // No successful run has this input, so the action runs and fails with a plain message.
      return error.getMessage();
    }
  }

  @TaskAction
  protected void convert() throws IOException {
    File out = getOut().get().getAsFile();
    File fileList = new File(getTemporaryDir(), "files.txt");
    // What the build cache restored is on no list of the compiler's, so start from nothing.
    getFileOperations().delete(files -> files.delete(out, fileList));
    Path requirements = Files.writeString(getRequirements().get().getAsFile().toPath(), "");
    if (getAssemblies().isEmpty()) {
      getLogger().info("No assemblies are named.");
      out.mkdirs();
      return;
    }
    try {
      Report report =
          converter().convert(request().option("out", out).option("fileList", fileList));
      Files.write(requirements, report.needsIcu() ? List.of(Icu.ARTIFACT) : List.of());
      report.warnings().forEach(getLogger()::warn);
      getLogger().info(report.summary());
    } catch (ConversionException error) {
      throw new GradleException(error.getMessage(), error.getCause());
    }
  }

  private Converter converter() throws ConversionException {
    return Converter.open(getHome().get().getAsFile().toPath());
  }

  private Request request() {
    return new Request()
        .option("assemblies", getAssemblies().getFiles())
        .option("references", getReferences().getFiles())
        .option("runtimePackage", getRuntimePackage().getOrNull())
        .option("invariantGlobalization", getInvariantGlobalization().getOrNull())
        .setting("cacheDir", getCacheDir().getAsFile().getOrNull())
        .setting("threads", getThreads().getOrNull());
  }
}
