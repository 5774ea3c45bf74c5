package dev.abreast.it;

import static org.assertj.core.api.Assertions.assertThat;

/** How a program ended, and what it printed. */
record Finished(int exitCode, String output) {
  Finished succeeded() {
    assertThat(exitCode).as("the exit code after%n%s", output).isZero();
    return this;
  }

  /** No failure that a user can meet comes with a stack trace. */
  Finished failed() {
    assertThat(exitCode).as("the exit code after%n%s", output).isNotZero();
    assertThat(output).doesNotContainPattern("\\sat [\\w.$/]+ ?\\(\\w+\\.java:\\d+\\)");
    return this;
  }

  Finished said(String... texts) {
    assertThat(output).contains(texts);
    return this;
  }

  Finished didNotSay(String... texts) {
    assertThat(output).doesNotContain(texts);
    return this;
  }
}
