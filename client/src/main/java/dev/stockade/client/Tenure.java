package dev.stockade.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.ArrayList;
import java.util.List;

/** One thread's time with a lock, from grant to release, and the watchdog that prolongs it. */
final class Tenure {
  private enum State {
    HELD,
    LOST,
    RELEASED
  }

  private final LockCalls calls;
  private final Acquisition.Granted grant;
  private final Runnable forget;
  private final Thread owner = Thread.currentThread();

  /** Acquisitions not yet undone. Only the owner touches it. */
  private int depth = 1;

  private final List<Runnable> callbacks = new ArrayList<>();
  private State state = State.HELD;
  private long validUntil;
  private Background.Timer renewal = () -> {};
  private Background.Timer expiry = () -> {};

  private Tenure(LockCalls calls, Acquisition.Granted grant, Runnable forget) {
    this.calls = calls;
    this.grant = grant;
    this.forget = forget;
  }

  /** Starts the calling thread's tenure. {@code forget} runs when that thread is done with it. */
  static Tenure begin(LockCalls calls, Acquisition.Granted grant, Runnable forget) {
    Tenure tenure = new Tenure(calls, grant, forget);
    tenure.watchUntil(grant.validUntil());
    return tenure;
  }

  long fence() {
    return grant.fence();
  }

  /** Reads the clock itself, since after a stall the owner may run before any timer does. */
  synchronized boolean isHeld() {
    if (validUntil - System.nanoTime() <= 0) {
      lose();
    }
    return state == State.HELD;
  }

  synchronized void onLost(Runnable callback) {
    if (isHeld()) {
      callbacks.add(callback);
    } else if (state == State.LOST) {
      Background.run(callback);
    }
  }

  void enter() {
    requireHeld();
    depth++;
  }

  void exit() {
    requireOwner();
    if (--depth > 0) {
      requireHeld();
      return;
    }
    forget.run();
    if (!stopWatching()) {
      calls.abandon(grant.token());
      throw lost();
    }
    if (!release()) {
      announceLoss();
      throw lost();
    }
  }

  void requireOwner() {
    if (!Thread.currentThread().equals(owner) || depth == 0) {
      throw new IllegalMonitorStateException("This thread has not acquired lock " + calls.name());
    }
  }

  private void requireHeld() {
    if (!isHeld()) {
      throw lost();
    }
  }

  /** False if the service had dropped the lock before its time, as when Redis lost its data. */
  private boolean release() {
    boolean interrupted = Thread.interrupted();
    try {
      Call<Boolean> call = calls.release(grant.token());
      Outcome<Boolean> outcome = call.send();
      if (!(outcome instanceof Outcome.Ok) && Thread.currentThread().isInterrupted()) {
        calls.abandon(grant.token());
      }
      boolean notHeld = outcome instanceof Outcome.Ok<Boolean> ok && !ok.value();
      // An earlier attempt may have released it, or it may have run out since the work ended.
      return !notHeld || call.wasInDoubt() || nanosLeft() <= 0;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void renew() {
    if (!owner.isAlive()) {
      forget.run();
      lose();
    }
    if (!isHeld()) {
      return;
    }
    long asked = System.nanoTime();
    // If the renewal fails or throws, the expiry timer reports the loss.
    Outcome<LockCalls.Grant> outcome = calls.renew(grant.token(), nanosLeft()).send();
    if (outcome instanceof Outcome.Ok<LockCalls.Grant> ok && ok.value().fence() == grant.fence()) {
      renewed(asked + MILLISECONDS.toNanos(ok.value().validMillis()));
    } else if (outcome instanceof Outcome.Ok || outcome instanceof Outcome.Refused) {
      // Another fence is another grant, won by a delayed acquire after this one had ended.
      lose();
    }
  }

  private synchronized void renewed(long until) {
    if (isHeld()) {
      watchUntil(until);
    }
  }

  private synchronized void watchUntil(long until) {
    validUntil = until;
    expiry.cancel();
    expiry = Background.after(nanosLeft(), this::isHeld);
    renewal = Background.after(nanosLeft() - calls.ttlNanos() * 2 / 3, this::renew);
  }

  private synchronized long nanosLeft() {
    return validUntil - System.nanoTime();
  }

  /** Whether the lock was held up to this moment. */
  private synchronized boolean stopWatching() {
    if (!isHeld()) {
      return false;
    }
    end(State.RELEASED);
    return true;
  }

  private synchronized void lose() {
    if (state == State.HELD) {
      announceLoss();
    }
  }

  private synchronized void announceLoss() {
    end(State.LOST);
    callbacks.forEach(Background::run);
    callbacks.clear();
  }

  private synchronized void end(State last) {
    state = last;
    renewal.cancel();
    expiry.cancel();
  }

  private LockLostException lost() {
    return new LockLostException(calls.name(), grant.fence());
  }
}
