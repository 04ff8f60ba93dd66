package dev.cil2jvm.gradle;

import java.util.List;
import java.util.Locale;
import org.gradle.api.Action;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.file.Directory;
import org.gradle.api.file.RegularFile;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.TaskProvider;

/** The tasks of one import. */
final class ImportTasks {
  final ImportOptions options;
  final Provider<String> sourceSet;
  final TaskProvider<DotnetImport> conversion;

  /** Null for the default import. */
  private final String name;

  private final Project project;
  private final TaskProvider<DotnetResolve> resolution;
  private final TaskProvider<DotnetIcu> icu;

  ImportTasks(Project project, String name, ImportOptions options, Provider<String> sourceSet) {
    this.project = project;
    this.name = name;
    this.options = options;
    this.sourceSet = sourceSet;
    options.getOut().convention(folder("classes/dotnet"));
    options.getBundleIcu().convention(true);
    resolution = register("Resolve", DotnetResolve.class, this::configureResolution);
    conversion = register("Import", DotnetImport.class, this::configureConversion);
    icu = register("Icu", DotnetIcu.class, this::configureIcu);
    register("Warnings", DotnetWarnings.class, this::configureWarnings);
  }

  /** Whether the build script gives it anything to convert. */
  boolean isUsed() {
    return !options.getAssemblies().getFrom().isEmpty() || !options.getNuget().get().isEmpty();
  }

  /** The folders that the classes need at run time. */
  List<Provider<Directory>> output() {
    return List.of(conversion.flatMap(DotnetImport::getOut), icu.flatMap(DotnetIcu::getOut));
  }

  Provider<RegularFile> headers() {
    return conversion.flatMap(DotnetImport::getHeaders);
  }

  /** This import's folder in one of the build directory's. */
  Provider<Directory> folder(String parent) {
    String own = name == null ? SourceSet.MAIN_SOURCE_SET_NAME : name + "Import";
    return project.getLayout().getBuildDirectory().dir(parent + "/" + own);
  }

  Provider<RegularFile> file(String file) {
    return folder("dotnet").map(folder -> folder.file(file));
  }

  <T extends Task> TaskProvider<T> register(String step, Class<T> type, Action<T> configure) {
    Provider<Boolean> isUsed = project.provider(this::isUsed);
    return project
        .getTasks()
        .register(
            taskName(step),
            type,
            task -> {
              task.onlyIf("the import names something to convert", ignored -> isUsed.get());
              configure.execute(task);
            });
  }

  private String taskName(String step) {
    String suffix =
        name == null ? "" : name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
    return "dotnet" + step + suffix;
  }

  private void configureResolution(DotnetResolve task) {
    task.setDescription("Finds .NET assemblies, restores packages and builds projects.");
    task.takeOptions(name, options);
    task.getHeaders().set(file("headers.jar"));
    task.getFileList().set(file("files.txt"));
    task.getRequest().set(file("request.json"));
    task.getFingerprint().set(file("fingerprint.txt"));
  }

  private void configureConversion(DotnetImport task) {
    task.setGroup("build");
    task.setDescription("Converts .NET assemblies into JVM classes.");
    task.getFingerprint().set(resolution.flatMap(DotnetResolve::getFingerprint));
    task.getRequest().set(file("request.json"));
    task.getOut().value(options.getOut()).disallowChanges();
    task.getSourcesJar().value(options.getSourcesJar()).disallowChanges();
    task.getHeaders().set(file("headers.jar"));
    task.getFileList().set(file("files.txt"));
    task.getWarnings().set(file("warnings.txt"));
    task.getIcuOwner().set(file("icu-owner.txt"));
    task.finalizedBy(taskName("Warnings"));
  }

  private void configureIcu(DotnetIcu task) {
    task.setDescription("Unpacks the ICU4J that converted classes call.");
    task.getOwner().set(conversion.flatMap(DotnetImport::getIcuOwner));
    task.getOut().set(folder("dotnet").map(folder -> folder.dir("icu4j")));
  }

  private void configureWarnings(DotnetWarnings task) {
    task.setDescription("Shows what could not be converted.");
    task.getWarnings().set(file("warnings.txt"));
    task.getTriggers().from(resolution.flatMap(DotnetResolve::getFingerprint));
    task.getTriggers().from(conversion.flatMap(DotnetImport::getWarnings));
    task.getMarker().set(file("warnings-shown"));
  }
}
