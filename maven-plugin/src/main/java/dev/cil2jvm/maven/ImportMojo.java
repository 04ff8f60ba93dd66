package dev.cil2jvm.maven;

import dev.cil2jvm.loader.ConversionException;
import dev.cil2jvm.loader.Converter;
import dev.cil2jvm.loader.Report;
import dev.cil2jvm.loader.Request;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/** Converts .NET assemblies into classes of this project. */
@Mojo(name = "import", defaultPhase = LifecyclePhase.GENERATE_SOURCES, threadSafe = true)
public final class ImportMojo extends AbstractMojo {
  /** The assemblies to convert: files, folders or globs. */
  @Parameter(required = true)
  private File[] assemblies;

  /** Folders to look for dependencies in, after the assemblies' own. */
  @Parameter private File[] references = {};

  /** The Java package of framework and dependency types. */
  @Parameter private String runtimePackage;

  /** Whether every culture behaves as the invariant one. */
  @Parameter private Boolean invariantGlobalization;

  /** The class directory. The default is on every class path of the project, and in its jar. */
  @Parameter(defaultValue = "${project.build.outputDirectory}")
  private File out;

  /** Where conversions are kept. */
  @Parameter(property = "cil2jvm.cacheDir")
  private File cacheDir;

  /** How many threads convert. */
  @Parameter(property = "cil2jvm.threads")
  private Integer threads;

  @Parameter(defaultValue = "${project.build.directory}", readonly = true)
  private File buildDirectory;

  @Parameter(defaultValue = "${mojoExecution.executionId}", readonly = true)
  private String executionId;

  @Parameter(defaultValue = "${settings.localRepository}/.cache/cil2jvm", readonly = true)
  private File home;

  @Parameter(defaultValue = "${project}", readonly = true)
  private MavenProject project;

  @Parameter(defaultValue = "${session}", readonly = true)
  private MavenSession session;

  @Override
  public void execute() throws MojoFailureException {
    try {
      Report report = Converter.open(home.toPath()).convert(request());
      report.warnings().forEach(getLog()::warn);
      getLog().info(report.summary());
      if (report.needsIcu()) {
        supplyIcu();
      }
      if (report.outputChanged()) {
        requestRecompilation();
      }
    } catch (ConversionException error) {
      throw new MojoFailureException(error.getMessage(), error.getCause());
    }
  }

  /** Modules that depend on this one read its POM, which does not name ICU4J. */
  private void supplyIcu() {
    IcuDependency.add(project);
    session
        .getProjectDependencyGraph()
        .getDownstreamProjects(project, true)
        .forEach(IcuDependency::add);
  }

  /**
   * The compiler plugin overlooks changes in its own output folder, and would keep classes that
   * call an API which is gone. Without its record of the last sources, it compiles them all again.
   */
  private void requestRecompilation() throws MojoFailureException {
    Path status = buildDirectory.toPath().resolve("maven-status/maven-compiler-plugin");
    if (!Files.isDirectory(status)) {
      return;
    }
    try (Stream<Path> files = Files.walk(status)) {
      for (Path record : files.filter(file -> file.endsWith("inputFiles.lst")).toList()) {
        Files.delete(record);
      }
    } catch (IOException error) {
      throw new MojoFailureException("cannot reset " + status, error);
    }
  }

  private Request request() {
    return new Request()
        .option("assemblies", Arrays.asList(assemblies))
        .option("references", Arrays.asList(references))
        .option("runtimePackage", runtimePackage)
        .option("invariantGlobalization", invariantGlobalization)
        .option("out", out)
        .option("fileList", fileList())
        .setting("cacheDir", cacheDir)
        .setting("threads", threads);
  }

  /** Each execution owns its classes; {@code mvn cil2jvm:import} counts as the unnamed one. */
  private File fileList() {
    String owner = executionId.equals("default-cli") ? "default" : executionId;
    return new File(buildDirectory, "cil2jvm/" + owner + ".txt");
  }
}
