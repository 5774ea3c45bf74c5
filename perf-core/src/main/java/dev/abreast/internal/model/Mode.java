package dev.abreast.internal.model;

import java.util.stream.Stream;

/** JMH's benchmark modes. */
public enum Mode {
  THROUGHPUT("thrpt"),
  AVERAGE_TIME("avgt"),
  SAMPLE_TIME("sample"),
  SINGLE_SHOT("ss");

  private final String label;

  Mode(String label) {
    this.label = label;
  }

  /** JMH's short name. */
  public String label() {
    return label;
  }

  public static Mode ofLabel(String label) {
    return Stream.of(values()).filter(mode -> mode.label.equals(label)).findFirst().orElseThrow();
  }
}
