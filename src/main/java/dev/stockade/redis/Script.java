package dev.stockade.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A Lua script from the {@code lua/} resources, with {@code call/prelude.lua} and every module that
 * it requires put before it.
 */
public final class Script {
  private static final Pattern REQUIRE = Pattern.compile("\\brequire\\('([\\w/-]+)'\\)");
  private static final Map<String, String> files = new ConcurrentHashMap<>();

  private final String source;
  private final String sha;
  private final @Nullable Script whenFull;

  private Script(String header, String name, @Nullable Script whenFull) {
    StringBuilder whole = new StringBuilder(header).append('\n').append(text("call/prelude"));
    // One function for all, since Redis would make a closure for each on every call.
    appendModules(text(name), new HashSet<>(), whole.append("runModule = function(moduleName)\n"));
    this.source = whole.append("end\n").append(text(name)).toString();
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
  public static Script loadAwareOfFullMemory(String name) {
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

  private static void appendModules(String user, Set<String> appended, StringBuilder whole) {
    for (Matcher required = REQUIRE.matcher(user); required.find(); ) {
      String name = required.group(1);
      if (appended.add(name)) {
        whole
            .append("if moduleName == '")
            .append(name)
            .append("' then\n")
            .append(text(name))
            .append("end\n");
        appendModules(text(name), appended, whole);
      }
    }
  }

  private static String text(String name) {
    return files.computeIfAbsent(name, Script::read);
  }

  private static String read(String name) {
    try (InputStream file = Script.class.getResourceAsStream("/lua/" + name + ".lua")) {
      return new String(requireNonNull(file, name).readAllBytes(), UTF_8);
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
