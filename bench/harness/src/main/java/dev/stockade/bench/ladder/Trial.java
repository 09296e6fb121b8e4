package dev.stockade.bench.ladder;

import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Seller;
import dev.stockade.testkit.Proxy;
import dev.stockade.testkit.Wait;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One sale of 100 units to 1,000 buyers, which begins with a fault. */
final class Trial {
  static final int STOCK = 100;
  static final int BUYERS = 1000;

  /** How many buyers come while a fault lasts. */
  private static final int WAVE = 50;

  /** Longer than Stockade's request timeout, so that it has to answer while the replica lags. */
  private static final Duration LAG = Duration.ofSeconds(4);

  private static final int PATIENCE_IN_LEASES = 6;
  private static final int REHEARSAL_BUYERS = 4;

  private final Rig rig;
  private final Seller first;
  private final Seller second;
  private final Sale sale = Sale.of(STOCK);
  private final Crowd crowd = new Crowd(sale);
  private List<Seller> running;

  private Trial(Rig rig, Rung rung) {
    this.rig = rig;
    first = rig.first(rung);
    second = rig.second(rung);
    running = List.of(first, second);
  }

  static Outcome run(Rig rig, Rung rung, Consumer<Trial> fault) {
    rig.reset();
    Trial trial = new Trial(rig, rung);
    try (Crowd crowd = trial.crowd) {
      trial.rehearse();
      trial.second.open(trial.sale);
      fault.accept(trial);
      crowd.send(BUYERS - crowd.size(), trial.running);
      return crowd.outcome(rig.lease.multipliedBy(PATIENCE_IN_LEASES));
    }
  }

  /** Loads classes and scripts first, so that the fault is the only thing that goes wrong. */
  private void rehearse() {
    Sale rehearsal = Sale.endless();
    second.open(rehearsal);
    try (Crowd few = new Crowd(rehearsal)) {
      Wait.until("both instances sell", few.send(REHEARSAL_BUYERS, running)::getAsBoolean);
    }
  }

  /**
   * The instance dies as its write leaves: the store takes the unit, and the buyer hears nothing.
   */
  void killMidPurchase() {
    Proxy.Stall write = rig.firstLink.stall(writeFor(crowd.nextBuyer()));
    crowd.send(1, running);
    Wait.until("the purchase is about to write", write::hasBegun);
    rig.firstProcess().kill();
    write.release();
    Wait.until("the write has reached the store", () -> second.taken(sale) > 0);
    running = List.of(second);
  }

  /** The instance stalls just before its write, while the other one goes on selling. */
  void stallBeforeWrite() {
    Proxy.Stall write = rig.firstLink.stall(writeFor(crowd.nextBuyer()));
    BooleanSupplier stalledBuyer = crowd.send(1, running);
    Wait.until("the purchase is about to write", write::hasBegun);
    rig.firstProcess().freeze();
    outlastLease();
    Await.within(rig.lease.multipliedBy(2), crowd.send(WAVE, List.of(second)));
    write.release();
    rig.firstProcess().thaw();
    Wait.until("the stalled buyer has an answer", stalledBuyer::getAsBoolean);
  }

  /**
   * The instance stalls just before its release, and wakes when a successor is between reading and
   * writing. If it now removes the successor's lock, a third buyer gets the same unit.
   */
  void stallBeforeRelease() {
    Proxy.Stall release = rig.firstLink.stall(releaseAfter(writeFor(crowd.nextBuyer())));
    BooleanSupplier stalledBuyer = crowd.send(1, running);
    Wait.until("the holder is about to release", release::hasBegun);
    rig.firstProcess().freeze();
    outlastLease();

    Proxy.Stall successorsWrite = rig.secondLink.stall(writeFor(crowd.nextBuyer()));
    BooleanSupplier successor = crowd.send(1, List.of(second));
    // A lock without an expiry lets the successor in only after the release.
    Await.within(rig.lease, successorsWrite::hasBegun);
    release.release();
    rig.firstProcess().thaw();
    Wait.until("the successor is about to write", successorsWrite::hasBegun);

    // Well within the successor's lease, which must not run out too.
    BooleanSupplier third = crowd.send(1, List.of(first));
    Await.within(rig.lease.dividedBy(2), third);
    successorsWrite.release();
    List.of(stalledBuyer, successor, third)
        .forEach(buyer -> Wait.until("the first buyers have answers", buyer::getAsBoolean));
  }

  /** The master takes purchases that its replica never sees, and dies. */
  void failOverToLaggingReplica() {
    rig.lagReplica();
    Await.within(LAG, crowd.send(WAVE, running));
    rig.failOver();
  }

  private void outlastLease() {
    Await.pause(rig.lease.plus(rig.lease.dividedBy(10)));
  }

  /** The command that takes the unit: a lock design's HSET, or the call that names the buyer. */
  private static Predicate<String> writeFor(String buyer) {
    return data -> data.contains("\r\nHSET\r\n") || data.contains(buyer);
  }

  private static Predicate<String> releaseAfter(Predicate<String> write) {
    AtomicBoolean written = new AtomicBoolean();
    return data -> {
      if (write.test(data)) {
        written.set(true);
        return false;
      }
      return written.get() && (data.contains("\r\nDEL\r\n") || data.contains("\r\nEVAL"));
    };
  }
}
