package dev.cil2jvm.maven;

import dev.cil2jvm.loader.Request;
import java.io.File;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugins.annotations.Parameter;

/** The compiler's options. Each field is passed on under its own name. */
abstract class ImportOptions extends AbstractMojo {
  /** What to convert: assemblies, folders, globs, {@code .nupkg} files and projects. */
  @Parameter List<String> assemblies;

  /** Globs of assemblies to leave out. */
  @Parameter private List<String> excludes;

  /** Folders to look for dependencies in, after the assemblies' own. */
  @Parameter private List<String> references;

  /** Assemblies that declare patches, replacements and exception mappings. */
  @Parameter private List<String> bindings;

  /** Assemblies that take the place of those that have their names. */
  @Parameter private List<String> replace;

  /** NuGet packages to convert, such as {@code Newtonsoft.Json@13.0.3}. */
  @Parameter List<String> nuget;

  /** The feeds to use in place of the configured ones: addresses, folders or names. */
  @Parameter private List<String> feeds;

  /** The only {@code nuget.config} to read. */
  @Parameter(property = "cil2jvm.nugetConfig")
  private File nugetConfig;

  /** Where the packages' versions and hashes are recorded. */
  @Parameter private File lockFile;

  /** Whether a lock file that would have to change is an error. */
  @Parameter(property = "cil2jvm.locked")
  private Boolean locked;

  /** The configuration in which projects are built. */
  @Parameter(property = "cil2jvm.projectConfiguration")
  private String projectConfiguration;

  /** The Java package of framework and dependency types. */
  @Parameter private String runtimePackage;

  /** A package to put before those of the assemblies. */
  @Parameter private String packagePrefix;

  /** The Java package of each of these namespaces. */
  @Parameter private Map<String, String> packages;

  /** Whether every culture behaves as the invariant one. */
  @Parameter private Boolean invariantGlobalization;

  /** Whether the output includes a copy of ICU4J of its own. */
  @Parameter(defaultValue = "true")
  private Boolean bundleIcu;

  /** Patterns of types and members to keep for reflection. */
  @Parameter private List<String> keep;

  /** Whether dependencies are converted only as far as they are used. */
  @Parameter private Boolean trim;

  /** Whether warnings are errors. */
  @Parameter(property = "cil2jvm.strict")
  private Boolean strict;

  /**
   * The class directory. The default is on the goal's class paths, and for main classes in the jar.
   */
  @Parameter File out;

  /** Where to write Java stubs of the API, with Javadoc. */
  @Parameter File sourcesJar;

  /** Where conversions and packages are kept. */
  @Parameter(property = "cil2jvm.cacheDir")
  private File cacheDir;

  /** How many threads convert. */
  @Parameter(property = "cil2jvm.threads")
  private Integer threads;

  /** Whether to do without the network. */
  @Parameter(property = "cil2jvm.offline", defaultValue = "${settings.offline}")
  private Boolean offline;

  /** The address of the proxy through which feeds are reached. */
  @Parameter(property = "cil2jvm.proxy")
  private String proxy;

  /** The hosts that are reached without the proxy. */
  @Parameter private List<String> noProxy;

  /** For how many seconds a feed may be silent. */
  @Parameter(property = "cil2jvm.networkTimeout")
  private Integer networkTimeout;

  /** How often a failed request is made again. */
  @Parameter(property = "cil2jvm.retries")
  private Integer retries;

  /** The {@code dotnet} command that builds projects. */
  @Parameter(property = "cil2jvm.dotnetExecutable")
  private File dotnetExecutable;

  Request request(File base) {
    Request request = new Request(base);
    for (Field field : ImportOptions.class.getDeclaredFields()) {
      try {
        request.option(field.getName(), field.get(this));
      } catch (IllegalAccessException error) {
        throw new IllegalStateException(error);
      }
    }
    return request;
  }
}
