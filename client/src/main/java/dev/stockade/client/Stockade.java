package dev.stockade.client;

import java.net.http.HttpClient;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/**
 * A client of one Stockade deployment. Make one and share it: it is thread-safe, and needs no
 * closing, since its threads are daemons.
 */
public final class Stockade {
  private static final Duration DEFAULT_LOCK_TTL = Duration.ofSeconds(10);

  private final Transport transport;
  private final ConcurrentMap<StockadeLock.Owner, Tenure> tenures = new ConcurrentHashMap<>();

  private Stockade(Transport transport) {
    this.transport = transport;
  }

  /** A client with no key and the default settings. */
  public static Stockade at(String... urls) {
    return builder(urls).build();
  }

  /** Starts a client that spreads its calls over these instances or load balancers. */
  public static Builder builder(String... urls) {
    return new Builder(urls);
  }

  /** The calls on one sale, which need not exist yet. */
  public SaleClient sale(String id) {
    return new SaleClient(transport, id);
  }

  /** The actions on a purchase that came with its token, from a buy, a join or a lookup. */
  public PurchaseClient purchase(Purchase purchase) {
    String token = purchase.token();
    if (token == null) {
      throw new IllegalArgumentException(
          "Purchase " + purchase.id() + " has no token: only buy and lookup answer with one");
    }
    return sale(purchase.sale()).purchase(purchase.id(), token);
  }

  /** A page of sales: the first for a null cursor, otherwise give {@link Page#next}. */
  @CheckReturnValue
  public Call<Page<SaleSummary>> sales(@Nullable String cursor, int limit) {
    return sales(Request.get("/v1/sales"), cursor, limit);
  }

  /** A page of the sales in one state. It may be empty while more follow. */
  @CheckReturnValue
  public Call<Page<SaleSummary>> sales(Sale.State state, @Nullable String cursor, int limit) {
    String word = state.name().toLowerCase(Locale.ROOT);
    return sales(Request.get("/v1/sales").query("state", word), cursor, limit);
  }

  private Call<Page<SaleSummary>> sales(Request listing, @Nullable String cursor, int limit) {
    Request request = listing.query("cursor", cursor).query("limit", limit);
    return new Call<>(transport, request, json -> Page.read(json, "sales", SaleSummary.class));
  }

  /**
   * A page of the purchases, in all sales, that {@link PurchaseFilter#matching} this text finds. It
   * may be empty while more follow.
   */
  @CheckReturnValue
  public Call<Page<Purchase>> search(String text, @Nullable String cursor, int limit) {
    Request request =
        Request.get("/v1/purchases").query("q", text).query("cursor", cursor).query("limit", limit);
    return new Call<>(transport, request, json -> Page.read(json, "purchases", Purchase.class));
  }

  /** The name and role of this client's key. */
  @CheckReturnValue
  public Call<Me> me() {
    return new Call<>(transport, Request.get("/v1/me"), json -> Json.read(json, Me.class));
  }

  /** The lock of this name, which outlives a dead holder by at most ten seconds. */
  public StockadeLock lock(String name) {
    return lock(name, DEFAULT_LOCK_TTL);
  }

  /** The lock of this name, which outlives a dead holder by at most {@code ttl}. */
  public StockadeLock lock(String name, Duration ttl) {
    return new StockadeLock(new LockCalls(transport, name, ttl), tenures);
  }

  /** A client's settings. */
  public static final class Builder {
    private final List<String> urls;
    private @Nullable String key;
    private @Nullable HttpClient http;
    private Duration attemptTimeout = Duration.ofSeconds(5);
    private Duration retryFor = Duration.ofSeconds(20);

    private Builder(String... urls) {
      this.urls = List.of(urls);
    }

    /** A key of any role. */
    public Builder key(String key) {
      // Checked here because the JDK's complaint about a header quotes its value.
      if (!key.matches("[!-~]+")) {
        throw new IllegalArgumentException("The key must be printable ASCII without spaces");
      }
      this.key = key;
      return this;
    }

    /** How long one attempt may take: 5 s. Keep it above the service's request timeout. */
    public Builder attemptTimeout(Duration timeout) {
      if (timeout.isNegative() || timeout.isZero()) {
        throw new IllegalArgumentException("attemptTimeout must be positive, not " + timeout);
      }
      this.attemptTimeout = timeout;
      return this;
    }

    /** How long a call keeps trying: 20 s, to outlast a failover. Zero tries each URL once. */
    public Builder retryFor(Duration duration) {
      if (duration.isNegative()) {
        throw new IllegalArgumentException("retryFor must not be negative, but is " + duration);
      }
      this.retryFor = duration;
      return this;
    }

    /** An HTTP client of your own, for TLS settings or a proxy. */
    public Builder httpClient(HttpClient http) {
      this.http = http;
      return this;
    }

    public Stockade build() {
      Endpoints endpoints = new Endpoints(urls);
      HttpClient client = http != null ? http : defaultHttpClient();
      HttpSender sender = new HttpSender(client, key, attemptTimeout);
      Batcher batcher = new Batcher(sender, endpoints, Batcher.longestWait(attemptTimeout));
      return new Stockade(new Transport(sender, endpoints, batcher, retryFor));
    }

    private static HttpClient defaultHttpClient() {
      return HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(Duration.ofSeconds(2))
          // Reading an answer takes less than handing it to another thread, and none of it blocks.
          .executor(Runnable::run)
          .build();
    }
  }
}
