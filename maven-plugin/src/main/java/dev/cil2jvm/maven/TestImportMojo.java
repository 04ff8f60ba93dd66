package dev.cil2jvm.maven;

import org.apache.maven.model.Build;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Converts .NET assemblies into classes that only this project's tests see. */
@Mojo(name = "test-import", defaultPhase = LifecyclePhase.GENERATE_TEST_SOURCES, threadSafe = true)
public final class TestImportMojo extends ConversionMojo {
  @Override
  String classDirectory(Build build) {
    return build.getTestOutputDirectory();
  }
}
