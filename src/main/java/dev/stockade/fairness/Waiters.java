package dev.stockade.fairness;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Those who wait, in order, arranged so that no question walks the queue.
 *
 * <p>A purchase has a seat for each of its carts. Seats with equal carts form a party, since they
 * all fit or none does. Each party stands at one gate: an item and a quantity that it needs. A gate
 * is open while that many are on sale, so every party that fits is at an open one. A party that
 * turns out to lack something else moves to that gate, and is not looked at again until it opens.
 */
final class Waiters {
  /**
   * The order is by round, and then by number: a lot, or the seq of a join.
   *
   * @param entrant its buyer, kept only until its draw
   */
  record Waiter(
      String id,
      int round,
      long number,
      int weight,
      @Nullable String entrant,
      List<Party> parties) {
    List<Units> carts() {
      return parties.stream().map(party -> party.cart).toList();
    }
  }

  /** One of a purchase's carts, by its index from 0. */
  record Seat(Waiter waiter, int choice) implements Comparable<Seat> {
    @Override
    public int compareTo(Seat other) {
      if (waiter.round != other.waiter.round) {
        return Integer.compare(waiter.round, other.waiter.round);
      }
      if (waiter.number != other.waiter.number) {
        return Long.compare(waiter.number, other.waiter.number);
      }
      int byId = waiter.id.compareTo(other.waiter.id);
      return byId != 0 ? byId : Integer.compare(choice, other.choice);
    }

    Units cart() {
      return party().cart;
    }

    private Party party() {
      return waiter.parties.get(choice);
    }
  }

  static final class Party {
    private final Units cart;
    private final Units needs;
    private final TreeSet<Seat> members = new TreeSet<>();
    private Gate gate;

    private Party(Units cart, Units needs, Gate gate) {
      this.cart = cart;
      this.needs = needs;
      this.gate = gate;
    }
  }

  private static final class Gate {
    /** The first of each party that stands here. */
    final TreeSet<Seat> leaders = new TreeSet<>();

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
  private final TreeSet<Seat> front = new TreeSet<>();

  Waiters(Shelves shelves) {
    this.shelves = shelves;
  }

  int size() {
    return byId.size();
  }

  @Nullable Waiter find(String id) {
    return byId.get(id);
  }

  /** Gives a purchase a place, instead of any that it had. */
  void put(
      String id, int round, long number, int weight, @Nullable String entrant, List<Units> carts) {
    leave(id);
    List<Party> own =
        carts.stream().map(cart -> parties.computeIfAbsent(cart, this::newParty)).toList();
    // For a short list, copyOf takes half the memory.
    seat(new Waiter(id, round, number, weight, entrant, List.copyOf(own)));
  }

  /**
   * Gives new numbers to those of the latest round. Seating them again in order is far quicker than
   * moving each.
   */
  void renumber(int round, ToLongFunction<Waiter> number) {
    Seat first = new Seat(new Waiter("", round, Long.MIN_VALUE, 1, null, List.of()), 0);
    List<Seat> moved = new ArrayList<>();
    for (Party party : parties.values()) {
      update(
          party,
          () -> {
            SortedSet<Seat> ofRound = party.members.tailSet(first);
            ofRound.stream().filter(seat -> seat.choice == 0).forEach(moved::add);
            ofRound.clear();
          });
    }
    moved.replaceAll(
        seat -> {
          Waiter old = seat.waiter;
          Waiter waiter =
              new Waiter(old.id, round, number.applyAsLong(old), old.weight, null, old.parties);
          byId.put(old.id, waiter);
          return new Seat(waiter, 0);
        });
    Collections.sort(moved);
    moved.forEach(seat -> seat(seat.waiter));
  }

  private void seat(Waiter waiter) {
    byId.put(waiter.id, waiter);
    for (int choice = 0; choice < waiter.parties.size(); choice++) {
      Seat seat = new Seat(waiter, choice);
      update(seat.party(), () -> seat.party().members.add(seat));
    }
  }

  void leave(String id) {
    Waiter waiter = byId.remove(id);
    for (int choice = 0; waiter != null && choice < waiter.parties.size(); choice++) {
      Seat seat = new Seat(waiter, choice);
      Party party = seat.party();
      update(party, () -> party.members.remove(seat));
      if (party.members.isEmpty()) {
        parties.remove(party.cart);
        party.needs.bySku().keySet().forEach(sku -> partiesOf(sku).remove(party));
      }
    }
  }

  /** Empties the queue, and hands over the id of each who was in it. */
  void leaveAll(Consumer<String> ids) {
    Stream.of(parties, partiesBySku, gates).forEach(Map::clear);
    front.clear();
    byId.keySet().forEach(ids);
    byId.clear();
  }

  /** Must be told of every change to what is on sale. */
  void stockMoved(String sku, long from, long to) {
    NavigableMap<Long, Gate> ofItem = gates.get(sku);
    if (ofItem != null) {
      for (Gate gate :
          ofItem.subMap(Math.min(from, to), false, Math.max(from, to), true).values()) {
        update(gate, () -> gate.open = to > from);
      }
    }
  }

  /** The earliest purchase of which any cart fits, with the first cart that does. */
  @Nullable Seat firstThatFits() {
    while (!front.isEmpty()) {
      Seat leader = front.first();
      Party party = leader.party();
      String lacking = shelves.lacking(party.needs);
      if (lacking == null) {
        return leader;
      }
      update(party, () -> party.gate = gate(party.needs, lacking));
    }
    return null;
  }

  /** The id of a purchase with a cart that fits and needs one of these items, if there is one. */
  @Nullable String passedBy(Units taken) {
    // Nobody fits, unless turns are held up or under way. Only then are the parties searched.
    if (firstThatFits() == null) {
      return null;
    }
    for (String sku : taken.bySku().keySet()) {
      for (Party party : partiesBySku.getOrDefault(sku, Set.of())) {
        if (shelves.lacking(party.needs) == null) {
          return party.members.first().waiter.id;
        }
      }
    }
    return null;
  }

  private Party newParty(Units cart) {
    Units needs = shelves.needs(cart);
    Set<String> skus = needs.bySku().keySet();
    Party party = new Party(cart, needs, gate(needs, skus.iterator().next()));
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
            quantity -> new Gate(quantity <= shelves.onSale(sku)));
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
