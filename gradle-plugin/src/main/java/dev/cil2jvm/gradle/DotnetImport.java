package dev.cil2jvm.gradle;

import dev.cil2jvm.loader.Converter.Operation;
import dev.cil2jvm.loader.Reply;
import java.io.IOException;
import java.nio.file.Files;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.InputFile;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;

/** Converts .NET assemblies into a class directory. The {@code dotnet} block configures it. */
@CacheableTask
public abstract class DotnetImport extends CompilerTask {
  /** Stands for the request and for every file that it leads to. */
  @InputFile
  @PathSensitive(PathSensitivity.NONE)
  protected abstract RegularFileProperty getFingerprint();

  /** What {@link DotnetResolve} wrote. */
  @Internal
  protected abstract RegularFileProperty getRequest();

  /** The class directory. */
  @OutputDirectory
  public abstract DirectoryProperty getOut();

  /** Java stubs of the API, if they are asked for. */
  @Optional
  @OutputFile
  public abstract RegularFileProperty getSourcesJar();

  /** The classes without their synthetic members, to compile against. */
  @OutputFile
  protected abstract RegularFileProperty getHeaders();

  /** By this list the compiler knows its own files, also after the build cache restored them. */
  @OutputFile
  protected abstract RegularFileProperty getFileList();

  /** For {@link DotnetWarnings}. */
  @OutputFile
  protected abstract RegularFileProperty getWarnings();

  /** For {@link DotnetIcu}. */
  @OutputFile
  protected abstract RegularFileProperty getIcuOwner();

  @TaskAction
  protected void convert() throws IOException {
    Reply reply = call(Operation.CONVERT, Files.readString(path(getRequest())));
    write(getWarnings(), String.join(DotnetWarnings.SEPARATOR, reply.warnings()));
    write(getIcuOwner(), reply.icuOwner().orElse(""));
    getLogger().info(reply.summary());
  }
}
