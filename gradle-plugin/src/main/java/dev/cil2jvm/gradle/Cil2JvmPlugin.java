package dev.cil2jvm.gradle;

import java.io.File;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.FileCollection;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.TaskProvider;

/** Adds the {@code dotnet} block, and makes its assemblies classes of the main source set. */
public final class Cil2JvmPlugin implements Plugin<Project> {
  @Override
  public void apply(Project project) {
    project.getPluginManager().apply(JavaPlugin.class);
    ImportOptions options = project.getExtensions().create("dotnet", ImportOptions.class);
    TaskProvider<DotnetImport> task =
        project
            .getTasks()
            .register("dotnetImport", DotnetImport.class, it -> configure(it, options, project));

    SourceSet main =
        project
            .getExtensions()
            .getByType(SourceSetContainer.class)
            .getByName(SourceSet.MAIN_SOURCE_SET_NAME);
    FileCollection classes = project.files(task.flatMap(DotnetImport::getOut));
    // As output, the classes reach tests, the run-time class path, the jar and other projects.
    ((ConfigurableFileCollection) main.getOutput().getClassesDirs()).from(classes);
    project.getTasks().named(main.getClassesTaskName(), it -> it.dependsOn(task));
    project.getDependencies().add(main.getCompileOnlyConfigurationName(), classes);

    FileCollection libraries =
        project.files(
            task.flatMap(DotnetImport::getRequirements).map(new RuntimeLibraries(home(project))));
    project.getDependencies().add(main.getRuntimeOnlyConfigurationName(), libraries);
  }

  private static void configure(DotnetImport task, ImportOptions options, Project project) {
    task.setGroup("build");
    task.setDescription("Converts .NET assemblies into JVM classes.");
    task.getAssemblies().from(options.getAssemblies());
    task.getReferences().from(options.getReferences());
    task.getRuntimePackage().convention(options.getRuntimePackage());
    task.getInvariantGlobalization().convention(options.getInvariantGlobalization());
    task.getCacheDir().convention(options.getCacheDir());
    task.getThreads().convention(options.getThreads());
    task.getOut().convention(project.getLayout().getBuildDirectory().dir("classes/dotnet/main"));
    task.getRequirements()
        .convention(project.getLayout().getBuildDirectory().file("dotnet/requirements.txt"));
    task.getHome().set(home(project));
    task.dependsOn(task.getReferences());
  }

  private static File home(Project project) {
    return new File(project.getGradle().getGradleUserHomeDir(), "caches/cil2jvm");
  }
}
