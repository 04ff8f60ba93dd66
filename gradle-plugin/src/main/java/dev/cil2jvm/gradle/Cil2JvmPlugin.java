package dev.cil2jvm.gradle;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Dependency;
import org.gradle.api.file.FileCollection;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;

/** Adds the {@code dotnet} block, and makes what it imports a part of source sets. */
public final class Cil2JvmPlugin implements Plugin<Project> {
  private static final String MAIN = SourceSet.MAIN_SOURCE_SET_NAME;

  @Override
  public void apply(Project project) {
    project.getPluginManager().apply(JavaPlugin.class);
    SourceSetContainer sourceSets = project.getExtensions().getByType(SourceSetContainer.class);
    DotnetExtension dotnet = project.getExtensions().create("dotnet", DotnetExtension.class);
    dotnet.getSourceSet().convention(MAIN);
    dotnet.getOffline().convention(project.getGradle().getStartParameter().isOffline());

    List<ImportTasks> imports = new ArrayList<>();
    imports.add(new ImportTasks(project, null, dotnet, dotnet.getSourceSet()));
    dotnet
        .getImports()
        .all(
            named -> {
              String name = named.getName();
              named
                  .getSourceSet()
                  .convention(
                      project.provider(() -> sourceSets.getNames().contains(name) ? name : MAIN));
              inheritSettings(named, dotnet);
              imports.add(new ImportTasks(project, name, named, named.getSourceSet()));
            });
    Classpaths classpaths = new Classpaths(project, sourceSets, imports);
    sourceSets.all(classpaths::extend);
    classpaths.hideInternalsFromTests();
    IdeModels.extend(project, imports);
  }

  /** These concern the machine and the network, and so all imports alike. */
  private static void inheritSettings(ImportOptions named, ImportOptions dotnet) {
    named.getFeeds().convention(dotnet.getFeeds());
    named.getNugetConfig().convention(dotnet.getNugetConfig());
    named.getCacheDir().convention(dotnet.getCacheDir());
    named.getThreads().convention(dotnet.getThreads());
    named.getOffline().convention(dotnet.getOffline());
    named.getProxy().convention(dotnet.getProxy());
    named.getNoProxy().convention(dotnet.getNoProxy());
    named.getNetworkTimeout().convention(dotnet.getNetworkTimeout());
    named.getRetries().convention(dotnet.getRetries());
    named.getDotnetExecutable().convention(dotnet.getDotnetExecutable());
  }

  private record Classpaths(
      Project project, SourceSetContainer sourceSets, List<ImportTasks> imports) {
    /** As output, the classes reach the run-time class path, tests, the jar and other projects. */
    void extend(SourceSet sourceSet) {
      FileCollection output = files(sourceSet.getName(), ImportTasks::output);
      sourceSet.getOutput().dir(output);
      project.getTasks().named(sourceSet.getClassesTaskName(), task -> task.dependsOn(output));

      Dependency api = project.getDependencies().create(api(sourceSet.getName()));
      List<String> scopes =
          List.of(
              sourceSet.getCompileOnlyConfigurationName(),
              sourceSet.getCompileOnlyApiConfigurationName());
      project
          .getConfigurations()
          .configureEach(
              configuration -> {
                if (scopes.contains(configuration.getName())) {
                  configuration.getDependencies().add(api);
                }
              });
    }

    /** Tests compile against the main output, where any change would have them compiled again. */
    void hideInternalsFromTests() {
      SourceSet test = sourceSets.getByName(SourceSet.TEST_SOURCE_SET_NAME);
      FileCollection others = test.getCompileClasspath().minus(files(MAIN, ImportTasks::output));
      test.setCompileClasspath(others.plus(api(MAIN)));
    }

    /** An IDE also runs what it compiles against, so it gets the real classes. */
    private FileCollection api(String sourceSet) {
      return files(
          sourceSet, IdeModels.isIdeaSync(project) ? ImportTasks::output : ImportTasks::headers);
    }

    /** Is evaluated late, because a build script may choose an import's source set at any time. */
    private FileCollection files(String sourceSet, Function<ImportTasks, ?> part) {
      Callable<List<?>> parts =
          () ->
              imports.stream()
                  .filter(ImportTasks::isUsed)
                  .filter(
                      it -> sourceSets.getByName(it.sourceSet.get()).getName().equals(sourceSet))
                  .map(part)
                  .toList();
      return project.files(parts);
    }
  }
}
