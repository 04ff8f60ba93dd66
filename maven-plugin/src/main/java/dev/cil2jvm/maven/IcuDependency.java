package dev.cil2jvm.maven;

import dev.cil2jvm.loader.Icu;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.DefaultArtifact;
import org.apache.maven.artifact.handler.DefaultArtifactHandler;
import org.apache.maven.model.Dependency;
import org.apache.maven.project.MavenProject;

/** Gives a project ICU4J for the rest of the build, as if its POM had asked for it. */
final class IcuDependency {
  private IcuDependency() {}

  /** A version that the project declares itself is left alone. */
  static void add(MavenProject project) {
    // In a parallel build, two modules may have the same one downstream.
    synchronized (project) {
      if (project.getDependencies().stream().noneMatch(IcuDependency::isIcu)) {
        declare(project);
        invalidateResolution(project);
      }
    }
  }

  private static boolean isIcu(Dependency dependency) {
    return Icu.GROUP.equals(dependency.getGroupId())
        && Icu.ARTIFACT.equals(dependency.getArtifactId());
  }

  private static void declare(MavenProject project) {
    Dependency dependency = new Dependency();
    dependency.setGroupId(Icu.GROUP);
    dependency.setArtifactId(Icu.ARTIFACT);
    dependency.setVersion(Icu.VERSION);
    dependency.setScope(Artifact.SCOPE_RUNTIME);
    project.getModel().addDependency(dependency);
  }

  /** Once Maven has resolved a project, it reads this set and not the model. */
  @SuppressWarnings("deprecation")
  private static void invalidateResolution(MavenProject project) {
    if (project.getDependencyArtifacts() != null) {
      DefaultArtifactHandler jars = new DefaultArtifactHandler("jar");
      jars.setAddedToClasspath(true);
      Set<Artifact> direct = new LinkedHashSet<>(project.getDependencyArtifacts());
      direct.add(
          new DefaultArtifact(
              Icu.GROUP, Icu.ARTIFACT, Icu.VERSION, Artifact.SCOPE_RUNTIME, "jar", null, jars));
      project.setDependencyArtifacts(direct);
    }
  }
}
