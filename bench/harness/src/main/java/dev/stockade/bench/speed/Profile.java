package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Unchecked;
import dev.stockade.bench.lab.Usage;
import java.nio.file.Files;
import java.nio.file.Path;
import redis.clients.jedis.Jedis;

/** Where the shared, warm instance of Stockade and its Redis spend their time in a scenario. */
final class Profile {
  private static final Path FOLDER = Path.of("target/profiles").toAbsolutePath();

  private Profile() {}

  static Result around(Scenario scenario, Stage stage) {
    Contender stockade = stage.field().stockade();
    Usage jvm = stockade.stockade().service().usage();
    Path recording = FOLDER.resolve(scenario + ".jfr");
    Path commands = FOLDER.resolve(scenario + "-commandstats.txt");
    Unchecked.run(() -> Files.createDirectories(FOLDER));
    stockade.redis().call(Jedis::configResetStat);
    jvm.jcmd("JFR.start name=bench settings=profile");

    Result result = scenario.measure.apply(stage);

    jvm.jcmd("JFR.stop name=bench filename=\"" + recording + "\"");
    String statistics = stockade.redis().call(redis -> redis.info("commandstats"));
    Unchecked.run(() -> Files.writeString(commands, statistics));
    System.err.println("  wrote " + recording + " and " + commands.getFileName());
    return result;
  }
}
