package dev.stockade.http;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.stockade.http.load.RequestRecorder;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Log;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/** A thread that served both would make each confirm wait for every poll that came before it. */
class PublicThreadsTest {
  /** Each request is logged, under its operation, by the thread that answers it. */
  private static final class Threads extends AppenderBase<ILoggingEvent> {
    final Map<Object, Thread> byOperation = new ConcurrentHashMap<>();

    @Override
    protected void append(ILoggingEvent event) {
      byOperation.put(event.getArgumentArray()[0], Thread.currentThread());
    }
  }

  @Test
  void thePublicPortSharesNoThreadWithTheApi() {
    Log.setUp();
    Logger requests = (Logger) LoggerFactory.getLogger(RequestRecorder.class);
    Threads threads = new Threads();
    threads.start();
    requests.setLevel(Level.DEBUG);
    requests.addAppender(threads);
    try (Instance instance = Instance.start(RedisServer.shared().url(), "--public-port=0")) {
      SaleApi sale = instance.api().newSale("{'items':[{'sku':'shoe','stock':1}],'queue':{}}");
      Answer ann = sale.buyShoe("ann", "k").expect("201");

      instance.publicSide().get(ann.text("waitUrl") + "/status").expect("200");

      // A request is logged after it is answered.
      Wait.until(
          "both are logged",
          () -> threads.byOperation.keySet().containsAll(List.of("createPurchase", "waitStatus")));
      assertThat(threads.byOperation.get("waitStatus"))
          .isNotSameAs(threads.byOperation.get("createPurchase"));
    } finally {
      requests.detachAppender(threads);
      requests.setLevel(null);
    }
  }
}
