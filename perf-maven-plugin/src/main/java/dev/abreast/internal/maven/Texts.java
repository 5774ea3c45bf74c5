package dev.abreast.internal.maven;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects the values that are set, by name. */
record Texts(Map<String, String> map) {
  Texts() {
    this(new HashMap<>());
  }

  Texts with(String name, @Nullable String value) {
    if (value != null) {
      map.put(name, value);
    }
    return this;
  }
}
