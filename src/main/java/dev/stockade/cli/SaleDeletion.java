package dev.stockade.cli;

import dev.stockade.config.BadSetting;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Deletes a sale, but not the only record of who paid without offering to export it first. */
final class SaleDeletion {
  @Option(
      names = "--export",
      paramLabel = "FILE.csv",
      description = "Saves the purchases in this new file before deleting.")
  private @Nullable Path export;

  @Option(
      names = "--no-export",
      description = "Deletes paid purchases even if no sink has copied them.")
  private boolean noExport;

  @Option(names = "--force", description = "Deletes a sale that is still in use.")
  private boolean force;

  @Option(names = "--yes", description = "Deletes without asking.")
  private boolean yes;

  private final Prompt prompt = new Prompt("Nothing was deleted.");

  /** Answers false if the user changed their mind. */
  boolean run(ServiceFlags service, String path, PrintWriter err)
      throws IOException, InterruptedException {
    JsonObject sale = service.send(service.request(path));
    String id = sale.getString("id");
    String loss = lossOf(sale, service.send(service.request(path + "/copy")).getLong("copiedSeq"));
    Path file = export;
    if (loss != null) {
      err.println(loss);
      if (file == null && !noExport) {
        file = offerExport(id, err);
      }
    }
    if (file != null) {
      save(service, path, file);
      err.println("Saved the purchases in " + file + ".");
    }
    if (!yes && !prompt.ask("Delete " + id + " for good? [y/N]", err).matches("y|yes")) {
      return false;
    }
    if (file != null
        && !service
            .send(service.request(path + "/copy"))
            .getLong("seq")
            .equals(sale.getLong("seq"))) {
      throw new IOException(
          id
              + " has changed since the export began, so it was not deleted. Close it, and export it again.");
    }
    // The time keeps this from deleting a new sale of the same id.
    service.send(
        service
            .request(path + "?force=" + force + "&saleCreatedAt=" + sale.getString("createdAt"))
            .DELETE());
    return true;
  }

  private static @Nullable String lossOf(JsonObject sale, long copiedSeq) {
    JsonObject purchases = sale.getJsonObject("purchases");
    long paid = purchases.getLong("confirmed") + purchases.getLong("refunded");
    long seq = sale.getLong("seq");
    if (paid == 0 || copiedSeq >= seq) {
      return null;
    }
    return "%s has %d paid %s, and no sink has copied %s."
        .formatted(
            sale.getString("id"),
            paid,
            paid == 1 ? "purchase" : "purchases",
            copiedSeq == 0 ? "the sale" : "more than " + copiedSeq + " of its " + seq + " events");
  }

  private @Nullable Path offerExport(String id, PrintWriter err) throws IOException {
    if (yes) {
      throw new BadSetting(
          "--yes", "needs --export FILE.csv or --no-export for this sale. Nothing was deleted.");
    }
    Path file = Path.of(id + "-purchases.csv");
    return prompt.ask("Export the purchases to " + file + " first? [Y/n]", err).matches("n|no")
        ? null
        : file;
  }

  private static void save(ServiceFlags service, String path, Path file)
      throws IOException, InterruptedException {
    OutputStream created;
    try {
      created = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW);
    } catch (FileAlreadyExistsException e) {
      throw new IOException(
          file + " exists already. Name a new file with --export. Nothing was deleted.", e);
    } catch (IOException e) {
      throw new IOException(
          "Cannot create " + file + " (" + e.getClass().getSimpleName() + "). Nothing was deleted.",
          e);
    }
    try (created) {
      service.downloadCsv(path + "/purchases", created);
    } catch (IOException e) {
      Files.delete(file);
      throw new IOException("The export failed, so nothing was deleted: " + e.getMessage(), e);
    }
  }
}
