package dev.abreast.testing;

import dev.abreast.internal.model.Listener;
import java.util.ArrayList;
import java.util.List;

/** Keeps what a run says. */
public final class Heard implements Listener {
  public final List<String> facts = new ArrayList<>();
  public final List<String> progress = new ArrayList<>();
  public final List<String> warnings = new ArrayList<>();

  @Override
  public void fact(String name, String value) {
    facts.add(name + ": " + value);
  }

  @Override
  public void progress(String text) {
    progress.add(text);
  }

  @Override
  public void warning(String text) {
    warnings.add(text);
  }
}
