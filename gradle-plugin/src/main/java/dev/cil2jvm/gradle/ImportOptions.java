package dev.cil2jvm.gradle;

import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.provider.Property;

/** The compiler's options. Each getter is passed on under its own name. */
public interface ImportOptions {
  /** What to convert: assemblies, folders, file trees, {@code .nupkg} files and projects. */
  ConfigurableFileCollection getAssemblies();

  /** Globs of assemblies to leave out. */
  ListProperty<String> getExcludes();

  /** Folders to look for dependencies in, after the assemblies' own. */
  ConfigurableFileCollection getReferences();

  /** Assemblies that declare patches, replacements and exception mappings. */
  ConfigurableFileCollection getBindings();

  /** Assemblies that take the place of those that have their names. */
  ConfigurableFileCollection getReplace();

  /** NuGet packages to convert, such as {@code Newtonsoft.Json@13.0.3}. */
  ListProperty<String> getNuget();

  /** The feeds to use in place of the configured ones: addresses, folders or names. */
  ListProperty<String> getFeeds();

  /** The only {@code nuget.config} to read. */
  RegularFileProperty getNugetConfig();

  /** Where the packages' versions and hashes are recorded. */
  RegularFileProperty getLockFile();

  /** Whether a lock file that would have to change is an error. */
  Property<Boolean> getLocked();

  /** The configuration in which projects are built. */
  Property<String> getProjectConfiguration();

  /** The Java package of framework and dependency types. */
  Property<String> getRuntimePackage();

  /** A package to put before those of the assemblies. */
  Property<String> getPackagePrefix();

  /** The Java package of each of these namespaces. */
  MapProperty<String, String> getPackages();

  /** Whether every culture behaves as the invariant one. */
  Property<Boolean> getInvariantGlobalization();

  /** Whether the output includes a copy of ICU4J of its own. */
  Property<Boolean> getBundleIcu();

  /** Patterns of types and members to keep for reflection. */
  ListProperty<String> getKeep();

  /** Whether dependencies are converted only as far as they are used. */
  Property<Boolean> getTrim();

  /** Whether warnings are errors. */
  Property<Boolean> getStrict();

  /** The class directory, which belongs to this import alone. */
  DirectoryProperty getOut();

  /** Where to write Java stubs of the API, with Javadoc. */
  RegularFileProperty getSourcesJar();

  /** Where conversions and packages are kept. */
  DirectoryProperty getCacheDir();

  /** How many threads convert. */
  Property<Integer> getThreads();

  /** Whether to do without the network. */
  Property<Boolean> getOffline();

  /** The address of the proxy through which feeds are reached. */
  Property<String> getProxy();

  /** The hosts that are reached without the proxy. */
  ListProperty<String> getNoProxy();

  /** For how many seconds a feed may be silent. */
  Property<Integer> getNetworkTimeout();

  /** How often a failed request is made again. */
  Property<Integer> getRetries();

  /** The {@code dotnet} command that builds projects. */
  RegularFileProperty getDotnetExecutable();
}
