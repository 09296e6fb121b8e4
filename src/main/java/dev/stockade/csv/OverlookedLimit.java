package dev.stockade.csv;

import java.util.List;
import java.util.regex.Pattern;

/** Refuses a hand-made file whose limit has an unknown heading, since the sale would have none. */
final class OverlookedLimit {
  private static final Pattern HEADING =
      Pattern.compile(
          "(?i)limits?|(?:purchase|buyer|customer|order)[\\W_]*limit"
              + "|(?:lim|max).*per[\\W_]*(?:buy|cust|person|user|order).*");
  private static final Pattern POSITIVE = Pattern.compile("[1-9][\\d.,]*");

  private OverlookedLimit() {}

  static void refuse(Table table) {
    if (table.dialect() instanceof ShopExport || table.positionOf(Column.LIMIT) != null) {
      return;
    }
    Header header = table.header();
    List<Integer> suspects =
        header
            .filled()
            .filter(at -> !table.isTaken(at) && HEADING.matcher(header.name(at)).matches())
            .boxed()
            .toList();
    if (!suspects.isEmpty()) {
      table.forEachRow(row -> refuseNumbers(header, row, suspects));
    }
  }

  private static void refuseNumbers(Header header, Row row, List<Integer> suspects) {
    for (int column : suspects) {

      if (POSITIVE.matcher(row.cell(column)).matches()) {
        throw header
            .row()
            .refusal(
                Row.quote(header.name(column))
                    + " looks like a limit per buyer. If it is one, name it with limitColumn."
                    + " If not, rename or remove it.");
      }
    }
  }
}
