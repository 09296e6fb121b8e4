package dev.stockade.sink;

import io.vertx.core.net.ClientSSLOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.SslMode;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A parsed {@code --postgres} value. Neither its errors nor its text show the password. */
public final class PostgresUrl {
  // The driver would make up a missing user or database.
  private static final String SHAPE = "postgres(ql)?://[^@/]+@[^@/]+/[^@/?]+(\\?.*)?";
  private static final String MALFORMED =
      "must look like postgresql://user:password@host:5432/database?sslmode=require,"
          + " with any punctuation in the password percent-encoded";

  private final PgConnectOptions options;

  private PostgresUrl(PgConnectOptions options) {
    this.options = options;
  }

  /** Throws {@link IllegalArgumentException} with the cause if the text is no such URL. */
  public static PostgresUrl parse(String text) {
    PgConnectOptions options = driverOptions(text);
    if (!text.matches("(?i).*[?&]sslmode=.*")) {
      options.setSslMode(SslMode.PREFER);
    }
    options.setSslOptions(tls(options.getSslMode(), options.getProperties().remove("sslrootcert")));
    options.getProperties().remove("application_name", "vertx-pg-client");
    options.getProperties().putIfAbsent("application_name", "stockade");
    return new PostgresUrl(options);
  }

  PgConnectOptions options() {
    return new PgConnectOptions(options);
  }

  @Override
  public String toString() {
    return "postgresql://%s@%s:%d/%s"
        .formatted(options.getUser(), options.getHost(), options.getPort(), options.getDatabase());
  }

  @SuppressWarnings("UnusedException") // The driver's exception quotes the URL.
  private static PgConnectOptions driverOptions(String text) {
    if (!text.matches(SHAPE)) {
      throw new IllegalArgumentException(MALFORMED);
    }
    try {
      // The driver would read a plus as a space.
      return PgConnectOptions.fromUri(text.replace("+", "%2B"));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(MALFORMED);
    }
  }

  /** As in libpq: the server is checked only against a given root certificate. */
  private static ClientSSLOptions tls(SslMode mode, @Nullable String rootCertificate) {
    ClientSSLOptions tls =
        new ClientSSLOptions()
            .setHostnameVerificationAlgorithm(mode == SslMode.VERIFY_FULL ? "HTTPS" : "");
    if (rootCertificate == null) {
      if (mode == SslMode.VERIFY_CA || mode == SslMode.VERIFY_FULL) {
        throw new IllegalArgumentException("needs sslrootcert=FILE to verify the server");
      }
      return tls.setTrustAll(true);
    }
    if (!Files.isRegularFile(Path.of(rootCertificate))) {
      throw new IllegalArgumentException("has an sslrootcert that is not a file");
    }
    return tls.setTrustOptions(new PemTrustOptions().addCertPath(rootCertificate));
  }
}
