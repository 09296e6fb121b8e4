package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Http;
import dev.stockade.bench.lab.Unchecked;
import dev.stockade.bench.speed.Clients.Bought;
import dev.stockade.bench.speed.Clients.Buyer;
import dev.stockade.bench.speed.Clients.Entrant;
import dev.stockade.bench.speed.Clients.Load;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** One program, {@link JavaShop}, on today's Java client and on the released one. */
final class JavaClient {
  private static final Path RELEASED = Path.of(".tools/released/stockade-client.jar");

  // The lone calls come first: after a busy load, only the released client would have them
  // compiled.
  private static final List<Load> LOADS =
      List.of(
          new Load("lone", "One at a time, on a thread", 1, true),
          new Load("lone-future", "One at a time, as a future", 1, false),
          new Load("futures", "256 in flight, as futures", Settings.CONNECTIONS, false),
          new Load("threads", "256 in flight, on threads", Settings.CONNECTIONS, true));

  private JavaClient() {}

  static Result run(Stage stage) {
    URL harness = JavaShop.class.getProtectionDomain().getCodeSource().getLocation();
    URL released = Unchecked.get(() -> RELEASED.toRealPath().toUri().toURL());
    return Clients.compare(
        stage,
        new Entrant("The Java client", Unchecked.get(() -> shop(stage, harness))),
        new Entrant("The released client", Unchecked.get(() -> shop(stage, released, harness))),
        LOADS);
  }

  /** Loads the shop anew, so that it links to the first client on this class path. */
  private static Buyer shop(Stage stage, URL... classPath) throws ReflectiveOperationException {
    URLClassLoader loader = new URLClassLoader(classPath, ClassLoader.getPlatformClassLoader());
    stage.lab().onClose(() -> Unchecked.run(loader::close));
    Class<?> type = loader.loadClass(JavaShop.class.getName());
    String url = stage.field().stockade().stockade().service().uri("").toString();
    Object shop = type.getConstructor(String.class, String.class).newInstance(url, Http.SHOP_KEY);
    Method buy = type.getMethod("buy", String.class, int.class, boolean.class, Duration.class);
    return (sale, load, duration) -> {
      long start = System.nanoTime();
      Object purchases =
          Unchecked.get(() -> buy.invoke(shop, sale, load.inFlight(), load.blocking(), duration));
      return new Bought((Long) purchases, (System.nanoTime() - start) / 1e9);
    };
  }
}
