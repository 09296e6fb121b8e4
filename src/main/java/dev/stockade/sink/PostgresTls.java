package dev.stockade.sink;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGProperty;
import org.postgresql.ssl.NonValidatingFactory;
import org.postgresql.ssl.WrappedFactory;

/**
 * TLS as libpq's parameters describe it. The driver's own factory would ignore {@code sslrootcert}
 * in the weaker modes, and reads fewer kinds of key. The driver still checks the host's name.
 */
public final class PostgresTls extends WrappedFactory {
  private static final String SYSTEM_ROOTS = "system";
  private static final List<String> FILES = List.of("sslrootcert", "sslcert", "sslkey");
  private static final List<String> MODES =
      List.of("disable", "allow", "prefer", "require", "verify-ca", "verify-full");

  /** The driver calls this for each connection, so a renewed certificate needs no restart. */
  public PostgresTls(Properties driver) throws Exception {
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys(driver), trust(driver.getProperty("sslrootcert")), null);
    factory = context.getSocketFactory();
  }

  /** Checks a URL's parameters for TLS, and moves them to the driver's properties. */
  static void configure(Map<String, String> parameters, Properties driver) {
    boolean systemRoots = SYSTEM_ROOTS.equals(parameters.get("sslrootcert"));
    String mode =
        requireNonNullElse(parameters.remove("sslmode"), systemRoots ? "verify-full" : "prefer");
    if (!MODES.contains(mode)) {
      throw new IllegalArgumentException(
          "has an sslmode that is not one of " + String.join(", ", MODES));
    }
    if (mode.startsWith("verify") && !parameters.containsKey("sslrootcert")) {
      throw new IllegalArgumentException(
          "needs sslrootcert=FILE or sslrootcert=system to verify the server");
    }
    // Anybody can get a certificate from a public authority, for a name of their own.
    if (systemRoots && !mode.equals("verify-full")) {
      throw new IllegalArgumentException("needs sslmode=verify-full with sslrootcert=system");
    }
    if (parameters.containsKey("sslcert") != parameters.containsKey("sslkey")) {
      throw new IllegalArgumentException("needs both sslcert and sslkey, or neither");
    }
    for (String name : FILES) {
      String path = parameters.remove(name);
      if (path != null) {
        boolean isFile = !(systemRoots && name.equals("sslrootcert"));
        driver.setProperty(name, isFile ? readable(name, path) : path);
      }
    }
    PGProperty.SSL_MODE.set(driver, mode);
    PGProperty.SSL_FACTORY.set(driver, PostgresTls.class.getName());
  }

  // Vert.x parses the PEM. It needs no instance of its own where it has no file to read.
  private static KeyManager @Nullable [] keys(Properties driver) throws Exception {
    String certificate = driver.getProperty("sslcert");
    return certificate == null
        ? null
        : new PemKeyCertOptions()
            .setCertValue(read(certificate))
            .setKeyValue(read(driver.getProperty("sslkey")))
            .getKeyManagerFactory(null)
            .getKeyManagers();
  }

  /** The server is checked only where there are roots to check it against. Null is the JVM's. */
  private static TrustManager @Nullable [] trust(@Nullable String roots) throws Exception {
    if (roots == null) {
      return new TrustManager[] {new NonValidatingFactory.NonValidatingTM()};
    }
    if (roots.equals(SYSTEM_ROOTS)) {
      return null;
    }
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    try (InputStream file = Files.newInputStream(Path.of(roots))) {
      for (Certificate root : CertificateFactory.getInstance("X.509").generateCertificates(file)) {
        store.setCertificateEntry("root-" + store.size(), root);
      }
    }
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    return trust.getTrustManagers();
  }

  private static Buffer read(String path) throws IOException {
    return Buffer.buffer(Files.readAllBytes(Path.of(path)));
  }

  private static String readable(String parameter, String path) {
    if (!Files.isRegularFile(Path.of(path)) || !Files.isReadable(Path.of(path))) {
      throw new IllegalArgumentException(
          "has an " + parameter + " that is not a file that can be read");
    }
    return path;
  }
}
