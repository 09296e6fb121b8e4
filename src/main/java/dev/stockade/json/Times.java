package dev.stockade.json;

import dev.stockade.inventory.InvalidInputException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Times as the contract writes them: in with an offset, out in UTC with milliseconds. */
public final class Times {
  private static final DateTimeFormatter UP_TO_MILLIS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final Pattern RFC_3339 =
      Pattern.compile(
          "(?i)\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,9})?(Z|[+-]\\d\\d:\\d\\d)");

  private record Formatted(long second, int millis, String upToMillis, String text) {
    static Formatted of(long second, String upToMillis, int millis) {
      String text = upToMillis + (millis / 100) + (millis / 10 % 10) + (millis % 10) + "Z";
      return new Formatted(second, millis, upToMillis, text);
    }
  }

  // A batch shares its few times, and the next batch their seconds. Threads may race here, since
  // entries are immutable.
  private static final @Nullable Formatted[] recent = new Formatted[61];

  private Times() {}

  public static String format(Instant time) {
    long second = time.getEpochSecond();
    int millis = time.get(ChronoField.MILLI_OF_SECOND);
    int place = Math.floorMod(second, recent.length);
    Formatted known = recent[place];
    if (known == null || known.second() != second) {
      known = Formatted.of(second, UP_TO_MILLIS.format(time), millis);
      recent[place] = known;
    } else if (known.millis() != millis) {
      known = Formatted.of(second, known.upToMillis(), millis);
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
