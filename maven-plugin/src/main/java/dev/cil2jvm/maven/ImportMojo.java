package dev.cil2jvm.maven;

import org.apache.maven.model.Build;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Converts .NET assemblies into classes of this project. */
@Mojo(name = "import", defaultPhase = LifecyclePhase.GENERATE_SOURCES, threadSafe = true)
public final class ImportMojo extends ConversionMojo {
  @Override
  String classDirectory(Build build) {
    return build.getOutputDirectory();
  }
}
