package dev.cil2jvm.maven;

import dev.cil2jvm.loader.ConversionException;
import dev.cil2jvm.loader.Converter;
import dev.cil2jvm.loader.Converter.Operation;
import dev.cil2jvm.loader.Request;
import java.io.File;
import org.apache.maven.model.InputLocation;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Refuses a mistyped option, which Maven would pass over. */
final class Spelling {
  private Spelling() {}

  static void check(MojoExecution execution, Converter converter, File base)
      throws MojoFailureException {
    Plugin plugin = execution.getPlugin();
    PluginExecution own = plugin.getExecutionsAsMap().get(execution.getExecutionId());
    Object configuration = own == null ? plugin.getConfiguration() : own.getConfiguration();
    if (!(configuration instanceof Xpp3Dom elements)) {
      return;
    }
    for (Xpp3Dom element : elements.getChildren()) {
      if (!execution.getMojoDescriptor().getParameterMap().containsKey(element.getName())) {
        String place =
            element.getInputLocation() instanceof InputLocation location
                ? location.getSource().getLocation() + ": line " + location.getLineNumber() + ": "
                : "";
        throw new MojoFailureException(place + explain(element.getName(), converter, base));
      }
    }
  }

  /** The compiler knows the nearest valid name. */
  private static String explain(String name, Converter converter, File base) {
    try {
      converter.call(Operation.WITHDRAW, new Request(base).option(name, "").toJson());
    } catch (ConversionException error) {
      return error.getMessage();
    }
    return "the option `" + name + "` does not apply to Maven";
  }
}
