package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Answers;
import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Service;
import dev.stockade.bench.lab.StockadeSeller;
import dev.stockade.bench.lab.Unchecked;
import dev.stockade.bench.lab.Wrk;
import dev.stockade.testkit.Ports;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/** The drop with the whole crowd, on an instance and a Redis of its own. It takes long to fill. */
record BigDrop(Contender contender, Drop drop, URI publicUri, Path waitUrls) {
  /**
   * Requests in flight for each pool: enough for the usual load, and few enough to flood tenfold.
   */
  static final int ADMITTED = 300;

  static BigDrop start(Lab lab, Settings settings) {
    RedisServer redis = RedisServer.start(lab);
    int publicPort = Ports.free();
    Service service =
        Service.stockade(
            lab,
            settings.build(),
            redis.port(),
            0,
            "--public-port=" + publicPort,
            "--max-in-flight=" + ADMITTED,
            "--max-public-connections=4000");
    Contender contender = new Contender("Stockade", new StockadeSeller(service), redis);
    Drop drop = new Drop(contender, settings.crowd);
    Path waitUrls = lab.newFolder().resolve("wait-urls");
    Unchecked.run(
        () -> Files.write(waitUrls, drop.sample().stream().map(Drop.Entry::waitUrl).toList()));
    return new BigDrop(
        contender, drop, new Service(service.child(), publicPort).uri("/"), waitUrls);
  }

  Answers poll(int connections, int seconds) {
    return Wrk.poll(publicUri, waitUrls, connections, seconds);
  }
}
