package dev.stockade.rush;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Limits;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.VerticleBase;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/**
 * A crowd that stays until it has a unit or none is left. Its bots come before its people, look
 * twenty times as often, and have three in four connections. Its deployment completes when the last
 * buyer has left, or one has had no answer.
 */
public final class Drop extends VerticleBase {
  private static final Duration BOT_PACE = Duration.ofMillis(50);
  private static final Duration HUMAN_PACE = Duration.ofSeconds(1);
  private static final Set<String> NOT_YET =
      Set.of("sale-not-open", "sale-paused", "item-paused", "all-held", "others-waiting");
  private static final String GAVE_UP = "gave-up";

  /**
   * How the crowd behaves.
   *
   * @param joinsQueue without a queue, a buyer keeps asking
   * @param payPercent of those who get a hold; the others cancel it
   * @param stay after which a buyer who has no hold gives up
   * @param opensSale once everybody has come
   */
  public record Habits(
      boolean joinsQueue,
      int botPercent,
      int payPercent,
      Duration stay,
      boolean opensSale,
      Raffle raffle) {}

  private final Plan plan;
  private final Habits habits;
  private final SaleClient client;
  private final Tally tally;
  private final Faction bots;
  private final Faction fans;
  private final Faction people;
  private final String namePrefix = "rush-" + Ids.random() + "-";
  private final Promise<Void> over = Promise.promise();
  private final int[] wonByChoice = new int[1 + Limits.ALTERNATIVES];

  // Buyers whose items are sold out, and who wait for the queue to end.
  private int losersWaiting;
  private boolean endingQueue;

  public Drop(Plan plan, Habits habits, SaleClient client, Tally tally) {
    this.plan = plan;
    this.habits = habits;
    this.client = client;
    this.tally = tally;
    int botCount = (int) ((long) plan.buyers() * habits.botPercent / 100);
    int botConnections = botCount == 0 ? 0 : plan.atOnce() * 3 / 4;
    int fanCount = (int) ((long) plan.buyers() * habits.raffle.fanPercent() / 100);
    int others = plan.atOnce() - botConnections;
    int fanConnections = (int) ((long) others * fanCount / Math.max(1, plan.buyers() - botCount));
    bots = new Faction("bots", botCount, 1, BOT_PACE, botConnections, client);
    fans =
        new Faction(
            "fans", fanCount, habits.raffle.fanWeight(), HUMAN_PACE, fanConnections, client);
    people =
        new Faction(
            "people",
            plan.buyers() - botCount - fanCount,
            1,
            HUMAN_PACE,
            others - fanConnections,
            client);
  }

  @Override
  public Future<?> start() {
    arrive(bots, 0)
        .compose(
            early -> Future.all(arrive(fans, bots.size), arrive(people, bots.size + fans.size)))
        .compose(all -> habits.opensSale ? openSale() : Future.succeededFuture())
        .onFailure(this::abandon);
    return over.future();
  }

  /** Who won, beside their share of the entries. */
  public void printWinners(PrintWriter out) {
    TextTable table = new TextTable(List.of("who", "entries", "share", "won", "share"));
    for (Faction faction : fans.size == 0 ? List.of(bots, people) : List.of(bots, fans, people)) {
      table.add(
          List.of(
              faction.name,
              TextTable.figure(faction.size),
              share(faction.size, plan.buyers()),
              TextTable.figure(faction.won),
              share(faction.won, bots.won + fans.won + people.won)));
    }
    table.print(out);
    if (habits.raffle.alternatives().values().stream().anyMatch(others -> !others.isEmpty())) {
      out.println();
      printChoices(out);
    }
  }

  private void printChoices(PrintWriter out) {
    List<String> ranks = List.of("first", "second", "third", "fourth");
    TextTable table = new TextTable(List.of("choice", "won"));
    for (int choice = 0; choice < wonByChoice.length; choice++) {
      if (choice == 0 || wonByChoice[choice] > 0) {
        table.add(List.of(ranks.get(choice), TextTable.figure(wonByChoice[choice])));
      }
    }
    table.print(out);
  }

  private static String share(int part, int whole) {
    return whole == 0 ? "-" : String.format(Locale.ROOT, "%.0f%%", 100.0 * part / whole);
  }

  /** Completes when each of them has had a first answer. */
  private Future<?> arrive(Faction faction, int first) {
    return Future.all(
        IntStream.range(first, first + faction.size)
            .mapToObj(number -> new Buyer(faction, number).arrive())
            .toList());
  }

  private Future<Void> openSale() {
    return changeSale(
        JsonObject.of("paused", false).putNull("opensAt"), "The sale could not be opened: ");
  }

