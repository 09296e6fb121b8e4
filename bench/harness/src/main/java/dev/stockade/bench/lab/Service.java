package dev.stockade.bench.lab;

import dev.stockade.bench.lab.Wire.Reply;
import dev.stockade.testkit.Child;
import dev.stockade.testkit.Ports;
import dev.stockade.testkit.ServiceProcess;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One running instance of Stockade or of a baseline. */
public record Service(Child child, int port) {
  public static Service stockade(
      Lab lab, Build build, int redisPort, int replicas, String... flags) {
    // One event loop, because the Vert.x baselines would not spread over a larger machine's cores.
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--redis=redis://" + Ports.HOST + ":" + redisPort,
                "--wait-replicas=" + replicas,
                "--event-loops=1",
                "--shop-keys=" + Http.SHOP_KEY,
                "--admin-keys=" + Http.ADMIN_KEY));
    arguments.addAll(List.of(flags));
    ServiceProcess service = ServiceProcess.launch(lab.jvm(build), build.jar(), arguments);
    return new Service(lab.own(service.process()), service.awaitReady().port());
  }

  /** For an instance that gets the same warm-up as the peers, or needs none. */
  public static Service unrehearsed(Lab lab, Build build, int redisPort, int replicas) {
    return stockade(lab, build, redisPort, replicas, "--warm-up-seconds=0");
  }

  public static Service vertx(Lab lab, int redisPort, int replicas) {
    return vertx(lab, Stream.of(redisPort, replicas));
  }

  public static Service skipLocked(Lab lab, int postgresPort) {
    return vertx(lab, Stream.of(Postgres.urlAt(postgresPort)));
  }

  private static Service vertx(Lab lab, Stream<?> store) {
    int port = Ports.free();
    List<String> arguments = Stream.concat(Stream.of(port), store).map(Object::toString).toList();
    return listening(lab.start(Build.VERTX, arguments), port);
  }

  public static Service spring(Lab lab, int redisPort, String... settings) {
    int port = Ports.free();
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--server.address=" + Ports.HOST,
                "--server.port=" + port,
                "--server.tomcat.max-keep-alive-requests=-1",
                "--spring.data.redis.host=" + Ports.HOST,
                "--spring.data.redis.port=" + redisPort));
    arguments.addAll(List.of(settings));
    // Tomcat leaves folders behind.
    Build tidy = Build.SPRING.with("-Djava.io.tmpdir=" + lab.newFolder());
    return listening(lab.start(tidy, arguments), port);
  }

  private static Service listening(Child child, int port) {
    child.runsUntil("port " + port + " is open", () -> Ports.isOpen(port));
    return new Service(child, port);
  }

  public URI uri(String path) {
    return URI.create("http://" + Ports.HOST + ":" + port + path);
  }

  public Reply exchange(Request request) {
    try (Wire wire = Unchecked.get(() -> Wire.to(this))) {
      return Unchecked.get(() -> wire.exchange(request));
    }
  }

  public Usage usage() {
    return new Usage(child);
  }
}
