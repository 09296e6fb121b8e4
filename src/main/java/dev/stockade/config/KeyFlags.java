package dev.stockade.config;

import dev.stockade.auth.ApiKey;
import dev.stockade.auth.KeyRing;
import dev.stockade.auth.KeysFile;
import dev.stockade.auth.KeysFileWatcher;
import dev.stockade.auth.Role;
import dev.stockade.inventory.Prefixes;
import io.vertx.core.Vertx;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say who may call the API. No message of theirs quotes any part of a value. */
final class KeyFlags {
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

  @Option(
      names = "--keys-file",
      paramLabel = "FILE",
      description =
          "A line for each key: name, role, key and any prefixes. Read again when it changes.")
  private @Nullable Path file;

  private @Nullable KeysFileWatcher watcher;

  /** The keys of the flags and of the file. */
  KeyRing keys() {
    if (file == null) {
      return new KeyRing(fromFlags());
    }
    if (watcher == null) {
      KeysFile keysFile = new KeysFile(file, fromFlags());
      try {
        watcher = new KeysFileWatcher(keysFile);
      } catch (IllegalArgumentException e) {
        throw new BadSetting("--keys-file", String.valueOf(e.getMessage()));
      }
    }
    return watcher.ring();
  }

  /** Has {@link #keys} follow the file, if there is one. */
  void watchFile(Vertx vertx) {
    if (watcher != null) {
      watcher.start(vertx);
    }
  }

  /** A name may have several keys, so that one can be replaced without a gap. */
  private List<ApiKey> fromFlags() {
    List<ApiKey> admins = unnamed("--admin-keys", adminKeys, Role.ADMIN);
    List<ApiKey> shops = unnamed("--shop-keys", shopKeys, Role.SHOP);
    Set<String> secrets = new HashSet<>(entries(adminKeys));
    if (entries(shopKeys).stream().anyMatch(secrets::contains)) {
      throw new BadSetting("--shop-keys", "must not repeat an admin key");
    }
    secrets.addAll(entries(shopKeys));
    List<ApiKey> keys = new ArrayList<>(admins);
    keys.addAll(shops);
    List<String> entries = entries(namedKeys);
    for (int i = 0; i < entries.size(); i++) {
      ApiKey key = named(entries.get(i), i + 1);
      if (!secrets.add(key.secret())) {
        throw badEntry(i + 1, "repeats a key that is already given");
      }
      keys.add(key);
    }
    return List.copyOf(keys);
  }

  /** These keys go by their role's name. */
  private static List<ApiKey> unnamed(String flag, String commaSeparated, Role role) {
    try {
      return entries(commaSeparated).stream()
          .map(secret -> ApiKey.of(role.word(), role.word(), secret, Prefixes.ALL))
          .toList();
    } catch (IllegalArgumentException e) {
      throw new BadSetting(
          flag, "must be keys of printable ASCII without spaces, separated by commas");
    }
  }

  private static ApiKey named(String entry, int position) {
    String[] parts = entry.split(":", 3);
    if (parts.length < 3) {
      throw badEntry(position, "must be name:role:KEY");
    }
    try {
      return ApiKey.of(parts[0], parts[1], parts[2], Prefixes.ALL);
    } catch (IllegalArgumentException e) {
      throw badEntry(position, String.valueOf(e.getMessage()));
    }
  }

  private static BadSetting badEntry(int position, String cause) {
    return new BadSetting("--keys", "has an entry, number " + position + ", that " + cause);
  }

  static List<String> entries(String commaSeparated) {
    return Arrays.stream(commaSeparated.split(","))
        .map(String::strip)
        .filter(entry -> !entry.isEmpty())
        .toList();
  }
}
