package dev.stockade.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Proxy;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.Wait;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Faults around one Redis that syncs every write to disk. */
@Tag("faults")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class StandaloneFaultsTest {
  @AutoClose final RedisServer redis = RedisServer.start("appendonly yes", "appendfsync always");
  @AutoClose final Proxy network = new Proxy(redis.port());
  @AutoClose final Fleet fleet = new Fleet("--redis", network.url());

  @Test
  void anInstanceIsKilled() throws Exception {
    try (Rush rush = new Rush(fleet, "instance-killed")) {
      fleet.kill(1);
      rush.awaitSellingThrough(0);
      fleet.replace(1);
      rush.awaitSelling();

      rush.finish().assertSound("kill -9 of an instance");
    }
  }

  @Test
  void redisIsKilled() throws Exception {
    try (Rush rush = new Rush(fleet, "redis-killed")) {
      redis.process().kill();
      rush.awaitUnavailable(1);
      redis.restart();
      Wait.until("Redis has loaded its data", () -> redis.info("loading").equals("0"));
      rush.awaitRecovery();

      rush.finish().assertSound("One Redis: kill -9, with appendfsync always");
    }
  }

  @Test
  void connectionsAreCutBetweenAScriptAndItsReply() throws Exception {
    try (Rush rush = new Rush(fleet, "reply-cut")) {
      // Only a purchase or a join names its buyer, and only a confirm or a cancel its action.
      for (String marker : new String[] {"shopper-", "confirm", "buyer-", "cancel"}) {
        network.cutReplyTo(marker).get(60, TimeUnit.SECONDS);
        rush.awaitRecovery();
      }

      rush.finish().assertSound("One Redis: connection cut before a script's reply");
    }
  }

  @Test
  void scriptsAreFlushed() throws Exception {
    try (Rush rush = new Rush(fleet, "scripts-flushed")) {
      for (int i = 0; i < 3; i++) {
        redis.call("script", "flush");
        rush.awaitRecovery();
      }

      rush.finish().assertSound("One Redis: SCRIPT FLUSH");
      assertThat(redis.info("errorstat_NOSCRIPT")).isNotEmpty();
    }
  }

  @Test
  void memoryRunsOut() throws Exception {
    try (Rush rush = new Rush(fleet, "memory-full")) {
      redis.call("config", "set", "maxmemory", Long.parseLong(redis.info("used_memory")) + 50_000);
      try {
        rush.awaitUnavailable(200);
      } finally {
        redis.call("config", "set", "maxmemory", 0);
      }
      rush.awaitRecovery();

      rush.finish().assertSound("One Redis: maxmemory reached");
    }
  }
}
