package dev.cil2jvm.gradle;

import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;

/**
 * The {@code dotnet} block. To the task these are all internal, because {@link
 * DotnetImport#getKey()} stands for the ones that change its output.
 */
public interface ImportOptions {
  /** The assemblies to convert: files, folders or file trees. */
  @Internal
  ConfigurableFileCollection getAssemblies();

  /** Folders to look for dependencies in, after the assemblies' own. */
  @Internal
  ConfigurableFileCollection getReferences();

  /** The Java package of framework and dependency types. */
  @Internal
  Property<String> getRuntimePackage();

  /** Whether every culture behaves as the invariant one. */
  @Internal
  Property<Boolean> getInvariantGlobalization();

  /** Where conversions are kept. */
  @Internal
  DirectoryProperty getCacheDir();

  /** How many threads convert. */
  @Internal
  Property<Integer> getThreads();
}
