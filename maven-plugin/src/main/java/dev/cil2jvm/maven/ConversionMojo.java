package dev.cil2jvm.maven;

import dev.cil2jvm.loader.ConversionException;
import dev.cil2jvm.loader.Converter;
import dev.cil2jvm.loader.Converter.Operation;
import dev.cil2jvm.loader.Reply;
import dev.cil2jvm.loader.Request;
import java.io.File;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Build;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.MavenProjectHelper;
import org.eclipse.aether.repository.AuthenticationContext;
import org.eclipse.aether.repository.RemoteRepository;
import org.sonatype.plexus.build.incremental.BuildContext;

/** What the goals share. Each execution is one import. */
abstract class ConversionMojo extends ImportOptions {
  private static final String DEFAULT_EXECUTION = "default";
  private static final String LIST_SUFFIX = ".txt";

  /** Whether to leave everything as it is. */
  @Parameter(property = "cil2jvm.skip", defaultValue = "false")
  private boolean skip;

  @Parameter(defaultValue = "${settings.localRepository}/.cache/cil2jvm", readonly = true)
  private File home;

  @Parameter(defaultValue = "${project}", readonly = true)
  private MavenProject project;

  @Parameter(defaultValue = "${session}", readonly = true)
  private MavenSession session;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true)
  private MojoExecution execution;

  @Inject private MavenProjectHelper projectHelper;

  @Inject private BuildContext buildContext;

  abstract String classDirectory(Build build);

  @Override
  public void execute() throws MojoFailureException {
    if (skip) {
      getLog().info("Skipping the import.");
      return;
    }
    out = out == null ? new File(classDirectory(project.getBuild())) : out;
    try {
      Converter converter = Converter.open(home.toPath());
      Spelling.check(execution, converter, project.getBasedir());
      boolean isUsed = Stream.of(assemblies, nuget).anyMatch(it -> it != null && !it.isEmpty());
      boolean changed = withdrawFormerImports(converter, isUsed);
      if (isUsed) {
        changed |= convert(converter);
      } else {
        getLog().warn("Neither <assemblies> nor <nuget> names anything to convert.");
      }
      if (changed) {
        requestRecompilation();
        buildContext.refresh(out);
      }
    } catch (ConversionException error) {
      throw new MojoFailureException(error.getMessage(), error.getCause());
    } catch (IOException error) {
      throw new MojoFailureException("cannot update " + buildDirectory() + ": " + error, error);
    }
  }

  private boolean convert(Converter converter) throws ConversionException {
    String name = name().equals(DEFAULT_EXECUTION) ? null : name();
    Request request = request(project.getBasedir()).option("name", name);
    useProxyOfSettings(request.option("fileList", fileList(name()).toFile()));
    Reply reply = converter.call(Operation.CONVERT, request.toJson());
    reply.warnings().forEach(getLog()::warn);
    getLog().info(reply.summary());
    if (sourcesJar != null) {
      String classifier = (name == null ? "dotnet" : name) + "-sources";
      projectHelper.attachArtifact(project, "jar", classifier, sourcesJar);
    }
    return reply.outputChanged();
  }

  /** Maven's own selector has the password decrypted. */
  private void useProxyOfSettings(Request request) {
    var active = session.getSettings().getActiveProxy();
    if (active == null) {
      return;
    }
    var repositories = session.getRepositorySession();
    var anyFeed = new RemoteRepository.Builder("feed", "default", "https://feed.invalid").build();
    var proxied =
        new RemoteRepository.Builder(anyFeed)
            .setProxy(repositories.getProxySelector().getProxy(anyFeed));
    try (AuthenticationContext secrets =
        AuthenticationContext.forProxy(repositories, proxied.build())) {
      String password = secrets == null ? null : secrets.get(AuthenticationContext.PASSWORD);
      String port = String.valueOf(active.getPort());
      request.defaultProxy(
          active.getHost(), port, active.getUsername(), password, active.getNonProxyHosts());
    }
  }

  /** Removes the classes of executions that the POM no longer has, or that now import nothing. */
  private boolean withdrawFormerImports(Converter converter, boolean isUsed)
      throws ConversionException {
    Set<Path> current = new HashSet<>(Set.of(fileList(name())));
    execution.getPlugin().getExecutions().forEach(it -> current.add(fileList(it.getId())));
    if (!isUsed) {
      current.remove(fileList(name()));
    }
    File[] lists = fileList(name()).getParent().toFile().listFiles();
    boolean changed = false;
    for (File list : lists == null ? new File[0] : lists) {
      if (list.getName().endsWith(LIST_SUFFIX) && !current.contains(list.toPath())) {
        Request request =
            new Request(project.getBasedir()).option("out", out).option("fileList", list);
        changed |= converter.call(Operation.WITHDRAW, request.toJson()).outputChanged();
      }
    }
    return changed;
  }

  /**
   * The compiler plugin overlooks changes in its own output folder, and would keep classes that
   * call an API which is gone. Without its record of the last sources, it compiles them all again.
   */
  private void requestRecompilation() throws IOException {
    Path status = buildDirectory().resolve("maven-status/maven-compiler-plugin");
    if (!Files.isDirectory(status)) {
      return;
    }
    try (Stream<Path> files = Files.walk(status)) {
      for (Path record : files.filter(file -> file.endsWith("inputFiles.lst")).toList()) {
        Files.delete(record);
      }
    }
  }

  /** {@code mvn cil2jvm:import} counts as the unnamed execution. */
  private String name() {
    String id = execution.getExecutionId();
    return id.equals("default-cli") ? DEFAULT_EXECUTION : id;
  }

  /** The lists of one class directory lie together. */
  private Path fileList(String name) {
    String place = buildDirectory().relativize(out.toPath()).toString();
    return buildDirectory()
        .resolve("cil2jvm")
        .resolve(escape(place))
        .resolve(escape(name) + LIST_SUFFIX);
  }

  private static String escape(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8);
  }

  private Path buildDirectory() {
    return Path.of(project.getBuild().getDirectory());
  }
}
