package dev.stockade.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stockade.inventory.Status;
import dev.stockade.store.format.CartCodec;
import dev.stockade.store.format.Catalogue;
import dev.stockade.store.format.Packer;
import dev.stockade.store.format.StoredPlace;
import dev.stockade.store.format.StoredRecord;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Members of the queue's sorted set, as lua/lib/queue/places.lua has them. Here each is text with
 * one character for each byte.
 */
final class Members {
  private static final char LANE = 'a';
  private static final char TAIL = 'b';
  private static final int KIND_AT = 3;
  private static final int ORDER_AND_ID_LENGTH = 24;

  private Members() {}

  /** Those that a purchase should have, which are none unless it waits. */
  static Set<String> of(StoredRecord record, Catalogue catalogue) {
    StoredPlace place = record.place();
    if (record.state().status() != Status.WAITING || place == null) {
      return Set.of();
    }
    Set<String> members = new LinkedHashSet<>();
    Set<String> tails = Takings.mostOf(record.state().carts()).keySet();
    for (CartCodec.Expanded cart : record.state().carts()) {
      members.add(
          member(
              place,
              new Packer()
                  .number(1, LANE)
                  .counted(2, CartCodec.encode(List.of(cart.cart()), catalogue)),
              record.id()));
      if (cart.cart().units() == 1 && cart.used().isEmpty()) {
        tails.remove(cart.cart().lines().get(0).sku());
      }
    }
    tails.forEach(
        sku ->
            members.add(
                member(
                    place,
                    new Packer().number(1, TAIL).number(2, catalogue.get(sku).position()),
                    record.id())));
    return members;
  }

  /** Whether it stands for a purchase. Any other is a hint. */
  static boolean isPlace(String member) {
    return member.length() > KIND_AT + ORDER_AND_ID_LENGTH
        && (member.charAt(KIND_AT) == TAIL || isInLane(member));
  }

  static boolean isInLane(String place) {
    return place.charAt(KIND_AT) == LANE;
  }

  static String prefixOf(String place) {
    return place.substring(0, place.length() - ORDER_AND_ID_LENGTH);
  }

  static String idOf(String place) {
    return place.substring(place.length() - Scope.ID_LENGTH);
  }

  static byte[] bytes(String member) {
    return member.getBytes(ISO_8859_1);
  }

  private static String member(StoredPlace place, Packer line, String id) {
    return new String(
        new Packer()
            .number(KIND_AT, place.generation())
            .bytes(line.toBytes())
            .number(2, place.round())
            .count(place.number())
            .bare(id)
            .toBytes(),
        ISO_8859_1);
  }
}
