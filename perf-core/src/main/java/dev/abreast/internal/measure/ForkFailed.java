package dev.abreast.internal.measure;

import dev.abreast.internal.model.Failure;

/** A fork threw, exited or hung. */
public final class ForkFailed extends Exception {
  private final Failure failure;

  public ForkFailed(Failure failure) {
    super(failure.text(), null, false, false);
    this.failure = failure;
  }

  public Failure failure() {
    return failure;
  }
}
