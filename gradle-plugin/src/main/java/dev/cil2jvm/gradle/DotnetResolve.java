package dev.cil2jvm.gradle;

import dev.cil2jvm.loader.Converter.Operation;
import dev.cil2jvm.loader.Reply;
import dev.cil2jvm.loader.Request;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.TreeMap;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.FileSystemLocation;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/**
 * Finds an import's files and fingerprints them. Only the compiler knows which dependencies, PDBs
 * and packages it reads, so this runs in every build, and counts as up to date if nothing changed.
 */
@DisableCachingByDefault(because = "it looks at files that Gradle does not know")
public abstract class DotnetResolve extends CompilerTask {
  private final File base = getProject().getProjectDir();
  private final Map<String, Object> options = new TreeMap<>();

  /** Makes the task run in every build. */
  public DotnetResolve() {
    getOutputs().upToDateWhen(task -> false);
  }

  /** Tells a continuous build which files to watch. */
  @InputFiles
  @PathSensitive(PathSensitivity.NONE)
  protected abstract ConfigurableFileCollection getWatchedFiles();

  /** Where the conversion is to put its jar of headers. */
  @Internal
  protected abstract RegularFileProperty getHeaders();

  /** Where the conversion is to list its files. */
  @Internal
  protected abstract RegularFileProperty getFileList();

  /** The conversion's request, with this machine's paths. */
  @OutputFile
  protected abstract RegularFileProperty getRequest();

  /** The same on any machine that would convert to the same classes. */
  @OutputFile
  protected abstract RegularFileProperty getFingerprint();

  /** Keeps each property of {@code source}, and not yet its value. */
  void takeOptions(String name, ImportOptions source) {
    options.put("name", name);
    for (Method getter : ImportOptions.class.getMethods()) {
      String option =
          Character.toLowerCase(getter.getName().charAt(3)) + getter.getName().substring(4);
      try {
        options.put(option, getter.invoke(source));
      } catch (ReflectiveOperationException error) {
        throw new IllegalStateException(error);
      }
    }
    dependsOn(options.values().stream().filter(FileCollection.class::isInstance).toList());
    getWatchedFiles().from(source.getAssemblies(), source.getBindings(), source.getReplace());
  }

  @TaskAction
  protected void resolve() throws IOException {
    Request request = new Request(base).withHeaders(path(getHeaders()).toFile());
    options.forEach((name, property) -> request.option(name, valueOf(property)));
    request.option("fileList", path(getFileList()).toFile());
    String scheme = System.getProperty("https.proxyHost") == null ? "http" : "https";
    request.defaultProxy(
        System.getProperty(scheme + ".proxyHost"),
        System.getProperty(scheme + ".proxyPort", scheme.equals("http") ? "80" : "443"),
        System.getProperty(scheme + ".proxyUser"),
        System.getProperty(scheme + ".proxyPassword"),
        System.getProperty("http.nonProxyHosts", "localhost|127.*|[::1]"));

    Reply reply = call(Operation.RESOLVE, request.toJson());
    write(getRequest(), request.resolvedBy(reply).toJson());
    setDidWork(write(getFingerprint(), reply.fingerprint()));
  }

  private static Object valueOf(Object property) {
    Object value = property instanceof Provider<?> provider ? provider.getOrNull() : property;
    if (value instanceof FileCollection files) {
      return files.getFiles();
    }
    return value instanceof FileSystemLocation location ? location.getAsFile() : value;
  }
}
