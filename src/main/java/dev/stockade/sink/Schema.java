package dev.stockade.sink;

import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.SqlClient;

/** Creates the schema {@code stockade}, and brings it up to date with sql/schema-N.sql. */
final class Schema {
  static final int VERSION = 1;

  // "stockade" in ASCII. The lock makes sinks that start together take turns.
  private static final long LOCK = 0x73746f636b616465L;
  private static final String SURVEY =
      """
      SELECT current_setting('server_encoding') AS encoding,
        EXISTS (SELECT FROM pg_namespace WHERE nspname = 'stockade') AS has_schema,
        EXISTS (SELECT FROM pg_tables WHERE schemaname = 'stockade' AND tablename = 'sink') AS has_tables
      """;

  private Schema() {}

  /** Must run in a transaction, so that the schema changes wholly or not at all. */
  static Future<?> migrate(SqlClient transaction) {
    return firstRow(transaction, "SELECT pg_advisory_xact_lock(" + LOCK + ")::text")
        .compose(locked -> firstRow(transaction, SURVEY))
        .compose(survey -> currentVersion(transaction, survey))
        .compose(version -> upgrade(transaction, version));
  }

  /** The name that all sinks of this database go by. It fails if the schema is too new. */
  static Future<String> sinkId(SqlClient client) {
    return identity(client).map(row -> row.getString("id"));
  }

  private static Future<Integer> currentVersion(SqlClient transaction, Row survey) {
    if (!survey.getString("encoding").equals("UTF8")) {
      return Future.failedFuture(
          "the database's encoding is " + survey.getString("encoding") + ", but must be UTF8");
    }
    if (survey.getBoolean("has_tables")) {
      return identity(transaction).map(row -> row.getInteger("schema_version"));
    }
    // IF NOT EXISTS would ask for the right to create schemas even where one has been provided.
    return survey.getBoolean("has_schema")
        ? Future.succeededFuture(0)
        : transaction.query("CREATE SCHEMA stockade").execute().map(0);
  }

  private static Future<Void> upgrade(SqlClient transaction, int from) {
    if (from == VERSION) {
      return Future.succeededFuture();
    }
    int next = from + 1;
    return transaction
        .query(Sql.load("schema-" + next) + "UPDATE stockade.sink SET schema_version = " + next)
        .execute()
        .compose(done -> upgrade(transaction, next));
  }

  private static Future<Row> identity(SqlClient client) {
    return firstRow(client, "SELECT id, schema_version FROM stockade.sink")
        .compose(
            row ->
                row.getInteger("schema_version") <= VERSION
                    ? Future.succeededFuture(row)
                    : Future.failedFuture(
                        "the schema has version %d, and this Stockade knows only %d: upgrade it"
                            .formatted(row.getInteger("schema_version"), VERSION)));
  }

  private static Future<Row> firstRow(SqlClient client, String query) {
    return client.query(query).execute().map(rows -> rows.iterator().next());
  }
}
