package dev.stockade.sink;

import io.vertx.core.json.JsonObject;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Creates the schema {@code stockade}, and brings it up to date with sql/schema-N.sql. */
final class Schema {
  static final int VERSION = 3;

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

  /**
   * @param sink the name in Redis of every sink that writes to this database
   * @param installation null until one has claimed the database
   */
  record Identity(String sink, @Nullable String installation) {
    /** What {@code --take-over-from} must name. */
    String owner() {
      return installation != null ? installation : sink;
    }
  }

  private Schema() {}

  /** The schema changes wholly or not at all, when the caller's transaction ends. */
  static void upgrade(Session session) throws SQLException {
    session.query("SELECT pg_advisory_xact_lock(?)::text", LOCK);
    int found = version(session);
    if (found == 0) {
      session.update(CREATE);
    }
    for (int next = found + 1; next <= VERSION; next++) {
      session.update(Session.load("schema-" + next));
      session.update("UPDATE stockade.sink SET schema_version = ?", next);
    }
  }

  /** 0 before there are tables. It fails if no sink of this release could use the database. */
  static int version(Session session) throws SQLException {
    JsonObject survey = session.firstRow(SURVEY);
    String encoding = survey.getString("encoding");
    if (!encoding.equals("UTF8")) {
      throw unfit("the database's encoding is " + encoding + ", but must be UTF8");
    }
    return survey.getBoolean("has_tables") ? sinkRow(session).getInteger("schema_version") : 0;
  }

  static Identity identity(Session session) throws SQLException {
    JsonObject row = sinkRow(session);
    return new Identity(row.getString("id"), row.getString("installation"));
  }

  static void requireUnchanged(Session session, Identity known) throws SQLException {
    if (!identity(session).equals(known)) {
      throw unfit("the schema has been created anew, restored or taken over");
    }
  }

  private static JsonObject sinkRow(Session session) throws SQLException {
    JsonObject row = session.firstRow("TABLE stockade.sink");
    int version = row.getInteger("schema_version");
    if (version > VERSION) {
      throw unfit(
          "the schema has version %d, and this Stockade knows only %d: upgrade it"
              .formatted(version, VERSION));
    }
    return row;
  }

  private static PostgresException unfit(String why) {
    return new PostgresException(PostgresException.UNFIT_SCHEMA, why);
  }
}
