package dev.abreast.internal.model;

import java.util.Map;

/**
 * What absolute times depend on, besides the code. Times from two setups cannot be compared.
 *
 * @param machine the processor and its cores; empty where the record names none
 * @param jvm empty where the record names none
 */
public record Setup(String machine, String jvm) {
  /** The setup of a run's environment. */
  public static Setup of(Map<String, String> environment) {
    String processor = environment.getOrDefault("processor", environment.getOrDefault("arch", ""));
    String cores = environment.get("cores");
    return new Setup(
        cores == null
            ? processor
            : processor + ", " + cores + (cores.equals("1") ? " core" : " cores"),
        environment.getOrDefault("jvm", ""));
  }
}
