package dev.stockade.redis.connection;

import io.vertx.core.net.NetClientOptions;
import io.vertx.core.net.PemTrustOptions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Whom a TLS connection trusts: the system's authorities, unless there is a file. */
public record Tls(@Nullable Path caFile) {
  void applyTo(NetClientOptions net) {
    net.setSsl(true).setHostnameVerificationAlgorithm("HTTPS");
    if (caFile != null) {
      net.setTrustOptions(new PemTrustOptions().addCertPath(caFile.toString()));
    }
  }
}
