package dev.stockade.sink;

import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.SqlClient;

/** Creates the schema {@code stockade}, and brings it up to date with sql/schema-N.sql. */
final class Schema {
  static final int VERSION = 2;

  // "stockade" in ASCII. The lock makes sinks that start together go one by one.
  private static final long LOCK = 0x73746f636b616465L;
  private static final String SURVEY =
      """
      SELECT current_setting('server_encoding') AS encoding,
        EXISTS (SELECT FROM pg_tables WHERE schemaname = 'stockade' AND tablename = 'sink') AS has_tables
      """;
  // IF NOT EXISTS would ask for the right to create schemas even where one has been provided.
  private static final String CREATE =
      "DO $$ BEGIN IF to_regnamespace('stockade') IS NULL THEN CREATE SCHEMA stockade; END IF; END $$";

  private Schema() {}

  /** Must run in a transaction, so that the schema changes wholly or not at all. */
  static Future<String> migrate(SqlClient transaction) {
    return Sql.firstRow(transaction, "SELECT pg_advisory_xact_lock(" + LOCK + ")::text")
        .compose(locked -> version(transaction))
        .compose(version -> transaction.query(CREATE).execute().map(version))
        .compose(version -> upgrade(transaction, version))
        .compose(current -> sinkId(transaction));
  }

  /** The name that all sinks of this database go by. It fails if the schema is too new. */
  static Future<String> sinkId(SqlClient client) {
    return identity(client).map(row -> row.getString("id"));
  }

  /** 0 before there are tables. It fails if no sink of this release could use the database. */
  static Future<Integer> version(SqlClient client) {
    return Sql.firstRow(client, SURVEY)
        .compose(
            survey -> {
              String encoding = survey.getString("encoding");
              if (!encoding.equals("UTF8")) {
                return unfit("the database's encoding is " + encoding + ", but must be UTF8");
              }
              return survey.getBoolean("has_tables")
                  ? identity(client).map(row -> row.getInteger("schema_version"))
                  : Future.succeededFuture(0);
            });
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
    return Sql.firstRow(client, "SELECT id, schema_version FROM stockade.sink")
        .compose(
            row ->
                row.getInteger("schema_version") <= VERSION
                    ? Future.succeededFuture(row)
                    : unfit(
                        "the schema has version %d, and this Stockade knows only %d: upgrade it"
                            .formatted(row.getInteger("schema_version"), VERSION)));
  }

  private static <T> Future<T> unfit(String why) {
    return Future.failedFuture(new PostgresException(PostgresException.UNFIT_SCHEMA, why));
  }
}
