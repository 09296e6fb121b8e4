package dev.stockade.redis.fitness;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CommandTrialTest {
  @Test
  void theDoctorTriesEveryCommandThatTheStoreUses() throws IOException {
    Set<String> used = new HashSet<>(wordsIn("src/main/resources/lua", "'([A-Z]+)'"));
    used.addAll(wordsIn("src/main/java/dev/stockade/store", "Command\\.([A-Z]+)\\b"));
    used.retainAll(
        RedisServer.shared().call("command", "list").stream()
            .map(name -> name.toString().toUpperCase(Locale.ROOT))
            .collect(toSet()));
    // ServerCheck tries this one, at every connection.
    used.remove("TIME");

    assertThat(used).contains("HSET");
    assertThat(CommandTrial.COMMANDS).map(line -> line.split(" ", -1)[0]).containsAll(used);
  }

  private static Set<String> wordsIn(String folder, String pattern) throws IOException {
    Set<String> words = new HashSet<>();
    try (Stream<Path> paths = Files.walk(Path.of(folder))) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        Pattern.compile(pattern)
            .matcher(Files.readString(file))
            .results()
            .forEach(word -> words.add(word.group(1)));
      }
    }
    return words;
  }
}
