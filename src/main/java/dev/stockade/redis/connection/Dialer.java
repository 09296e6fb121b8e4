package dev.stockade.redis.connection;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetClientOptions;
import io.vertx.redis.client.ProtocolVersion;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisOptions;
import java.util.concurrent.TimeUnit;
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

  private final Vertx vertx;
  private final Login login;
  private final @Nullable Tls tls;
  private final long silenceMillis;

  public Dialer(Vertx vertx, Login login, @Nullable Tls tls, long silenceMillis) {
    this.vertx = vertx;
    this.login = login;
    this.tls = tls;
    this.silenceMillis = silenceMillis;
  }

  public Future<Connection> connect(Address address) {
    Redis client = Redis.createClient(vertx, options(address));
    return client
        .connect()
        .timeout(2 * silenceMillis, TimeUnit.MILLISECONDS)
        .onFailure(cause -> client.close())
        .map(socket -> new Connection(vertx, client, socket, silenceMillis));
  }

  private RedisOptions options(Address address) {
    NetClientOptions net = new NetClientOptions().setTcpNoDelay(true).setTcpKeepAlive(true);
    net.setConnectTimeout((int) silenceMillis);
    if (tls != null) {
      tls.applyTo(net);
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
