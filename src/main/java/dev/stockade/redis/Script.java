package dev.stockade.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A Lua script from the {@code lua/} resources. A line {@code --#include a b} pulls in those files,
 * and {@code call/prelude.lua} always comes first.
 */
public final class Script {
  private static final Pattern INCLUDE = Pattern.compile("(?m)^--#include (.+)$");

  private final String source;
  private final String sha;
  private final @Nullable Script whenFull;

  private Script(String header, String name, @Nullable Script whenFull) {
    this.source = header + "\n" + text("call/prelude") + text(name);
    this.sha = sha1(source);
    this.whenFull = whenFull;
  }

  /** A script that runs even when Redis is out of memory. */
  public static Script load(String name) {
    return new Script("#!lua flags=allow-oom", name, null);
  }

  /**
   * A script that sees {@code REDIS_IS_FULL}. Flags cover a whole call, so it is first sent in a
   * form that a full Redis refuses before it starts, and only then in one that it admits.
   */
  public static Script mindingMemory(String name) {
    Script whenFull = new Script("#!lua flags=allow-oom\nlocal REDIS_IS_FULL = true", name, null);
    return new Script("#!lua\nlocal REDIS_IS_FULL = false", name, whenFull);
  }

  String source() {
    return source;
  }

  String sha() {
    return sha;
  }

  @Nullable Script whenFull() {
    return whenFull;
  }

  private static String text(String name) {
    try (InputStream file = Script.class.getResourceAsStream("/lua/" + name + ".lua")) {
      String text = new String(requireNonNull(file, name).readAllBytes(), UTF_8);
      return INCLUDE
          .matcher(text)
          .replaceAll(
              line ->
                  Matcher.quoteReplacement(
                      Arrays.stream(line.group(1).split(" "))
                          .map(Script::text)
                          .collect(Collectors.joining())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String sha1(String source) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-1").digest(source.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JDK has SHA-1", e);
    }
  }
}
