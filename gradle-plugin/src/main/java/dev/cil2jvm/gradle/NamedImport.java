package dev.cil2jvm.gradle;

import org.gradle.api.Named;
import org.gradle.api.provider.Property;

/** An import beside the default one, with options of its own. */
public interface NamedImport extends ImportOptions, Named {
  /** The source set that gets the classes: by default the one of this name, else {@code main}. */
  Property<String> getSourceSet();
}
