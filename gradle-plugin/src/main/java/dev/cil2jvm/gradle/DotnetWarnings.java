package dev.cil2jvm.gradle;

import java.io.IOException;
import java.nio.file.Files;
import javax.inject.Inject;
import org.gradle.api.Action;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.problems.ProblemGroup;
import org.gradle.api.problems.ProblemId;
import org.gradle.api.problems.ProblemReporter;
import org.gradle.api.problems.ProblemSpec;
import org.gradle.api.problems.Problems;
import org.gradle.api.problems.Severity;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;
import org.gradle.util.GradleVersion;
import org.gradle.work.DisableCachingByDefault;

/** Shows an import's warnings, whether it was converted or came from the build cache. */
@DisableCachingByDefault(because = "a cached task shows nothing")
public abstract class DotnetWarnings extends DefaultTask {
  static final String SEPARATOR = "\0";

  private static final String NAMESPACE = "cil2jvm";
  private static final String HELP = "\n  help: ";

  /** The warnings are shown again whenever one of these changes. */
  @InputFiles
  @PathSensitive(PathSensitivity.NONE)
  protected abstract ConfigurableFileCollection getTriggers();

  /** What {@link DotnetImport} wrote. */
  @Internal
  protected abstract RegularFileProperty getWarnings();

  /** Exists once the warnings have been shown. */
  @OutputFile
  protected abstract RegularFileProperty getMarker();

  @Inject
  protected abstract Problems getProblems();

  @TaskAction
  protected void show() throws IOException, ReflectiveOperationException {
    for (String warning : Files.readString(CompilerTask.path(getWarnings())).split(SEPARATOR)) {
      if (!warning.isEmpty()) {
        getLogger().warn(warning);
        report(warning);
      }
    }
    CompilerTask.write(getMarker(), "");
  }

  /** Takes apart {@code warning[code]: message}, and the lines after it. */
  private void report(String warning) throws ReflectiveOperationException {
    String[] parts = warning.substring("warning[".length()).split("]: ", 2);
    String[] detailsAndHelp = parts[1].split(HELP, 2);
    Action<ProblemSpec> describe =
        problem -> {
          problem.severity(Severity.WARNING).contextualLabel(parts[1].split("\n")[0]);
          problem.details(detailsAndHelp[0]);
          if (detailsAndHelp.length > 1) {
            problem.solution(detailsAndHelp[1]);
          }
        };
    GradleVersion version = GradleVersion.current().getBaseVersion();
    if (version.compareTo(GradleVersion.version("8.13")) >= 0) {
      ProblemGroup group = ProblemGroup.create(NAMESPACE, ".NET import");
      getProblems().getReporter().report(ProblemId.create(parts[0], parts[0], group), describe);
    } else if (version.compareTo(GradleVersion.version("8.11")) >= 0) {
      reportThroughOlderApi(parts[0], describe);
    }
  }

  /** The methods of Gradle 8.11 and 8.12 are gone from the API that this is compiled against. */
  private void reportThroughOlderApi(String code, Action<ProblemSpec> describe)
      throws ReflectiveOperationException {
    Action<ProblemSpec> identify =
        problem -> {
          try {
            ProblemSpec.class
                .getMethod("id", String.class, String.class)
                .invoke(problem, code, code);
          } catch (ReflectiveOperationException error) {
            throw new IllegalStateException(error);
          }
          describe.execute(problem);
        };
    ProblemReporter.class
        .getMethod("reporting", Action.class)
        .invoke(getProblems().getReporter(), identify);
  }
}
