package dev.stockade.json;

import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.Limits;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The members of a JSON object or the parameters of a query, read strictly: each accessor answers a
 * valid value or throws an error that names the field. An optional field that is null is absent.
 */
public final class Fields {
  /** A whole JSON number, as it was written. */
  record Digits(String text) {}

  /** A JSON number with a point or an exponent, as it was written. */
  record Decimal(String text) {}

  /** A query parameter, which has no type but the one that is asked of it. */
  public record Parameter(List<String> values) {}

  enum Other {
    NULL
  }

  // "1.000" is left out: in much of the world it is a thousand.
  private static final Pattern SHORT_DECIMAL =
      Pattern.compile("-?\\d{1,19}(\\.(?!\\d{3}$)\\d{1,19}|(\\.\\d{1,19})?[eE][-+]?\\d{1,2})");

  private static final Pattern BREAK = Pattern.compile("[\\t-\\r\\x85]");

  private final String path;
  private final Map<?, ?> values;

  public Fields(String path, Map<?, ?> values) {
    this.path = path;
    this.values = values;
  }

  /** Refuses any other name, so that a mistyped one never passes silently. */
  public Fields only(List<String> known) {
    for (Object name : values.keySet()) {
      if (!known.contains(name)) {
        throw invalid(
            shortened(name.toString()),
            known.isEmpty()
                ? "is not known here"
                : "is not known here; use " + String.join(", ", known));
      }
    }
    return this;
  }

  public Fields only(String... known) {
    return only(Arrays.asList(known));
  }

  /** Whether the field is there at all, even as null. */
  public boolean names(String name) {
    return values.containsKey(name);
  }

  public boolean has(String name) {
    return names(name) && values.get(name) != Other.NULL;
  }

  public String text(String name) {
    return Limits.text(pathOf(name), uncheckedText(name));
  }

  /** Text that has limits of its own. {@code check} takes the field's path and the text. */
  public String text(String name, BinaryOperator<String> check) {
    return check.apply(pathOf(name), uncheckedText(name));
  }

  /** Text of any length and with any characters. The caller must check it. */
  public String uncheckedText(String name) {
    Object value = required(name);
    if (value instanceof String text) {
      return text;
    }
    return value instanceof Digits digits ? digits.text() : string(name, "must be text");
  }

  public @Nullable String optionalText(String name) {
    return has(name) ? text(name) : null;
  }

  /** One of some choices, by its word. */
  public <T> @Nullable T optionalWord(String name, T[] choices, Function<T, String> word) {
    String sent = optionalText(name);
    List<String> words = Stream.of(choices).map(word).toList();
    if (sent != null && !words.contains(sent)) {
      int last = words.size() - 1;
      throw invalid(
          name, "must be " + String.join(", ", words.subList(0, last)) + " or " + words.get(last));
    }
    return sent == null ? null : choices[words.indexOf(sent)];
  }

  /** Every value of a query parameter that may be repeated. */
  public List<String> texts(String name) {
    return values.get(name) instanceof Parameter parameter
        ? parameter.values().stream().map(text -> Limits.text(name, text)).distinct().toList()
        : List.of();
  }

  public long number(String name, long min, long max) {
    Object value = required(name);
    if (value instanceof Digits digits) {
      return Limits.wholeNumber(pathOf(name), digits.text(), min, max);
    }
    String sent =
        value instanceof Decimal decimal
            ? decimal.text()
            : value instanceof Parameter || value instanceof String ? string(name, "") : "";
    String meant = wholeNumberMeantBy(sent);
    long number = Limits.wholeNumber(pathOf(name), meant, min, max);
    if (value instanceof String) {
      throw invalid(
          name, "must be a whole number, not text: send " + number + " without quotation marks");
    }
    if (!meant.equals(sent)) {
      throw invalid(
          name, "must be a whole number in digits alone: send " + number + ", not " + sent);
    }
    return number;
  }

  public long number(String name, long min, long max, long otherwise) {
    return has(name) ? number(name, min, max) : otherwise;
  }