  private void endQueueIfDecided() {
    String endsAt = habits.raffle.endsAt();
    boolean decided = losersWaiting > 0 && tally.answered() + losersWaiting == plan.buyers();
    if (endsAt != null && decided && !endingQueue) {
      endingQueue = true;
      changeSale(
              JsonObject.of("queue", JsonObject.of("endsAt", endsAt)),
              "The queue could not be ended: ")
          .onFailure(this::abandon);
    }
  }

  private Future<Void> changeSale(JsonObject change, String ifRefused) {
    return client
        .changeSale(change)
        .compose(
            reply ->
                reply.isYes()
                    ? Future.succeededFuture()
                    : Future.failedFuture(new IOException(ifRefused + reply.refusal())));
  }

  /** What the buyer is told if the queue's end or a block cancelled the purchase. */
  private static String endedByOthers(JsonObject purchase, String otherwise) {
    String cause = purchase.getString("cause");
    return "queue-ended".equals(cause) || "blocked".equals(cause) ? cause : otherwise;
  }

  /** A request that was given up is reported by the client. */
  private void abandon(Throwable cause) {
    if (client.lastFailure() == null) {
      over.tryFail(cause);
    } else {
      over.tryComplete();
    }
  }

  private final class Buyer {
    private final Faction faction;
    private final int number;
    private final Deadline stay = Deadline.in(habits.stay);
    private String token = "";
    private boolean hasLost;

    Buyer(Faction faction, int number) {
      this.faction = faction;
      this.number = number;
    }

    Future<?> arrive() {
      return afterAPause(order());
    }

    private Request order() {
      String name = namePrefix + (number + 1);
      String sku = plan.skuOf(number);
      List<String> others = habits.raffle.alternatives().getOrDefault(sku, List.of());
      return habits.joinsQueue
          ? Request.join(name, sku, others, faction.weight)
          : Request.order(name, sku);
    }

    private Future<?> afterAPause(Request request) {
      return vertx
          .timer(faction.pauseMillis())
          .compose(due -> faction.ask(request))
          .map(this::react)
          .onFailure(Drop.this::abandon);
    }

    private Reply react(Reply reply) {
      if (reply.isYes()) {
        follow(reply);
      } else if (!NOT_YET.contains(reply.refusal())) {
        leave(reply, reply.refusal());
      } else if (stay.remainingMillis() > 0) {
        afterAPause(order());
      } else {
        leave(reply, GAVE_UP);
      }
      return reply;
    }

    private void follow(Reply reply) {
      JsonObject purchase = reply.body();
      String id = purchase.getString("id");
      token = purchase.getString("token", token);
      switch (purchase.getString("status")) {
        case "waiting" -> {
          boolean soldOut = purchase.getJsonObject("place").getBoolean("soldOut");
          if (stay.remainingMillis() <= 0 || (soldOut && !habits.raffle.staysToTheEnd())) {
            endWith("cancel", id, soldOut ? "sold-out" : GAVE_UP);
          } else {
            setLost(soldOut);
            endQueueIfDecided();
            afterAPause(Request.read(id));
          }
        }
        case "held" -> {
          if (ThreadLocalRandom.current().nextInt(100) < habits.payPercent) {
            endWith("confirm", id, Tally.BOUGHT);
          } else {
            endWith("cancel", id, "walked-away");
          }
        }
        case "confirmed" -> leave(reply, Tally.BOUGHT);
        case "cancelled" -> leave(reply, endedByOthers(purchase, "purchase-cancelled"));
        default -> leave(reply, "purchase-" + purchase.getString("status"));
      }
    }

    private void endWith(String action, String id, String outcome) {
      faction
          .ask(Request.act(action, id, token))
          .onFailure(Drop.this::abandon)
          .onSuccess(
              reply -> {
                // A turn that is confirmed at once may have overtaken the cancel.
                boolean overtaken = reply.refusal().equals("purchase-confirmed");
                leave(
                    reply,
                    overtaken ? Tally.BOUGHT : reply.outcome(endedByOthers(reply.body(), outcome)));
              });
    }

    private void setLost(boolean lost) {
      losersWaiting += Boolean.compare(lost, hasLost);
      hasLost = lost;
    }

    private void leave(Reply last, String outcome) {
      setLost(false);
      tally.add(last.instance(), outcome);
      if (outcome.equals(Tally.BOUGHT)) {
        faction.won++;
        wonByChoice[last.body().getJsonObject("purchase", last.body()).getInteger("choice", 0)]++;
      }
      endQueueIfDecided();
      if (tally.answered() == plan.buyers()) {
        over.tryComplete();
      }
    }
  }
}
