package dev.stockade.http.sale;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.csv.Choices;
import dev.stockade.csv.Column;
import dev.stockade.csv.Locations;
import dev.stockade.csv.StockFile;
import dev.stockade.http.route.Problems;
import dev.stockade.http.route.Reply;
import dev.stockade.inventory.InvalidInputException;
import dev.stockade.json.Fields;
import dev.stockade.json.JsonOutput;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a request says about its stock file, and what the answer says of how it was read. */
final class StockFileUpload {
  static final List<String> PARAMETERS =
      Stream.concat(
              Column.CHOOSABLE.stream().map(Column::parameter),
              Stream.of(Choices.WHERE, Choices.ENCODING))
          .toList();

  /** A refused file, with its headings and locations, so that a program can offer a choice. */
  static final class RefusedException extends RuntimeException {
    private final transient List<String> headings;
    private final transient @Nullable Locations locations;

    private RefusedException(
        InvalidInputException cause, List<String> headings, @Nullable Locations locations) {
      super(cause.getMessage(), cause, false, false);
      this.headings = headings;
      this.locations = locations;
    }

    Reply reply() {
      return Problems.reply(
          400,
          "invalid-request",
          String.valueOf(getMessage()),
          out -> writeChoices(out, headings, locations));
    }
  }

  private StockFileUpload() {}

  static Choices choices(Fields query) {
    Map<Column, String> headings = new EnumMap<>(Column.class);
    for (Column column : Column.CHOOSABLE) {
      if (query.has(column.parameter())) {
        headings.put(column, query.text(column.parameter()));
      }
    }
    String encoding = query.optionalText(Choices.ENCODING);
    return new Choices(
        headings,
        query.texts(Choices.WHERE),
        encoding == null ? UTF_8 : Choices.encodingNamed(encoding));
  }

  static StockFile read(byte[] file, Choices choices) {
    try {
      return StockFile.read(file, choices);
    } catch (InvalidInputException refusal) {
      throw new RefusedException(
          refusal, StockFile.headingsOf(file, choices), StockFile.locationsOf(file, choices));
    }
  }

  static void write(JsonOutput out, StockFile file) {
    out.object(
        "columns",
        columns -> {
          for (Column column : Column.values()) {
            columns.text(column.word(), file.columns().get(column));
          }
        });
    writeChoices(out, file.headings(), file.locations());
    out.texts("ignoredColumns", file.ignoredColumns());
    out.objects(
        "skippedRows",
        file.skippedRows(),
        skipped -> out.number("row", skipped.row()).text("reason", skipped.reason()));
  }

  private static void writeChoices(
      JsonOutput out, List<String> headings, @Nullable Locations locations) {
    out.texts("headings", headings);
    if (locations != null) {
      out.object(
          "locations",
          inner -> inner.text("column", locations.column()).texts("names", locations.names()));
    }
  }
}
