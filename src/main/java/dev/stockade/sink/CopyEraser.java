package dev.stockade.sink;

import dev.stockade.inventory.Folding;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Erases purchases in PostgreSQL, in the copies that no sink keeps up any more. It blocks. */
public final class CopyEraser {
  // SQL cannot fold text as a search does, so the rows are compared here.
  private static final String ROWS =
      """
      DECLARE found NO SCROLL CURSOR FOR
      SELECT p.sale, p.sale_created_at AS "saleCreatedAt", p.id, p.status, p.buyer, p.reference,
        p.payment_reference AS "paymentReference", NOT s.deleted AND s.stopped_reason IS NULL AS followed
      FROM stockade.purchases AS p JOIN stockade.sales AS s ON (s.id, s.created_at) = (p.sale, p.sale_created_at)
      WHERE NOT p.erased
      """;
  private static final List<String> TEXTS = List.of("id", "buyer", "reference", "paymentReference");
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private interface Work<T> {
    T run(Session session) throws SQLException;
  }

  private final PostgresUrl url;

  public CopyEraser(PostgresUrl url) {
    this.url = url;
  }

  /**
   * The rows that have a text, and any others that {@code isKnown} takes. Their fields are named as
   * in the API, and {@code followed} says whether a sink still copies their sale.
   */
  public List<JsonObject> find(String text, Predicate<JsonObject> isKnown) throws IOException {
    String folded = Folding.fold(text);
    Predicate<JsonObject> isWanted =
        isKnown.or(
            row -> TEXTS.stream().anyMatch(name -> Folding.foldsTo(row.getString(name), folded)));
    return inTransaction(
        session -> {
          session.update(ROWS);
          List<JsonObject> found = new ArrayList<>();
          List<JsonObject> rows;
          do {
            rows = session.query("FETCH 5000 FROM found");
            rows.stream().filter(isWanted).forEach(found::add);
          } while (!rows.isEmpty());
          return found;
        });
  }

  /** Erases all of these rows, or none. */
  public void erase(List<JsonObject> rows) throws IOException {
    inTransaction(
        session -> {
          for (JsonObject row : rows) {
            session.query(
                "SELECT stockade.erase_purchase(?, ?, ?)::text",
                row.getString("sale"),
                Instant.parse(row.getString("saleCreatedAt")),
                row.getString("id"));
          }
          return rows;
        });
  }

  private <T> T inTransaction(Work<T> work) throws IOException {
    try (Session session = new Connector(url, url.target(), PATIENCE).connect()) {
      if (Schema.version(session) < Schema.VERSION) {
        throw new IOException("No sink of this release has used that database: start one first.");
      }
      T result = work.run(session);
      session.commit();
      return result;
    } catch (SQLException | PostgresException e) {
      throw new IOException("PostgreSQL: " + PostgresException.of(e).getMessage(), e);
    }
  }
}
