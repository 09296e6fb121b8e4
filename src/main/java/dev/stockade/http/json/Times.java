package dev.stockade.http.json;

import dev.stockade.inventory.InvalidInputException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Times as the contract writes them: in with an offset, out in UTC with milliseconds. */
public final class Times {
  private static final DateTimeFormatter OUT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);
  private static final Pattern RFC_3339 =
      Pattern.compile(
          "(?i)\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,9})?(Z|[+-]\\d\\d:\\d\\d)");

  private record Formatted(Instant time, String text) {}

  // A batch shares its few times. Threads may race here, since entries are immutable.
  private static final @Nullable Formatted[] recent = new Formatted[61];

  private Times() {}

  public static String format(Instant time) {
    int place = Math.floorMod(time.toEpochMilli(), recent.length);
    Formatted known = recent[place];
    if (known == null || !known.time().equals(time)) {
      known = new Formatted(time, OUT.format(time));
      recent[place] = known;
    }
    return known.text();
  }

  public static Instant parse(String field, String text) {
    if (!RFC_3339.matcher(text).matches()) {
      throw new InvalidInputException(
          field, "must be an RFC 3339 time with an offset, such as 2027-01-01T10:00:00+08:00");
    }
    Instant time;
    try {
      time = OffsetDateTime.parse(text.replace(' ', 'T')).toInstant();
    } catch (DateTimeParseException e) {
      throw new InvalidInputException(field, "is not a date and time that exists");
    }
    // An offset can carry it to a year that RFC 3339 cannot write, and clients cannot read back.
    int year = time.atOffset(ZoneOffset.UTC).getYear();
    if (year < 0 || year > 9999) {
      throw new InvalidInputException(field, "must be within the years 0000 to 9999 in UTC");
    }
    return time.truncatedTo(ChronoUnit.MILLIS);
  }
}
