package dev.abreast.internal.jmh;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class HeapGrowthTest {
  private static final String HOTSPOT = "OpenJDK 64-Bit Server VM 17.0.15";

  @Test
  void g1GrowsItsHeapLater() {
    assertThat(HeapGrowth.flags(HOTSPOT, List.of("-XX:+UseG1GC", "-Xmx1g")))
        .containsExactly("-XX:GCTimeRatio=1");
  }

  @Test
  void otherCollectorsAndJvmsAndTheUsersOwnSettingAreLeftAlone() {
    assertThat(HeapGrowth.flags(HOTSPOT, List.of("-XX:+UseParallelGC"))).isEmpty();
    assertThat(HeapGrowth.flags(HOTSPOT, List.of("-XX:GCTimeRatio=12"))).isEmpty();
    assertThat(HeapGrowth.flags("Eclipse OpenJ9 VM openj9-0.40.0", List.of())).isEmpty();
  }
}
