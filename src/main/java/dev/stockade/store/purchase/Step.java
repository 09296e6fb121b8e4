package dev.stockade.store.purchase;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.stockade.inventory.Action;
import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Cause;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Ids;
import dev.stockade.store.Refusals;
import dev.stockade.store.Setup;
import dev.stockade.store.format.CartCodec;
import dev.stockade.store.format.Catalogue;
import dev.stockade.store.format.Fingerprints;
import dev.stockade.store.format.Packer;
import dev.stockade.store.format.StoredRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One request to purchase/act.lua: an action on a purchase, or with no action a read. */
final class Step {
  private final String id;
  private final Command.@Nullable Act act;
  // It stays the same when the step is packed again, so that the step is applied once.
  private final @Nullable String ownRequestId;
  private @Nullable StoredRecord entrant;
  private byte @Nullable [] search;

  private Step(String id, Command.@Nullable Act act, @Nullable String ownRequestId) {
    this.id = id;
    this.act = act;
    this.ownRequestId = ownRequestId;
  }

  static Step reading(String id) {
    return new Step(id, null, null);
  }

  static Step of(Command.Act act) {
    Action.Kind kind = act.action().kind();
    boolean needsId =
        kind == Action.Kind.EXTEND || kind == Action.Kind.CHANGE || kind == Action.Kind.LEAVE;
    return new Step(act.id(), act, needsId ? Ids.random() : null);
  }

  String id() {
    return id;
  }

  @Nullable Action action() {
    return act == null ? null : act.action();
  }

  /** Empty for a read, and for an action that is forced. */
  byte[] token() {
    String token = act == null ? null : act.token();
    return token == null ? new byte[0] : StoredRecord.packedToken(token);
  }

  /** Its payment reference or its reason, or empty. */
  String text() {
    String text =
        act == null
            ? null
            : switch (act.action().kind()) {
              case CONFIRM -> ((Action.Confirm) act.action()).paymentReference();
              case CANCEL -> ((Action.Cancel) act.action()).reason();
              case REFUND -> ((Action.Refund) act.action()).reason();
              case EXCHANGE -> ((Action.Exchange) act.action()).reason();
              case BLOCK -> ((Action.Block) act.action()).reason();
              case EXTEND, CHANGE, ERASE, LEAVE -> null;
            };
    return requireNonNullElse(text, "");
  }

  List<Cart> carts() {
    Action action = action();
    if (action instanceof Action.Change change) {
      return change.items().withAlternatives(change.alternatives());
    }
    if (action instanceof Action.Exchange exchange) {
      return List.of(exchange.items());
    }
    return action instanceof Action.Refund refund ? List.of(refund.items()) : List.of();
  }

  List<String> identities() {
    Action action = action();
    if (action instanceof Action.Confirm confirm) {
      return confirm.identities();
    }
    return action instanceof Action.Extend extend ? extend.identities() : List.of();
  }

  /**
   * For a change that enters a new draw. Its lot depends on the buyer, whom only the record names.
   */
  void entersDrawAs(StoredRecord record) {
    entrant = record;
  }

  /** For an erasure that takes several calls: see lua/lib/owner-search.lua. */
  void goesOnWith(byte[] unfinished) {
    search = unfinished;
  }

  byte[] fields(Setup setup) {
    if (act == null) {
      return new byte[0];
    }
    Packer out = new Packer().field("action", act.action().kind().word());
    if (act.actor() != null) {
      out.field("notes", new Packer().field("actor", act.actor()).toBytes());
    }
    if (!identities().isEmpty()) {
      out.field("identities", StoredRecord.Owners.packed(identities()));
    }
    return withOwnFields(out, act, setup).toBytes();
  }

  private Packer withOwnFields(Packer out, Command.Act act, Setup setup) {
    Action action = act.action();
    return switch (action.kind()) {
      case CONFIRM -> out.field("reacquire", ((Action.Confirm) action).reacquire());
      case CANCEL -> out.field("cause", (act.token() == null ? Cause.STAFF : Cause.SHOP).word());
      case BLOCK -> out.field("cause", Cause.BLOCKED.word());
      case LEAVE -> once(out, action, null).field("cause", Cause.LEFT.word());
      case ERASE -> out.field("search", search);
      case EXTEND -> {
        Action.Extend extend = (Action.Extend) action;
        // A shop may send one key with all its calls, so other seconds or identities make another
        // request.
        String key =
            extend.key() == null
                ? null
                : extend.seconds() + String.join("", extend.identities()) + " " + extend.key();
        yield once(out, action, key).field("seconds", extend.seconds());
      }
      case REFUND -> refund(out, (Action.Refund) action, setup.catalogue());
      case CHANGE -> {
        Action.Change change = (Action.Change) action;
        StoredRecord record = entrant;
        yield withCarts(once(out, action, change.key()), setup.catalogue())
            .field("alternatives", !change.alternatives().isEmpty())
            .field("lines", (long) change.items().lines().size())
            .field(
                "lot",
                record == null
                    ? null
                    : Long.valueOf(setup.lotOf(requireNonNull(record.buyer()), record.weight())));
      }
      case EXCHANGE -> {
        Action.Exchange exchange = (Action.Exchange) action;
        yield withCarts(once(out, action, exchange.key()), setup.catalogue())
            .field("capped", !exchange.mayGrow());
      }
    };
  }

  private Packer refund(Packer out, Action.Refund refund, Catalogue catalogue) {
    if (refund.key() != null) {
      out.field("requestId", Ids.fingerprint("refund", id, refund.key()))
          .field("fingerprint", Fingerprints.of(refund));
    }
    if (!refund.items().isEmpty()) {
      List<Cart.Line> lines = refund.items().lines();
      List<Cart.Line> known =
          lines.stream().takeWhile(line -> catalogue.find(line.sku()) != null).toList();
      out.field("units", CartCodec.encode(List.of(new Cart(known)), catalogue))
          .field("unknown", known.size() < lines.size());
    }
    return out.field("restock", refund.restock()).field("refundedBefore", refund.refundedBefore());
  }

  private Packer withCarts(Packer out, Catalogue catalogue) {
    List<Cart> carts = carts();
    boolean allExist =
        carts.stream()
            .flatMap(cart -> cart.lines().stream())
            .allMatch(line -> catalogue.find(line.sku()) != null);
    return out.field("fingerprint", Fingerprints.ofCarts(carts))
        .field("carts", allExist ? CartCodec.encode(carts, catalogue) : new byte[0])
        .field("unsellable", Refusals.firstUnknown(carts, catalogue) != null);
  }

  /**
   * Names a step that must not be applied twice, whether its caller or this instance repeats it.
   */
  private Packer once(Packer out, Action action, @Nullable String key) {
    return out.field(
            "requestId",
            key == null ? ownRequestId : Ids.fingerprint(action.kind().word(), id, key))
        .field("keyed", key != null);
  }
}
