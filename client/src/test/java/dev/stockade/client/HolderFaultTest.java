package dev.stockade.client;

import static dev.stockade.client.LoneHolder.TTL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Child;
import dev.stockade.testkit.Jvm;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A holder in a JVM of its own is frozen or killed. */
@Tag("faults")
class HolderFaultTest extends ServiceTest {
  private final StockadeLock successor = stockade.lock(name, Duration.ofMinutes(10));

  @Test
  void aFrozenHolderLearnsOfItsLossAndLeavesItsSuccessorAlone() throws Exception {
    try (Child holder = startHolder()) {
      holder.freeze();
      long staleFence = Long.parseLong(holder.output().strip());

      // Closing would throw if the old holder had released this grant.
      try (Lease next = successor.acquire()) {
        holder.thaw();

        assertThat(holder.finish()).endsWith("told, held: false\nclose threw");
        assertThat(next.fence()).isGreaterThan(staleFence);
        assertThat(millisLeft()).as("not renewed to the old TTL").isGreaterThan(TTL.toMillis());
      }
    }
  }

  @Test
  void aKilledHoldersLockIsFreeAfterOneTtl() throws Exception {
    try (Child holder = startHolder()) {
      assertThat(successor.tryLock()).isFalse();

      holder.kill();

      assertThat(millisLeft()).isLessThanOrEqualTo(TTL.toMillis());
      assertThat(successor.tryAcquire(Duration.ofSeconds(30))).isPresent();
    }
  }

  private Child startHolder() {
    Child holder = new Child(Jvm.QUICK.main(LoneHolder.class, URL, SHOP_KEY, name));
    holder.runsUntil("it has the lock", () -> holder.output().endsWith("\n"));
    return holder;
  }

  private long millisLeft() throws IOException {
    URLConnection lock = URI.create(URL + "/v1/locks/" + name).toURL().openConnection();
    lock.setRequestProperty("Authorization", "Bearer " + SHOP_KEY);
    try (InputStream body = lock.getInputStream()) {
      return Json.parse(body.readAllBytes()).required("validMillis").asLong();
    }
  }
}
