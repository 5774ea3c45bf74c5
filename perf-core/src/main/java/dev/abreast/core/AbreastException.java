package dev.abreast.core;

/**
 * A setting or a class path that Abreast cannot use. The message gives the cause and the remedy.
 */
public final class AbreastException extends RuntimeException {
  AbreastException(String message) {
    super(message);
  }
}
