package dev.cil2jvm.gradle;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.gradle.StartParameter;
import org.gradle.api.Action;
import org.gradle.api.Project;
import org.gradle.api.file.Directory;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.Sync;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.plugins.ide.eclipse.model.Classpath;
import org.gradle.plugins.ide.eclipse.model.EclipseModel;
import org.gradle.plugins.ide.eclipse.model.Library;
import org.gradle.plugins.ide.idea.model.IdeaModel;
import org.gradle.plugins.ide.idea.model.IdeaModule;

/** Makes a sync of IntelliJ IDEA or Eclipse convert, and show the classes with their sources. */
final class IdeModels {
  private IdeModels() {}

  static boolean isIdeaSync(Project project) {
    return project.getProviders().systemProperty("idea.sync.active").getOrElse("").equals("true");
  }

  /** Neither model is lazy, so this waits until the build script has named its imports. */
  static void extend(Project project, List<ImportTasks> imports) {
    project.afterEvaluate(
        evaluated -> {
          for (ImportTasks tasks : imports) {
            if (isIdeaSync(project) && tasks.isUsed()) {
              extendIdea(project, tasks);
            }
            project.getPluginManager().withPlugin("eclipse", it -> extendEclipse(project, tasks));
          }
        });
  }

  /** IDEA takes no sources for a file dependency, so they become a generated source root. */
  private static void extendIdea(Project project, ImportTasks tasks) {
    tasks.options.getSourcesJar().convention(tasks.file("sources.jar"));
    Provider<Directory> folder = tasks.folder("generated/sources/dotnet");
    TaskProvider<Sync> sources =
        tasks.register(
            "Sources",
            Sync.class,
            task -> {
              task.dependsOn(tasks.output());
              task.from(project.zipTree(tasks.options.getSourcesJar())).include("**/*.java");
              task.into(folder);
            });
    project.getPluginManager().apply("idea");
    IdeaModule module = project.getExtensions().getByType(IdeaModel.class).getModule();
    module.getGeneratedSourceDirs().add(folder.get().getAsFile());
    if (tasks.sourceSet.get().equals(SourceSet.MAIN_SOURCE_SET_NAME)) {
      module.getSourceDirs().add(folder.get().getAsFile());
    } else {
      module.getTestSources().from(folder);
    }

    StartParameter start = project.getGradle().getStartParameter();
    synchronized (start) {
      List<String> requested = new ArrayList<>(start.getTaskNames());
      requested.add(project.absoluteProjectPath(sources.getName()));
      start.setTaskNames(requested);
    }
  }

  /** Eclipse lists a source set's extra output folders as libraries, and needs no headers. */
  private static void extendEclipse(Project project, ImportTasks tasks) {
    if (!tasks.isUsed()) {
      return;
    }
    tasks.options.getSourcesJar().convention(tasks.file("sources.jar"));
    EclipseModel eclipse = project.getExtensions().getByType(EclipseModel.class);
    eclipse.synchronizationTasks(tasks.output());
    Action<Classpath> attachSources =
        classpath -> {
          File headers = tasks.headers().get().getAsFile();
          File classes = tasks.options.getOut().get().getAsFile();
          classpath
              .getEntries()
              .removeIf(entry -> isLibrary(entry, headers) || isLibrary(entry, classes));
          Library library = new Library(classpath.fileReference(classes));
          library.setSourcePath(
              classpath.fileReference(tasks.options.getSourcesJar().get().getAsFile()));
          library.setExported(true);
          classpath.getEntries().add(library);
        };
    eclipse.getClasspath().getFile().whenMerged(attachSources);
  }

  private static boolean isLibrary(Object entry, File file) {
    return entry instanceof Library library && file.equals(library.getLibrary().getFile());
  }
}
