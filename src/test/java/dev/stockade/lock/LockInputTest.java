package dev.stockade.lock;

import static dev.stockade.lock.LockApi.validMillis;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.config.BadSetting;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.RedisServer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.Socket;
import java.net.URLEncoder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LockInputTest {
  private final LockApi lock = LockApi.fresh(Instance.shared(0));

  @Test
  void withoutABodyTheServiceMakesATokenAndGrantsTenSeconds() {
    Answer grant = lock.api().post(lock.path() + "/acquire", null);

    assertThat(validMillis(grant)).isBetween(1L, 10_000L);
    assertThat(grant.text("name")).isEqualTo(lock.name());
    assertThat(lock.release(grant.text("token"))).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          acquire | {'ttlMillis': 99}               | ttlMillis
          acquire | {'ttlMillis': 3600001}          | ttlMillis
          acquire | {'ttlMillis': 100.5}            | ttlMillis
          acquire | {'waitMillis': -1}              | waitMillis
          acquire | {'waitMillis': 60001}           | waitMillis
          acquire | {'token': ''}                   | token
          acquire | {'ttl': 500}                    | ttl
          acquire?waitMillis=5 | {}                 | waitMillis
          renew   | {'token': 't'}                  | ttlMillis
          renew   | {'ttlMillis': 500}              | token
          release | {}                              | token
          """)
  void badInputNamesItsFieldAndTakesNothing(String action, String body, String field) {
    Answer answer = lock.api().post(lock.path() + "/" + action, body);

    assertThat(answer.expect("400 invalid-request").text("detail")).contains(field);
    assertThat(lock.isHeld()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a/b", "a%2Fb", "a b", "a+b", "{a}*?#;", "支付🔒", "\uFFFD"})
  void namesAndTokensStayText(String text) {
    String name = lock.name() + text;
    LockApi odd = new LockApi(lock.api(), URLEncoder.encode(name, UTF_8).replace("+", "%20"));

    assertThat(odd.acquire(text).expect("200").text("name")).isEqualTo(name);
    assertThat(lock.isHeld()).isFalse();
    assertThat(odd.release(text)).isTrue();
  }

  @Test
  void aNameIsTheSameLockEscapedOrNot() throws IOException {
    LockApi unescaped = new LockApi(lock.api(), lock.name() + "é+");
    try (Socket socket = unescaped.postRaw("acquire", JsonObject.of("ttlMillis", LockApi.LONG))) {
      assertThat(socket.getInputStream()).asString(UTF_8).contains("200 OK");
    }

    new LockApi(lock.api(), lock.name() + "%C3%A9%2B").acquire("other").expect("409 lock-held");
  }

  @Test
  void aBrokenEscapeIsBadInput() {
    for (String name : new String[] {"100%", "%zz", "%-1"}) {
      new LockApi(lock.api(), name).acquire("t").expect("400 invalid-request");
    }
  }

  @Test
  void aNameMustBeShortPrintableUtf8() {
    for (String name : new String[] {"n".repeat(256), "line%0Abreak", "caf%E9"}) {
      Answer answer = new LockApi(lock.api(), name).acquire("t");
      assertThat(answer.expect("400 invalid-request").text("detail")).contains("name");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          redis://A,redis://B                    | three or five
          redis://A,redis://B,redis://A          | twice
          redis://A,redis://B,redis://A/1        | twice
          redis://A,redis://B,redis-cluster://C  | single servers
          """)
  void aQuorumIsThreeOrFiveDifferentServers(String pattern, String complaint) {
    String urls =
        pattern
            .replace("A", unusedAddress())
            .replace("B", unusedAddress())
            .replace("C", unusedAddress());

    assertThatThrownBy(() -> Instance.start(RedisServer.shared().url(), "--lock-quorum", urls))
        .isInstanceOf(BadSetting.class)
        .hasMessageContainingAll("--lock-quorum", complaint);
  }

  private static String unusedAddress() {
    return Loopback.HOST + ":" + Loopback.freePort();
  }
}
