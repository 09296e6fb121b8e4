package dev.stockade.config;

import dev.stockade.auth.ApiKey;
import dev.stockade.auth.Caller;
import dev.stockade.auth.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The flags that say who may call the API. No message of theirs quotes any part of a value. */
final class KeyFlags {
  private static final String SECRET = "[!-~]+";
  private static final String NAME = "[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}._@-]{0,63}";

  @Option(
      names = "--shop-keys",
      paramLabel = "KEYS",
      description = "Comma-separated keys that may buy and lock.")
  private String shopKeys = "";

  @Option(
      names = "--admin-keys",
      paramLabel = "KEYS",
      description = "Comma-separated keys that may do anything.")
  private String adminKeys = "";

  @Option(
      names = "--keys",
      paramLabel = "NAME:ROLE:KEY",
      description = "Comma-separated keys with names. A role is shop, reader, support or admin.")
  private String namedKeys = "";

  /** Every key. A name may have several, so that one can be replaced without a gap. */
  List<ApiKey> keys() {
    List<ApiKey> keys = new ArrayList<>(unnamed("--admin-keys", adminKeys, Role.ADMIN));
    Map<String, Caller> holders = new HashMap<>();
    keys.forEach(key -> holders.put(key.secret(), key.caller()));
    for (ApiKey key : unnamed("--shop-keys", shopKeys, Role.SHOP)) {
      if (!holders.computeIfAbsent(key.secret(), secret -> key.caller()).equals(key.caller())) {
        throw new BadSetting("--shop-keys", "must not repeat an admin key");
      }
      keys.add(key);
    }
    List<String> entries = entries(namedKeys);
    for (int i = 0; i < entries.size(); i++) {
      ApiKey key = named(entries.get(i), i + 1);
      if (holders.put(key.secret(), key.caller()) != null) {
        throw badEntry(i + 1, "repeats a key that is already given");
      }
      keys.add(key);
    }
    return List.copyOf(keys);
  }

  private static List<ApiKey> unnamed(String flag, String commaSeparated, Role role) {
    List<String> secrets = entries(commaSeparated);
    if (!secrets.stream().allMatch(secret -> secret.matches(SECRET))) {
      throw new BadSetting(
          flag, "must be keys of printable ASCII without spaces, separated by commas");
    }
    return secrets.stream().map(secret -> new ApiKey(secret, Caller.unnamed(role))).toList();
  }

  private static ApiKey named(String entry, int position) {
    String[] parts = entry.split(":", 3);
    if (parts.length < 3) {
      throw badEntry(position, "must be name:role:KEY");
    }
    if (!parts[0].matches(NAME)) {
      throw badEntry(position, "needs a name of 1 to 64 letters, digits and . _ @ -");
    }
    Role role =
        Arrays.stream(Role.values())
            .filter(each -> each.word().equals(parts[1]))
            .findAny()
            .orElseThrow(() -> badEntry(position, "needs the role shop, reader, support or admin"));
    if (!parts[2].matches(SECRET)) {
      throw badEntry(position, "needs a key of printable ASCII without spaces");
    }
    return new ApiKey(parts[2], Caller.named(parts[0], role));
  }

  private static BadSetting badEntry(int position, String cause) {
    return new BadSetting("--keys", "has an entry, number " + position + ", that " + cause);
  }

  private static List<String> entries(String commaSeparated) {
    return Arrays.stream(commaSeparated.split(","))
        .map(String::strip)
        .filter(entry -> !entry.isEmpty())
        .toList();
  }
}
