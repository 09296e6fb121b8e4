package dev.stockade.pass;

import com.nimbusds.jose.jwk.JWKSet;
import dev.stockade.auth.Guard;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.text.ParseException;

/** Where a JSON Web Key Set is read from. Reading blocks. */
public sealed interface KeySetSource {
  JWKSet read() throws IOException, ParseException;

  /** Throws {@link IllegalArgumentException} for a URL that will not do. */
  static KeySetSource of(String fileOrUrl) {
    if (!fileOrUrl.contains("://")) {
      return new InFile(new File(fileOrUrl));
    }
    // Whoever can change the keys on their way here can join as anybody.
    if (fileOrUrl.matches("https?://[\\w.:\\[\\]-]+([/?][\\w./~%?&=:@+,;-]*)?")) {
      URI url = URI.create(fileOrUrl);
      if (url.getHost() != null
          && (url.getScheme().equals("https") || Guard.isLoopback(url.getHost()))) {
        return new AtUrl(url);
      }
    }
    throw new IllegalArgumentException("must be a file or an https URL; http is for loopback only");
  }

  record InFile(File file) implements KeySetSource {
    @Override
    public JWKSet read() throws IOException, ParseException {
      return JWKSet.load(file);
    }
  }

  record AtUrl(URI url) implements KeySetSource {
    private static final int TIMEOUT_MILLIS = 5_000;
    private static final int MOST_BYTES = 1 << 20;

    @Override
    public JWKSet read() throws IOException, ParseException {
      return JWKSet.load(url.toURL(), TIMEOUT_MILLIS, TIMEOUT_MILLIS, MOST_BYTES);
    }
  }
}
