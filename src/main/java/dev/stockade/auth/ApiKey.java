package dev.stockade.auth;

import dev.stockade.inventory.Prefixes;
import java.util.Arrays;
import java.util.regex.Pattern;

/** A secret, and who is taken to be calling when a request bears it. */
public record ApiKey(String secret, Caller caller) {
  private static final Pattern SECRET = Pattern.compile("[!-~]+");
  private static final Pattern NAME =
      Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}._@-]{0,63}");

  /**
   * Checks the parts of a key.
   *
   * @throws IllegalArgumentException saying what the key needs. It quotes no part, since a secret
   *     may stand in the wrong place.
   */
  public static ApiKey of(String name, String role, String secret, Prefixes prefixes) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException("needs a name of 1 to 64 letters, digits and . _ @ -");
    }
    Role known =
        Arrays.stream(Role.values())
            .filter(each -> each.word().equals(role))
            .findAny()
            .orElseThrow(
                () ->
                    new IllegalArgumentException("needs the role shop, reader, support or admin"));
    if (!SECRET.matcher(secret).matches()) {
      throw new IllegalArgumentException("needs a key of printable ASCII without spaces");
    }
    return new ApiKey(secret, Caller.holding(name, known, prefixes));
  }

  @Override
  public String toString() {
    return caller.name();
  }
}
