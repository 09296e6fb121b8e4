package dev.stockade.bench.ladder;

import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.Seller;
import dev.stockade.bench.lab.Service;
import dev.stockade.bench.lab.Store;
import dev.stockade.testkit.Child;
import dev.stockade.testkit.Proxy;
import java.time.Duration;
import java.util.List;

/** Two instances, a store and its replica, with a {@link Proxy} on every way between them. */
final class Rig {
  final Duration lease;
  final Proxy firstLink;
  final Proxy secondLink;

  private final Lab lab;
  private final Rung.Program program;
  private final Service second;
  private Service first;
  private Store master;
  private Replica replica;

  private record Replica(Store server, Proxy link) {
    static Replica of(Lab lab, Store master) {
      Proxy link = lab.proxyTo(master.port());
      Replica replica = new Replica(master.newReplica(lab, link.port()), link);
      master.awaitReplica();
      return replica;
    }
  }

  Rig(Lab lab, Rung.Program program, Duration lease) {
    this.lab = lab;
    this.program = program;
    this.lease = lease;
    master = program.startStore(lab);
    replica = Replica.of(lab, master);
    firstLink = lab.proxyTo(master.port());
    secondLink = lab.proxyTo(master.port());
    List<Service> services = program.startTwo(lab, firstLink.port(), secondLink.port(), lease);
    first = services.get(0);
    second = services.get(1);
  }

  Child firstProcess() {
    return first.child();
  }

  Seller first(Rung rung) {
    return rung.on(first, master);
  }

  Seller second(Rung rung) {
    return rung.on(second, master);
  }

  /**
   * Undoes the last trial: removes what it left in the store, and replaces an instance it killed.
   */
  void reset() {
    master.flush();
    if (!first.child().handle().isAlive()) {
      first = program.start(lab, firstLink.port(), lease);
    }
  }

  /** Lets the replica catch up once more, and then no further. */
  void lagReplica() {
    master.awaitReplica();
    replica.link.hold();
  }

  /** Kills the master, promotes the replica, and gives it a replica of its own. */
  void failOver() {
    master.kill();
    master = replica.server;
    master.promote();
    firstLink.redirect(master.port());
    secondLink.redirect(master.port());
    replica = Replica.of(lab, master);
  }
}
