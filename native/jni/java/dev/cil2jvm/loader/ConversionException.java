package dev.cil2jvm.loader;

/** An import failed for a reason that the message names in full. */
public final class ConversionException extends Exception {
  private static final long serialVersionUID = 1;

  ConversionException(String message) {
    super(message);
  }

  ConversionException(String message, Throwable cause) {
    super(message, cause);
  }
}
