package dev.stockade.http.socket;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.inventory.Ids;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Child;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.Program;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wire;
import java.io.IOException;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Floods small instances that have their default limits. Each flood would use up the instance's
 * memory or files, while a shop and a buyer must be served throughout.
 */
@Tag("faults")
class ConnectionFloodTest {
  private static final int CHECKOUT_EVERY = 500;
  private static final String HEAD = "GET /wait/none/status HTTP/1.1\r\nHost: localhost\r\n";

  @AutoClose private static final Target SHORT_OF_MEMORY = Target.start(8_192, 48);

  private record Target(Program program, Api outside) implements AutoCloseable {
    static Target start(int files, int heapMegabytes) {
      Api api = new Api(Loopback.freePort());
      Api outside = new Api(Loopback.freePort());
      ProcessBuilder command =
          Program.command(
              List.of("-Xmx" + heapMegabytes + "m"),
              "--redis=" + RedisServer.shared().url(),
              "--http-port=" + api.port(),
              "--public-port=" + outside.port(),
              "--request-timeout-millis=30000");
      List<String> limited =
          new ArrayList<>(List.of("sh", "-c", "ulimit -n $0 && exec \"$@\"", "" + files));
      limited.addAll(command.command());
      Child process = new Child(command.command(limited));
      process.runsUntil("the service is ready", () -> api.get("/readyz").status() == 200);
      return new Target(new Program(process, api), outside);
    }

    @Override
    public void close() {
      program.close();
    }
  }

  static Stream<Arguments> floods() {
    String longLine = "GET /wait/none/status?" + "x".repeat(32_000);
    String tinyHeaders = HEAD + "a:b\r\n".repeat(2_500);
    return Stream.of(
        Arguments.argumentSet("long lines", true, 2_000, longLine),
        Arguments.argumentSet("long lines, private", false, 2_000, longLine),
        Arguments.argumentSet(
            "idle after a long line",
            false,
            2_000,
            longLine + " HTTP/1.1\r\nHost: localhost\r\n\r\n"),
        Arguments.argumentSet("tiny headers", true, 500, tinyHeaders),
        Arguments.argumentSet("tiny headers, private", false, 500, tinyHeaders),
        Arguments.argumentSet(
            "pipelined, never read", true, 300, Wire.head("GET", "/wait/none").repeat(300)));
  }

  @ParameterizedTest
  @MethodSource("floods")
  void aFloodCannotUseUpTheMemory(boolean isPublic, int connections, String text)
      throws IOException {
    flood(SHORT_OF_MEMORY, isPublic, connections, text);
  }

  @Test
  void idleConnectionsCannotUseUpTheFiles() throws IOException {
    try (Target shortOfFiles = Target.start(1_024, 256)) {
      flood(shortOfFiles, true, 2_000, "");
      flood(shortOfFiles, false, 2_000, "");
    }
  }

  private static void flood(Target target, boolean isPublic, int connections, String text)
      throws IOException {
    SaleApi sale = Instance.shared(0).newSale("{'items':[{'sku':'shoe','stock':100}],'queue':{}}");
    List<Wire> flood = new ArrayList<>();
    try {
      while (flood.size() < connections) {
        Wire wire = new Wire(isPublic ? target.outside : target.program.api());
        flood.add(wire);
        sendUnlessClosed(wire, text);
        if (flood.size() % CHECKOUT_EVERY == 0 || flood.size() == connections) {
          checkOut(target, sale);
        }
      }
    } finally {
      for (Wire wire : flood) {
        wire.close();
      }
    }
    target.program.process().assertAlive();
    assertThat(target.program.process().output()).doesNotContain("Too many open files", "ERROR");
  }

  /** Over new connections, which have to get in past the flood. */
  private static void checkOut(Target target, SaleApi sale) throws IOException {
    Answer held = sale.buyShoe(Ids.random(), null).expect("201");
    String confirm = sale.path() + "/purchases/" + held.text("id") + "/confirm";
    String token = "{\"token\":\"" + held.text("token") + "\"}";

    assertThat(Wire.exchange(target.outside, Wire.last("GET", held.text("waitUrl"), "")))
        .startsWith("HTTP/1.1 200");
    assertThat(Wire.exchange(target.program.api(), Wire.last("POST", confirm, token)))
        .startsWith("HTTP/1.1 200");
  }

  private static void sendUnlessClosed(Wire wire, String text) throws IOException {
    try {
      wire.send(text);
    } catch (SocketException refused) {
      wire.close();
    }
  }
}
