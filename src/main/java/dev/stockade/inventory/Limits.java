package dev.stockade.inventory;

import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;

/** The contract's limits on names, text and numbers. */
public final class Limits {
  public static final int TEXT_LENGTH = 255;
  public static final int NAME_LENGTH = 200;
  public static final int MESSAGE_LENGTH = 500;
  public static final int ALTERNATIVES = 3;
  public static final int WEIGHT = 20;
  public static final int BLOCKS = 1_000;
  public static final int CART_LINES = 100;
  public static final int WAITING_CART_LINES = 10;
  public static final int USED_ITEMS = 10;
  public static final int IDENTITIES = 5;
  public static final int URL_LENGTH = 2_048;
  public static final int SALE_ITEMS = 10_000;
  public static final int BATCH_ENTRIES = 500;
  public static final int PAGE_SIZE = 1_000;
  public static final int DEFAULT_PAGE_SIZE = 100;
  public static final long QUANTITY = 1_000_000;
  public static final long STOCK = 1_000_000_000_000L;
  public static final long HOLD_SECONDS = Duration.ofDays(30).toSeconds();

  public static final long KEEP_SECONDS = Duration.ofDays(3_650).toSeconds();
  private static final int SALE_ID_LENGTH = 64;

  private Limits() {}

  /** Checks a sale's id, which becomes part of Redis keys and URLs as it is. */
  public static String saleId(String id) {
    if (!isSaleId(id)) {
      throw new InvalidInputException(
          "sale", "must be 1 to 64 of A-Z a-z 0-9 . _ - and start with a letter or digit");
    }
    return id;
  }

  public static boolean isSaleId(String id) {
    boolean valid = !id.isEmpty() && id.length() <= SALE_ID_LENGTH && isAlphanumeric(id.charAt(0));
    for (int i = 1; valid && i < id.length(); i++) {
      char c = id.charAt(i);
      valid = isAlphanumeric(c) || c == '.' || c == '_' || c == '-';
    }
    return valid;
  }

  /** Checks users' text. The stored format relies on it to hold no control character. */
  public static String text(String field, String text) {
    return text(field, text, TEXT_LENGTH);
  }

  public static String text(String field, String text, int most) {
    int length = 0;
    for (int i = 0; i < text.length() && length <= most; length++) {
      int codePoint = text.codePointAt(i);
      if (Character.isISOControl(codePoint)) {
        throw new InvalidInputException(field, "must not contain control characters");
      }
      if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
        throw new InvalidInputException(field, "must not contain half of a surrogate pair");
      }
      i += Character.charCount(codePoint);
    }
    if (length == 0 || length > most) {
      throw new InvalidInputException(field, "must be 1 to " + most + " characters long");
    }
    return text;
  }

  /** Checks an address that a page will link to. */
  public static String url(String field, String text) {
    try {
      URI url = new URI(text);
      String ascii = url.toASCIIString();
      boolean isWeb =
          "http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme());
      if (isWeb && url.getRawAuthority() != null && ascii.length() <= URL_LENGTH) {
        return text;
      }
      throw notAUrl(field);
    } catch (URISyntaxException e) {
      throw notAUrl(field);
    }
  }

  /** Checks the address of an image that a page will load. */
  public static String httpsUrl(String field, String text) {
    if (!url(field, text).regionMatches(true, 0, "https:", 0, 6)) {
      throw new InvalidInputException(field, "must be an https URL");
    }
    return text;
  }

  public static String colour(String field, String text) {
    if (!text.matches("#\\p{XDigit}{6}")) {
      throw new InvalidInputException(field, "must be a colour as #rrggbb, such as #0a66c2");
    }
    return text;
  }

  private static InvalidInputException notAUrl(String field) {
    return new InvalidInputException(
        field, "must be an http or https URL of at most " + URL_LENGTH + " characters");
  }

  /** Reads a whole number, written in decimal digits, that must lie in a range. */
  public static long wholeNumber(String field, String digits, long min, long max) {
    long number;
    try {
      number = Long.parseLong(digits);
    } catch (NumberFormatException e) {
      throw outOfRange(field, min, max);
    }
    if (number < min || number > max) {
      throw outOfRange(field, min, max);
    }
    return number;
  }

  private static InvalidInputException outOfRange(String field, long min, long max) {
    return new InvalidInputException(field, "must be a whole number from " + min + " to " + max);
  }

  static boolean isAlphanumeric(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
  }
}
