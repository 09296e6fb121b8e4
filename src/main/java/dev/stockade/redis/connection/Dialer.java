package dev.stockade.redis.connection;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetClientOptions;
import io.vertx.redis.client.ProtocolVersion;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisOptions;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens connections to servers that share their credentials. */
public final class Dialer {
  /** Who to be, and which database to select. */
  public record Login(@Nullable String username, @Nullable String password, int database) {
    @Override
    public String toString() {
      return "Login[" + username + "]";
    }
  }

  // What SNI can carry: no address, no underscore and no final dot.
  private static final Pattern HOST_NAME =
      Pattern.compile("(?i)(?![\\d.]+$)([a-z\\d]([a-z\\d-]{0,61}[a-z\\d])?(\\.(?!$)|$))+");

  private final Vertx vertx;
  private final Login login;
  private final @Nullable Tls tls;
  private final List<Address> seeds;
  private final long silenceMillis;

  public Dialer(
      Vertx vertx, Login login, @Nullable Tls tls, List<Address> seeds, long silenceMillis) {
    this.vertx = vertx;
    this.login = login;
    this.tls = tls;
    this.seeds = seeds;
    this.silenceMillis = silenceMillis;
  }

  public Future<Connection> connect(Address address) {
    Redis client = Redis.createClient(vertx, options(address));
    return client
        .connect()
        .timeout(2 * silenceMillis, TimeUnit.MILLISECONDS)
        .onFailure(cause -> client.close())
        .recover(
            cause ->
                cause instanceof TimeoutException
                    ? Future.failedFuture("no greeting in " + 2 * silenceMillis + " ms")
                    : Future.failedFuture(cause))
        .map(socket -> new Connection(vertx, client, socket, silenceMillis));
  }

  /** A connection that is dialled again whenever it ends. The role names it in the log. */
  public Reconnector<Connection> keepConnected(String role, Address address) {
    return new Reconnector<>(
        role + " " + address, () -> connect(address), Connection::closed, Connection::close);
  }

  /**
   * A cluster or a Sentinel may announce bare addresses, while the certificates name only the host
   * that the user gave. That name is as good for them as it is for the server that announced them.
   */
  private @Nullable String nameBehind(Address address) {
    if (!address.isNumeric() || seeds.contains(address)) {
      return null;
    }
    return seeds.stream()
        .map(Address::host)
        .filter(host -> HOST_NAME.matcher(host).matches())
        .findFirst()
        .orElse(null);
  }

  private RedisOptions options(Address address) {
    NetClientOptions net = new NetClientOptions().setTcpNoDelay(true).setTcpKeepAlive(true);
    net.setConnectTimeout((int) silenceMillis);
    if (tls != null) {
      tls.applyTo(net, nameBehind(address));
    }
    String path = login.database() == 0 ? "" : "/" + login.database();
    return new RedisOptions()
        .setConnectionString((tls != null ? "rediss://" : "redis://") + address + path)
        .setUser(login.username())
        .setPassword(login.password())
        .setNetClientOptions(net)
        .setPreferredProtocolVersion(ProtocolVersion.RESP2)
        .setMaxPoolSize(1)
        .setMaxWaitingHandlers(Connection.MOST_PENDING);
  }
}
