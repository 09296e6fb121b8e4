package dev.stockade.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.inventory.Prefixes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A file with a line for each key: name, role, secret and any prefixes. Its methods explain a
 * mistake with an {@link IllegalArgumentException}, which names the line and never quotes it.
 *
 * @param others the keys that flags give, which stay valid beside the file's
 */
public record KeysFile(Path path, List<ApiKey> others) {
  // The most that a Kubernetes Secret holds.
  private static final int MOST_BYTES = 1 << 20;
  private static final Pattern VISIBLE = Pattern.compile("[^\\p{C}\\p{Z}]+");

  /** The file's keys and the others. */
  public List<ApiKey> keys() {
    return parse(read());
  }

  /** Opens the path anew, and so follows the link that Kubernetes moves to swap a Secret. */
  String read() {
    try (InputStream in = Files.newInputStream(path)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new IllegalArgumentException("is larger than 1 MiB");
      }
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException("must be saved as UTF-8", e);
    } catch (NoSuchFileException e) {
      throw new IllegalArgumentException("names no file that exists", e);
    } catch (IOException e) {
      throw new IllegalArgumentException("cannot be read: " + e, e);
    }
  }

  List<ApiKey> parse(String text) {
    List<ApiKey> keys = new ArrayList<>(others);
    Set<String> secrets = new HashSet<>(others.stream().map(ApiKey::secret).toList());
    List<String> lines = text.replaceFirst("^\uFEFF", "").lines().map(String::strip).toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      try {
        ApiKey key = key(List.of(line.split("\\s+", -1)));
        if (!secrets.add(key.secret())) {
          throw new IllegalArgumentException("repeats a key that is already given");
        }
        keys.add(key);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "has a mistake: line " + (i + 1) + " " + e.getMessage(), e);
      }
    }
    if (keys.size() == others.size()) {
      throw new IllegalArgumentException("has no keys");
    }
    return keys;
  }

  private static ApiKey key(List<String> words) {
    if (words.size() < 3) {
      throw new IllegalArgumentException("needs a name, a role and a key, separated by spaces");
    }
    List<String> prefixes = words.subList(3, words.size());
    // The comment's words would become prefixes, and widen the key.
    if (words.get(2).equals("#") || prefixes.stream().anyMatch(word -> word.startsWith("#"))) {
      throw new IllegalArgumentException("ends in a comment, which needs a line of its own");
    }
    prefixes.forEach(KeysFile::checkPrefix);
    return ApiKey.of(words.get(0), words.get(1), words.get(2), new Prefixes(prefixes));
  }

  private static void checkPrefix(String prefix) {
    if (prefix.contains("*") || prefix.contains(",")) {
      throw new IllegalArgumentException(
          "has * or a comma in a prefix: write them as in acme- beta-");
    }
    if (!VISIBLE.matcher(prefix).matches()) {
      throw new IllegalArgumentException("has an invisible character in a prefix");
    }
  }
}
