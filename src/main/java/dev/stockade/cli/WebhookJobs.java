package dev.stockade.cli;

import dev.stockade.config.BadSetting;
import dev.stockade.store.feed.FollowerPositions;
import dev.stockade.store.feed.SetAsideEvents;
import dev.stockade.webhook.SetAsideAdmin;
import dev.stockade.webhook.Subscriber;
import dev.stockade.webhook.WebhookName;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that make {@code webhooks} do one job and end, in place of sending. */
final class WebhookJobs {
  private static final String ROW = "%-24s %-16s %-9s %7s  %-20s  %s%n";

  @Option(
      names = "--list-set-aside",
      arity = "0..1",
      paramLabel = "SALE",
      description = "Lists the events that the endpoint keeps refusing, and ends.")
  private @Nullable String list;

  @Option(
      names = "--retry-set-aside",
      arity = "0..1",
      paramLabel = "SALE[:SEQ]",
      description = "Has the sender try them now, and ends. Default: all of them.")
  private @Nullable String retry;

  @Option(
      names = "--drop-set-aside",
      paramLabel = "SALE[:SEQ]",
      description = "Gives up on them for good, so that those behind them are sent, and ends.")
  private @Nullable String drop;

  @Option(
      names = "--move",
      description = "Gives --name and its position to this --to and --types, and ends.")
  private boolean move;

  @Option(
      names = "--forget",
      arity = "0..1",
      paramLabel = "NAME",
      description =
          "Removes that name, or --name, with all that it has not delivered, so that no deletion"
              + " waits for it, and ends.")
  private @Nullable String forget;

  /** Does the job and answers what to print. Empty if no job was asked for. */
  Optional<String> run(FollowerFlags flags, WebhookName name, Supplier<Subscriber> subscriber)
      throws IOException {
    if (Stream.of(list, retry, drop, forget).filter(Objects::nonNull).count() + (move ? 1 : 0)
        > 1) {
      throw new BadSetting(
          forget != null
              ? "--forget"
              : move ? "--move" : drop != null ? "--drop-set-aside" : "--retry-set-aside",
          "cannot be combined with another flag that does one job and ends");
    }
    if (list != null) {
      SetAsideAdmin.Selection some = selection("--list-set-aside", list);
      return Optional.of(
          table(name, flags.once(store -> new SetAsideAdmin(store, name).list(some))));
    }
    if (retry != null) {
      SetAsideAdmin.Selection some = selection("--retry-set-aside", retry);
      int count = flags.once(store -> new SetAsideAdmin(store, name).retry(some)).size();
      return Optional.of("Set-aside events that the sender will now try again: " + count);
    }
    if (drop != null) {
      if (drop.isEmpty()) {
        throw new BadSetting("--drop-set-aside", "must name a sale");
      }
      SetAsideAdmin.Selection some = selection("--drop-set-aside", drop);
      int count = flags.once(store -> new SetAsideAdmin(store, name).drop(some)).size();
      return Optional.of("Set-aside events dropped: " + count);
    }
    if (move) {
      return Optional.of(move(flags, name, subscriber.get()));
    }
    if (forget != null) {
      return Optional.of(
          forget(
              flags,
              forget.isEmpty() ? name : BadSetting.parse("--forget", forget, WebhookName::new)));
    }
    return Optional.empty();
  }

  private static SetAsideAdmin.Selection selection(String flag, String text) {
    return BadSetting.parse(flag, text, SetAsideAdmin.Selection::parse);
  }

  private static String move(FollowerFlags flags, WebhookName name, Subscriber to)
      throws IOException {
    boolean known =
        flags.once(
            store ->
                new FollowerPositions(store, name.followerId())
                    .move(to.url().toString(), to.fingerprint()));
    return known ? "Moved the webhook " + name.text() + " to " + to.url() + "." : unknown(name);
  }

  private static String forget(FollowerFlags flags, WebhookName name) throws IOException {
    boolean known = flags.once(store -> new FollowerPositions(store, name.followerId()).forget());
    return known ? "Forgot the webhook " + name.text() + "." : unknown(name);
  }

  private static String unknown(WebhookName name) {
    return "There is no webhook " + name.text() + ".";
  }

  private static String table(WebhookName name, List<SetAsideEvents.Entry> entries) {
    if (entries.isEmpty()) {
      return "The webhook " + name.text() + " has set nothing aside.";
    }
    StringBuilder table =
        new StringBuilder(ROW.formatted("EVENT", "PURCHASE", "ANSWER", "WAITING", "SINCE", "DUE"));
    for (SetAsideEvents.Entry entry : entries) {
      table.append(
          ROW.formatted(
              entry.sale() + ":" + entry.seq(),
              entry.subject().isEmpty() ? "-" : entry.subject(),
              entry.status(),
              entry.waiting(),
              Instant.ofEpochSecond(entry.since().getEpochSecond()),
              Instant.ofEpochSecond(entry.due().getEpochSecond())));
    }
    return table.toString().stripTrailing();
  }
}