  public @Nullable Long optionalNumber(String name, long min, long max) {
    return has(name) ? number(name, min, max) : null;
  }

  public boolean flag(String name) {
    Object value = required(name);
    if (value instanceof Boolean flag) {
      return flag;
    }
    if (value instanceof Parameter && string(name, "").matches("true|false")) {
      return string(name, "").equals("true");
    }
    throw invalid(
        name,
        "must be true or false" + (value instanceof String ? ", without quotation marks" : ""));
  }

  public boolean isTrue(String name) {
    return has(name) && flag(name);
  }

  public @Nullable Instant optionalTime(String name) {
    return has(name)
        ? Times.parse(pathOf(name), string(name, "must be an RFC 3339 time, as text"))
        : null;
  }

  public Fields object(String name) {
    if (!(required(name) instanceof Map<?, ?> members)) {
      throw invalid(name, "must be an object");
    }
    return new Fields(pathOf(name), members);
  }

  /** For an optional array, where an empty one is as good as none. */
  public boolean hasElements(String name) {
    return has(name) && !List.of().equals(values.get(name));
  }

  /** For texts whose white space means nothing, so a tab or a line break is read as a space. */
  public List<String> arrayOfTexts(String name, int most) {
    return array(
        name,
        most,
        "texts",
        (element, place) ->
            element.text(
                place, (path, text) -> Limits.text(path, BREAK.matcher(text).replaceAll(" "))));
  }

  public List<String> exactTexts(String name, int most) {
    return array(name, most, "texts", Fields::text);
  }

  /**
   * Up to {@code most} elements. {@code read} gets each as the only field of an object, and its
   * name.
   */
  public <T> List<T> array(
      String name, int most, String ofWhat, BiFunction<Fields, String, T> read) {
    if (!(required(name) instanceof List<?> elements) || elements.size() > most) {
      throw invalid(name, "must be an array of up to " + most + " " + ofWhat);
    }
    List<T> entries = new ArrayList<>(elements.size());
    for (Object element : elements) {
      String place = name + "[" + entries.size() + "]";
      entries.add(read.apply(new Fields(path, Map.of(place, element)), place));
    }
    return entries;
  }

  /** An array of 1 to {@code most} objects. */
  public <T> List<T> objects(String name, int most, Function<Fields, T> read) {
    if (!(required(name) instanceof List<?> elements)
        || elements.isEmpty()
        || elements.size() > most) {
      throw invalid(name, "must be an array of 1 to " + most + " objects");
    }
    List<T> entries = new ArrayList<>(elements.size());
    for (Object element : elements) {
      String elementPath = pathOf(name) + "[" + entries.size() + "]";
      if (!(element instanceof Map<?, ?> members)) {
        throw new InvalidInputException(elementPath, "must be an object");
      }
      entries.add(read.apply(new Fields(elementPath, members)));
    }
    return entries;
  }

  public InvalidInputException invalid(String name, String cause) {
    return new InvalidInputException(pathOf(name), cause);
  }

  public static String shortened(String name) {
    return name.length() <= 64 ? name : name.substring(0, 64) + "…";
  }

  /** The digits of a whole number written as 600.0 or 6e2. Anything else stays as it is. */
  private static String wholeNumberMeantBy(String text) {
    if (!SHORT_DECIMAL.matcher(text).matches()) {
      return text;
    }
    return new BigDecimal(text).stripTrailingZeros().toPlainString();
  }

  private Object required(String name) {
    Object value = values.get(name);
    if (value == null || value == Other.NULL) {
      throw invalid(name, "is required");
    }
    return value;
  }

  private String string(String name, String otherwise) {
    Object value = required(name);
    if (value instanceof Parameter parameter) {
      if (parameter.values().size() > 1) {
        throw invalid(name, "is repeated");
      }
      return parameter.values().get(0);
    }
    if (value instanceof String text) {
      return text;
    }
    throw invalid(name, otherwise);
  }

  private String pathOf(String name) {
    return path.isEmpty() ? name : path + "." + name;
  }
}
