package dev.abreast.internal.check;

import dev.abreast.internal.measure.Sampler;
import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Listener;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.model.Words;
import dev.abreast.internal.settings.Settings;
import dev.abreast.internal.stats.Looks;
import dev.abreast.internal.verdict.Judge;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.lang3.ObjectUtils;

/** Estimates a run's time, and says how far it has got. */
final class Progress {
  private final List<Task> tasks;
  private final Paces paces;

  private final Listener listener;
  private int current = -1;
  private int startPairs;
  private long startNanos;

  /** Takes the tasks that will be measured. */
  Progress(List<Task> tasks, Paces paces, Listener listener) {
    this.tasks = tasks;
    this.paces = paces;

    this.listener = listener;
  }

  /**
   * The first looks, and as much of the usual rest as the budget allows. A case that awaits its
   * screening counts as that one fork.
   */
  static Duration estimate(
      List<Task> tasks, Function<Subject, Duration> forkTime, Settings settings) {
    Duration firstLooks = Duration.ZERO;
    Duration usual = Duration.ZERO;
    for (Task task : tasks) {
      Duration fork = forkTime.apply(task.subject());
      int extra =
          task.likeForLike() == null || task.screening() != null ? 0 : 2 * LikeForLike.PAIRS;
      firstLooks =
          firstLooks.plus(fork.multipliedBy(Math.min(task.sureForks(), 2L * Looks.FIRST) + extra));
      usual = usual.plus(fork.multipliedBy((long) task.sureForks() + extra));
    }
    return ObjectUtils.max(firstLooks, ObjectUtils.min(usual, settings.budgetFor(tasks.size())));
  }

  void measuring(int index, int done, int wanted) {
    if (index != current || done < startPairs) {
      current = index;
      startPairs = done;
      startNanos = System.nanoTime();
    }
    Task task = tasks.get(index);
    boolean paired = task.paired();
    int goal = paired ? wanted : Sampler.LONE_FORKS;
    Duration step =
        done > startPairs
            ? Duration.ofNanos(System.nanoTime() - startNanos).dividedBy(done - startPairs)
            : paces.fork(task.subject()).multipliedBy(paired ? 2 : 1);
    Duration left = step.multipliedBy(goal - done).plus(leftForOthers(index));
    listener.progress(
        (index + 1)
            + "/"
            + tasks.size()
            + " "
            + task.subject().id().label()
            + ": "
            + (paired ? "pair " : "fork ")
            + (done + 1)
            + " of "
            + goal
            + ", about "
            + Words.duration(left)
            + " left");
  }

  private Duration leftForOthers(int index) {
    List<Evidence> all = tasks.stream().map(task -> task.witness().evidence()).toList();
    Judge judge = Judge.of(all);
    Duration left = Duration.ZERO;
    for (int i = 0; i < all.size(); i++) {
      Evidence evidence = all.get(i);
      if (i != index && evidence.status() == Evidence.Status.PENDING) {
        left = left.plus(paces.fork(evidence.subject()).multipliedBy(tasks.get(i).forks()));
      } else if (i != index && judge.suspicion(evidence).isPresent()) {
        left =
            left.plus(
                evidence
                    .pace()
                    .multipliedBy(
                        Looks.after(evidence.pairs()).orElse(evidence.pairs()) - evidence.pairs()));
      }
    }
    return left;
  }
}
