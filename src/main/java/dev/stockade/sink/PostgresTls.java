package dev.stockade.sink;

import io.vertx.core.net.ClientSSLOptions;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.TrustOptions;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.SslMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Map;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** libpq's parameters for TLS, of which the driver knows only {@code sslmode}. */
final class PostgresTls {
  private static final String SYSTEM_ROOTS = "system";

  private PostgresTls() {}

  /** Takes those parameters out of the server's properties, and sets its options from them. */
  static void configure(PgConnectOptions server, boolean modeGiven) {
    Map<String, String> parameters = server.getProperties();
    String roots = parameters.remove("sslrootcert");
    if (!modeGiven) {
      server.setSslMode(SYSTEM_ROOTS.equals(roots) ? SslMode.VERIFY_FULL : SslMode.PREFER);
    }
    ClientSSLOptions tls = verifying(server.getSslMode(), roots);
    String certificate = parameters.remove("sslcert");
    String key = parameters.remove("sslkey");
    if (certificate != null && key != null) {
      tls.setKeyCertOptions(
          new PemKeyCertOptions()
              .setCertPath(file("sslcert", certificate))
              .setKeyPath(file("sslkey", key)));
    } else if (certificate != null || key != null) {
      throw new IllegalArgumentException("needs both sslcert and sslkey, or neither");
    }
    server.setSslOptions(tls);
  }

  /** The server is checked only where there are root certificates to check it against. */
  private static ClientSSLOptions verifying(SslMode mode, @Nullable String roots) {
    ClientSSLOptions tls =
        new ClientSSLOptions()
            .setHostnameVerificationAlgorithm(mode == SslMode.VERIFY_FULL ? "HTTPS" : "");
    if (roots == null) {
      if (mode == SslMode.VERIFY_CA || mode == SslMode.VERIFY_FULL) {
        throw new IllegalArgumentException(
            "needs sslrootcert=FILE or sslrootcert=system to verify the server");
      }
      return tls.setTrustAll(true);
    }
    if (!roots.equals(SYSTEM_ROOTS)) {
      return tls.setTrustOptions(new PemTrustOptions().addCertPath(file("sslrootcert", roots)));
    }
    // Anybody can get a certificate from a public authority, for a name of their own.
    if (mode != SslMode.VERIFY_FULL) {
      throw new IllegalArgumentException("needs sslmode=verify-full with sslrootcert=system");
    }
    return tls.setTrustOptions(systemRoots());
  }

  // The driver refuses to verify without trust options, so the JVM's default must be spelt out.
  private static TrustOptions systemRoots() {
    try {
      TrustManagerFactory roots =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      roots.init((KeyStore) null);
      return TrustOptions.wrap(roots);
    } catch (GeneralSecurityException e) {
      throw new IllegalArgumentException("needs the JVM's trust store, which cannot be read", e);
    }
  }

  private static String file(String parameter, String path) {
    if (!Files.isRegularFile(Path.of(path)) || !Files.isReadable(Path.of(path))) {
      throw new IllegalArgumentException(
          "has an " + parameter + " that is not a file that can be read");
    }
    return path;
  }
}
