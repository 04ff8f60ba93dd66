package dev.cil2jvm.gradle;

import org.gradle.api.NamedDomainObjectContainer;
import org.gradle.api.provider.Property;

/** The {@code dotnet} block: the default import, and any others. */
public interface DotnetExtension extends ImportOptions {
  /** The source set that gets the default import's classes. */
  Property<String> getSourceSet();

  /** Further imports. */
  NamedDomainObjectContainer<NamedImport> getImports();
}
