package dev.stockade.cli;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.stockade.config.BadSetting;
import dev.stockade.inventory.Event;
import dev.stockade.webhook.EndpointUrl;
import dev.stockade.webhook.Signer;
import dev.stockade.webhook.Subscriber;
import dev.stockade.webhook.Webhook;
import dev.stockade.webhook.WebhookName;
import dev.stockade.webhook.WebhookSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Sends webhooks until it is told to stop, or does one of the {@link WebhookJobs}. */
@Command(
    name = "webhooks",
    description = "Posts every sale's events to an endpoint, as Standard Webhooks, until stopped.",
    footer = "%n--redis is required. Sending also needs --to and --secret, and --move needs --to.",
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100)
public final class WebhooksCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(names = "--to", paramLabel = "URL", description = "The endpoint, http or https.")
  private @Nullable String to;

  @Option(
      names = "--secret",
      paramLabel = "SECRET",
      description = "whsec_ and random bytes in Base64. Several, comma-separated, all sign.")
  private @Nullable String secret;

  @Option(
      names = "--types",
      paramLabel = "A,B",
      description = "Sends only these types of event. Default: all.")
  private @Nullable String types;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "Names the position that Redis keeps, one for each endpoint. Default: default.")
  private String name = "default";

  @Option(
      names = "--from-start",
      description = "A new name starts from each sale's first event, and not from now.")
  private boolean fromStart;

  @Option(
      names = "--concurrency",
      paramLabel = "N",
      description = "The most requests under way at once. Default: 256.")
  private int concurrency = 256;

  @Option(
      names = "--endpoint-timeout-seconds",
      paramLabel = "N",
      description = "How long the endpoint may take to answer. Default: 15.")
  private int timeoutSeconds = 15;

  @Mixin private WebhookJobs jobs = new WebhookJobs();
  @Mixin private FollowerFlags flags = new FollowerFlags();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Optional<String> report = jobs.run(flags, name(), this::subscriber);
    if (report.isEmpty()) {
      return flags.run(verticle());
    }
    spec.commandLine().getOut().println(report.get());
    return 0;
  }

  /** The sender that the flags describe, once they are checked. */
  public FollowerVerticle verticle() {
    FollowerFlags.Settings process = flags.settings();
    WebhookSettings webhook =
        new WebhookSettings(
            name(),
            subscriber(),
            BadSetting.parse("--secret", required("--secret", secret), Signer::parse),
            fromStart,
            BadSetting.requireRange("--concurrency", concurrency, 1, 2_000),
            Duration.ofSeconds(
                BadSetting.requireRange("--endpoint-timeout-seconds", timeoutSeconds, 1, 300)));
    return new FollowerVerticle(
        process, webhook.url().toString(), store -> Webhook.follower(store, webhook));
  }

  private Subscriber subscriber() {
    return new Subscriber(
        BadSetting.parse("--to", required("--to", to), EndpointUrl::parse), kinds());
  }

  private WebhookName name() {
    return BadSetting.parse("--name", name, WebhookName::new);
  }

  private Set<Event.Kind> kinds() {
    return types == null
        ? EnumSet.allOf(Event.Kind.class)
        : Arrays.stream(types.split(",", -1)).map(word -> kindOf(word.strip())).collect(toSet());
  }

  private static Event.Kind kindOf(String word) {
    for (Event.Kind kind : Event.Kind.values()) {
      if (kind.word().equals(word)) {
        return kind;
      }
    }
    String all = Arrays.stream(Event.Kind.values()).map(Event.Kind::word).collect(joining(", "));
    throw new BadSetting("--types", "has \"" + word + "\", which is not one of " + all);
  }

  private static String required(String flag, @Nullable String value) {
    if (value == null) {
      throw new BadSetting(flag, "is required");
    }
    return value;
  }
}
