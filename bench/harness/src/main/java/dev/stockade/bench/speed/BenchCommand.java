package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.Machine;
import dev.stockade.bench.report.Chart;
import dev.stockade.bench.report.Page;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs the scenarios and reports each as it ends. One that fails does not stop the others. */
@Command(
    name = "bench",
    description = "Measures Stockade beside what a team would write in its place.",
    showDefaultValues = true)
public final class BenchCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "SCENARIO",
      description = "Any of ${COMPLETION-CANDIDATES}; all by default.")
  private List<Scenario> chosen = new ArrayList<>();

  @Mixin private Settings settings = new Settings();

  @Option(names = "--write", description = "Rewrite the scenarios' figures in docs/performance.md.")
  private boolean write;

  @Option(
      names = "--profile",
      description = "Save a flight recording and Redis's command statistics in target/profiles.")
  private boolean profile;

  @Spec private CommandSpec spec = CommandSpec.create();

  @Override
  public Integer call() {
    if (write && (profile || !settings.isPublishable())) {
      throw new ParameterException(
          spec.commandLine(),
          "--write does not go with --profile, --only, --no-spring, --jar or --against");
    }
    Machine.warnIfBusy();
    System.out.println(Machine.describe());
    List<Scenario> failed = new ArrayList<>();
    try (Field field = Field.withoutPersistence(settings)) {
      for (Scenario scenario :
          chosen.isEmpty() ? EnumSet.allOf(Scenario.class) : EnumSet.copyOf(chosen)) {
        if (!run(scenario, field)) {
          failed.add(scenario);
          // It may have left a shared contender dead, frozen or full.
          field.restartUsed();
        }
      }
    }
    if (!failed.isEmpty()) {
      System.err.println("Failed: " + failed + ". Name scenarios to run only those again.");
    }
    return failed.isEmpty() ? 0 : 1;
  }

  private boolean run(Scenario scenario, Field field) {
    System.out.println("## " + scenario);
    field.noneUsedYet();
    long start = System.nanoTime();
    Lab lab = new Lab();
    try {
      Stage stage = new Stage(settings, field, lab);
      report(scenario, profile ? Profile.around(scenario, stage) : scenario.measure.apply(stage));
      return true;
    } catch (IOException | RuntimeException e) {
      System.err.println(scenario + " failed: " + e + "\n" + lab.complaints() + field.complaints());
      return false;
    } finally {
      lab.close();
      System.err.printf(Locale.ROOT, "  took %.0f s%n%n", (System.nanoTime() - start) / 1e9);
    }
  }

  private void report(Scenario scenario, Result result) throws IOException {
    String options = settings.asOptions();
    String markdown =
        result.markdown()
            + (options.isEmpty()
                ? ""
                : "\nMeasured with `./dev bench " + scenario + options + "`.\n");
    System.out.println("\n" + markdown);
    if (write) {
      String name = scenario.toString();
      Chart chart = result.chart();
      Page.PERFORMANCE.rewrite(
          name, chart == null ? markdown : Page.PERFORMANCE.attach(name, chart) + "\n" + markdown);
      Page.PERFORMANCE.rewrite("machine", "The machine: " + Machine.describe());
    }
  }
}
