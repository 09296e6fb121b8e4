package dev.stockade.bench.lab;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One running instance of Stockade or of a baseline. */
public record Service(Child child, int port) {
  private static final Path VERTX = Path.of("bench/vertx/target/bench-vertx.jar");
  private static final Path SPRING = Path.of("bench/spring/target/bench-spring.jar");

  public static Service stockade(
      Lab lab, Build build, int redisPort, int replicas, String... flags) {
    int port = Lab.freePort();
    // One event loop, because the Vert.x baselines would not spread over a larger machine's cores.
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--http-port=" + port,
                "--redis=" + RedisServer.url(redisPort),
                "--wait-replicas=" + replicas,
                "--event-loops=1",
                "--shop-keys=" + Http.SHOP_KEY,
                "--admin-keys=" + Http.ADMIN_KEY));
    arguments.addAll(List.of(flags));
    Service service = listening(lab.startJar(build.jar(), build.jvmOptions(), arguments), port);
    service.child.await("Stockade is ready", () -> Http.isOk(service.uri("/readyz")));
    return service;
  }

  public static Child sink(Lab lab, Build build, RedisServer redis, String postgresUrl) {
    return lab.startJar(
        build.jar(),
        build.jvmOptions(),
        List.of("sink", "--redis=" + RedisServer.url(redis.port()), "--postgres=" + postgresUrl));
  }

  public static Service vertx(Lab lab, int redisPort, int replicas) {
    int port = Lab.freePort();
    List<String> arguments = Stream.of(port, redisPort, replicas).map(Object::toString).toList();
    return listening(lab.startJar(VERTX, List.of(), arguments), port);
  }

  public static Service spring(Lab lab, int redisPort, String... settings) {
    int port = Lab.freePort();
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--server.address=" + Lab.HOST,
                "--server.port=" + port,
                "--server.tomcat.max-keep-alive-requests=-1",
                "--spring.data.redis.host=" + Lab.HOST,
                "--spring.data.redis.port=" + redisPort));
    arguments.addAll(List.of(settings));
    return listening(lab.startJar(SPRING, List.of(), arguments), port);
  }

  private static Service listening(Child child, int port) {
    child.awaitPort(port);
    return new Service(child, port);
  }

  public URI uri(String path) {
    return URI.create("http://" + Lab.HOST + ":" + port + path);
  }
}
