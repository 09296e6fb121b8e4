package dev.stockade.tracing;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one request waited for, and when, by {@link System#nanoTime}. It travels with the request's
 * deadline, and exists only while tracing or the slow log is on. Any thread may add to it.
 */
public final class Timeline {
  // An audit or an export makes thousands of calls. The totals count them all.
  private static final int MOST_STEPS = 64;

  record Step(Stage stage, long start, long end) {}

  /** An entry of the batch that this request is. */
  record Entry(String operationId, int status, String code, Timeline timeline) {}

  private final List<Step> steps = new ArrayList<>(4);
  private final List<Entry> entries = new ArrayList<>(0);
  private final long[] totals = new long[Stage.values().length];
  private final @Nullable Step[] latest = new Step[Stage.values().length];

  /** Records a stage that lasted from {@code start} until now, and answers now. */
  public long lap(Stage stage, long start) {
    long now = System.nanoTime();
    add(new Step(stage, start, now));
    return now;
  }

  /** Takes over the steps of a call that this request shared with others. */
  public void addAll(Timeline call) {
    call.steps().forEach(this::add);
  }

  public synchronized void addEntry(
      String operationId, int status, String code, Timeline timeline) {
    entries.add(new Entry(operationId, status, code, timeline));
  }

  synchronized List<Step> steps() {
    return List.copyOf(steps);
  }

  synchronized List<Entry> entries() {
    return List.copyOf(entries);
  }

  @SuppressWarnings("EnumOrdinal") // A map for each request would cost more.
  synchronized long nanosIn(Stage stage) {
    return totals[stage.ordinal()];
  }

  long nanosWaited() {
    return Stream.of(Stage.values()).mapToLong(this::nanosIn).sum();
  }

  @SuppressWarnings("EnumOrdinal")
  private synchronized void add(Step step) {
    int index = step.stage().ordinal();
    // Calls that run side by side count once.
    Step before = latest[index];
    long from = before != null && before.end() - step.start() > 0 ? before.end() : step.start();
    totals[index] += Math.max(0, step.end() - from);
    latest[index] = step;

    int last = steps.size() - 1;
    if (last >= 0
        && steps.get(last).stage() == step.stage()
        && steps.get(last).end() == step.start()) {
      steps.set(last, new Step(step.stage(), steps.get(last).start(), step.end()));
    } else if (steps.size() < MOST_STEPS) {
      steps.add(step);
    }
  }
}
