package dev.stockade.fairness;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Those who wait, in order, arranged so that no question walks the queue.
 *
 * <p>Purchases with equal needs form a party, since they all fit or none does. Each party stands at
 * one gate: an item and a quantity that it needs. A gate is open while that many are available, so
 * every party that fits is at an open one. A party that turns out to lack something else moves to
 * that gate, and is not looked at again until it opens.
 */
final class Waiters {
  /** Until the draw, ranks follow arrival and decide nothing. */
  private record Waiter(String id, String buyer, long rank, Party party) {}

  private static final Comparator<Waiter> IN_ORDER =
      Comparator.comparingLong(Waiter::rank).thenComparing(Waiter::id);

  private static final class Party {
    final Units needs;
    final TreeSet<Waiter> members = new TreeSet<>(IN_ORDER);
    Gate gate;

    Party(Units needs, Gate gate) {
      this.needs = needs;
      this.gate = gate;
    }
  }

  private static final class Gate {
    /** The first of each party that stands here. */
    final TreeSet<Waiter> leaders = new TreeSet<>(IN_ORDER);

    boolean open;

    Gate(boolean open) {
      this.open = open;
    }
  }

  private final Shelves shelves;
  private final Map<String, Waiter> byId = new HashMap<>();
  private final Map<Units, Party> parties = new HashMap<>();
  private final Map<String, Set<Party>> partiesBySku = new HashMap<>();
  private final Map<String, NavigableMap<Long, Gate>> gates = new HashMap<>();

  /** The first leader at each open gate. */
  private final TreeSet<Waiter> front = new TreeSet<>(IN_ORDER);

  Waiters(Shelves shelves) {
    this.shelves = shelves;
  }

  int size() {
    return byId.size();
  }

  /** Null unless that purchase waits. */
  @Nullable Units needsOf(String id) {
    Waiter waiter = byId.get(id);
    return waiter == null ? null : waiter.party.needs;
  }

  /** Puts a purchase at the back: behind every lot, and every earlier event. */
  void join(String id, String buyer, Units needs, long seq) {
    add(id, buyer, (1L << Draw.LOT_BITS) + seq, needs);
  }

  void changeInPlace(String id, Units needs) {
    Waiter old = remove(id);
    add(id, old.buyer, old.rank, needs);
  }

  void leave(String id) {
    remove(id);
  }

  void reorder(Draw draw) {
    for (String id : List.copyOf(byId.keySet())) {
      Waiter old = remove(id);
      add(id, old.buyer, draw.lot(old.buyer), old.party.needs);
    }
  }

  /** Must be told of every change to what is available. */
  void stockMoved(String sku, long from, long to) {
    NavigableMap<Long, Gate> ofItem = gates.get(sku);
    if (ofItem != null) {
      for (Gate gate :
          ofItem.subMap(Math.min(from, to), false, Math.max(from, to), true).values()) {
        update(gate, () -> gate.open = to > from);
      }
    }
  }

  /** The id of the earliest purchase whose whole cart fits, if there is one. */
  @Nullable String firstThatFits() {
    while (!front.isEmpty()) {
      Waiter leader = front.first();
      Party party = leader.party;
      String lacking = shelves.lacking(party.needs);
      if (lacking == null) {
        return leader.id;
      }
      update(party, () -> party.gate = gate(party.needs, lacking));
    }
    return null;
  }

  /** The id of a purchase whose cart fits and needs one of these items, if there is one. */
  @Nullable String passedBy(Units taken) {
    // Nobody fits, unless turns are held up or under way. Only then are the parties searched.
    if (firstThatFits() == null) {
      return null;
    }
    for (String sku : taken.bySku().keySet()) {
      for (Party party : partiesBySku.getOrDefault(sku, Set.of())) {
        if (shelves.lacking(party.needs) == null) {
          return party.members.first().id;
        }
      }
    }
    return null;
  }

  private void add(String id, String buyer, long rank, Units needs) {
    Party party = parties.computeIfAbsent(needs, this::newParty);
    Waiter waiter = new Waiter(id, buyer, rank, party);
    byId.put(id, waiter);
    update(party, () -> party.members.add(waiter));
  }

  private Waiter remove(String id) {
    Waiter waiter = requireNonNull(byId.remove(id));
    Party party = waiter.party;
    update(party, () -> party.members.remove(waiter));
    if (party.members.isEmpty()) {
      parties.remove(party.needs);
      party.needs.bySku().keySet().forEach(sku -> partiesOf(sku).remove(party));
    }
    return waiter;
  }

  private Party newParty(Units needs) {
    Set<String> skus = needs.bySku().keySet();
    Party party = new Party(needs, gate(needs, skus.iterator().next()));
    skus.forEach(sku -> partiesOf(sku).add(party));
    return party;
  }

  private Set<Party> partiesOf(String sku) {
    return partiesBySku.computeIfAbsent(sku, first -> new HashSet<>());
  }

  private Gate gate(Units needs, String sku) {
    return gates
        .computeIfAbsent(sku, first -> new TreeMap<>())
        .computeIfAbsent(
            requireNonNull(needs.bySku().get(sku)),
            quantity -> new Gate(quantity <= shelves.available(sku)));
  }

  /** Changes a party's members or gate, and keeps its leader on show. */
  private void update(Party party, Runnable change) {
    if (!party.members.isEmpty()) {
      update(party.gate, () -> party.gate.leaders.remove(party.members.first()));
    }
    change.run();
    if (!party.members.isEmpty()) {
      update(party.gate, () -> party.gate.leaders.add(party.members.first()));
    }
  }

  private void update(Gate gate, Runnable change) {
    if (gate.open && !gate.leaders.isEmpty()) {
      front.remove(gate.leaders.first());
    }
    change.run();
    if (gate.open && !gate.leaders.isEmpty()) {
      front.add(gate.leaders.first());
    }
  }
}
