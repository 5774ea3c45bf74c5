package dev.abreast.internal.fork;

/** One benchmark thread's clocks over one slice. A clock that is missing reads NaN. */
final class Worker {
  final Samples samples = new Samples();
  double bytes;
  double cpu;
  long wall;

  void start() {
    cpu = ThreadClocks.ownCpu();
    wall = System.nanoTime();
    bytes = ThreadClocks.ownBytes();
  }

  void stop() {
    bytes = ThreadClocks.ownBytes() - bytes;
    wall = System.nanoTime() - wall;
    cpu = ThreadClocks.ownCpu() - cpu;
  }
}
