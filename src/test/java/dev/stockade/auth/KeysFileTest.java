package dev.stockade.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.config.BadSetting;
import dev.stockade.inventory.Prefixes;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Log;
import dev.stockade.testkit.RedisServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeysFileTest {
  @TempDir Path folder;

  @Test
  void readsAFileAsEditorsSaveIt() throws IOException {
    Path file =
        write(
            "\uFEFF# Staff\r\n\r\n  zoë\tadmin  s3cret acme- acme:\r\n   # gone reader x\r\ntill shop a#b");

    assertThat(new KeysFile(file, List.of()).keys())
        .containsExactly(
            ApiKey.of("zoë", "admin", "s3cret", new Prefixes(List.of("acme-", "acme:"))),
            ApiKey.of("till", "shop", "a#b", Prefixes.ALL));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ann:admin:s3cret | line 2 needs a name, a role and a key",
        "ann s3cret admin | line 2 needs the role",
        "s3cret! admin ann | line 2 needs a name",
        "ann admin s3cret\u00a0acme- | line 2 needs a key of printable ASCII",
        "ann admin s3cret acme- # the shoe shop | line 2 ends in a comment",
        "ann admin # s3cret | line 2 ends in a comment",
        "ann admin s3cret acme-* | line 2 has * or a comma",
        "ann admin s3cret acme-,beta- | line 2 has * or a comma",
        "ann admin s3cret \u200bacme- | line 2 has an invisible character",
        "ann reader flag-s3cret | line 2 repeats a key",
        "'' | has no keys"
      })
  void aMistakeStopsAStartAndQuotesNothing(String line, String cause) throws IOException {
    String file = write("# Staff\n" + line).toString();

    assertThatThrownBy(
            () ->
                Instance.start(
                    RedisServer.shared().url(), "--keys-file", file, "--admin-keys", "flag-s3cret"))
        .isInstanceOf(BadSetting.class)
        .hasMessageStartingWith("--keys-file")
        .hasMessageContaining(cause)
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void namesWhatIsWrongWithTheFileItself() throws IOException {
    KeysFile file = new KeysFile(folder.resolve("keys"), List.of());
    assertThatThrownBy(file::keys).hasMessageContaining("no file");
    Files.writeString(file.path(), "ann admin s3cret", StandardCharsets.UTF_16);
    assertThatThrownBy(file::keys).hasMessageContaining("UTF-8");
    write("ann admin s3cret\n" + "#".repeat(1 << 20));
    assertThatThrownBy(file::keys).hasMessageContaining("1 MiB");
  }

  @Test
  void aHalfWrittenOrBrokenFileChangesNothing() throws IOException {
    Path file = write("ann admin s3cret acme-");
    KeysFileWatcher watcher = new KeysFileWatcher(new KeysFile(file, List.of()));
    Caller ann = holder(watcher, "s3cret");

    write("ann admin s3cret");
    watcher.poll();
    assertThat(holder(watcher, "s3cret")).as("cut off before its prefix").isEqualTo(ann);

    try (Log log = new Log()) {
      for (String broken : List.of("", "bob reader other\nann boss s3cret")) {
        write(broken);
        settle(watcher);
      }
      Files.delete(file);
      settle(watcher);
      assertThat(holder(watcher, "s3cret")).isEqualTo(ann);
      assertThat(holder(watcher, "other")).isEqualTo(Caller.STRANGER);
      assertThat(log.linesWith("ERROR"))
          .as("each mistake once")
          .hasSize(3)
          .noneMatch(line -> line.contains("s3cret"));

      write("ann admin s3cret acme-");
      settle(watcher);
      assertThat(log.linesWith("Read the keys file again")).hasSize(1);
    }
  }

  @Test
  void aRunningServiceFollowsASecretThatKubernetesSwaps() throws IOException {
    swapSecret("ann support old-key");
    Path file = Files.createSymbolicLink(folder.resolve("keys"), Path.of("..data/keys"));
    try (Log log = new Log();
        Instance instance =
            Instance.start(
                RedisServer.shared().url(),
                "--keys-file",
                file.toString(),
                "--shop-keys",
                "till")) {
      Api api = instance.api();
      api.withKey("old-key").get("/v1/me").expect("200");

      swapSecret("ann support new-key");
      log.await("Read the keys file again");
      api.withKey("old-key").get("/v1/me").expect("401 unauthorized");

      swapSecret("# Nobody");
      log.await("has no keys");
      api.get("/v1/me").expect("401 unauthorized");
      api.withKey("new-key").get("/v1/me").expect("200");
      api.withKey("till").get("/v1/me").expect("200");
    }
  }

  /** As the kubelet does it: a new folder, and a link to it that replaces the old link. */
  private void swapSecret(String text) throws IOException {
    Path version = Files.createTempDirectory(folder, "..version");
    Files.writeString(version.resolve("keys"), text);
    Path link = Files.createSymbolicLink(folder.resolve("..data_tmp"), version.getFileName());
    Files.move(link, folder.resolve("..data"), StandardCopyOption.ATOMIC_MOVE);
  }

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("keys"), text);
  }

  private static void settle(KeysFileWatcher watcher) {
    for (int i = 0; i < 6; i++) {
      watcher.poll();
    }
  }

  private static Caller holder(KeysFileWatcher watcher, String secret) {
    return watcher.ring().holderOf(secret, DigestUtils.getSha256Digest());
  }
}
