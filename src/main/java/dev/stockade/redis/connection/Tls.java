package dev.stockade.redis.connection;

import io.netty.handler.ssl.SslProvider;
import io.vertx.core.net.JdkSSLEngineOptions;
import io.vertx.core.net.NetClientOptions;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.spi.tls.DefaultSslContextFactory;
import io.vertx.core.spi.tls.SslContextFactory;
import java.nio.file.Path;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SNIServerName;
import org.jspecify.annotations.Nullable;

/**
 * The PEM files of TLS connections.
 *
 * @param caFile whom to trust in place of the system's authorities
 * @param identity what to show a server that asks for a client certificate
 */
public record Tls(@Nullable Path caFile, @Nullable Identity identity) {
  /** A client certificate and its private key. */
  public record Identity(Path certFile, Path keyFile) {}

  /** The server's certificate must name the host that is dialled, or else {@code otherName}. */
  void applyTo(NetClientOptions net, @Nullable String otherName) {
    net.setSsl(true).setHostnameVerificationAlgorithm("HTTPS");
    if (caFile != null) {
      net.setTrustOptions(new PemTrustOptions().addCertPath(caFile.toString()));
    }
    if (identity != null) {
      net.setKeyCertOptions(
          new PemKeyCertOptions()
              .setCertPath(identity.certFile().toString())
              .setKeyPath(identity.keyFile().toString()));
    }
    if (otherName != null) {
      net.setSslEngineOptions(new AskingFor(otherName));
    }
  }

  /**
   * Asks for a server by name (SNI), for which the Redis client has no setting. The JDK holds the
   * certificate against that name first, and then against the address.
   */
  private static final class AskingFor extends JdkSSLEngineOptions {
    private final String name;

    AskingFor(String name) {
      this.name = name;
    }

    @Override
    public JdkSSLEngineOptions copy() {
      return new AskingFor(name);
    }

    @Override
    public SslContextFactory sslContextFactory() {
      return new DefaultSslContextFactory(SslProvider.JDK, false) {
        @Override
        public SslContextFactory forClient(SNIServerName dialled, String verification) {
          return super.forClient(new SNIHostName(name), verification);
        }
      };
    }
  }
}
