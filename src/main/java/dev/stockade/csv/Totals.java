package dev.stockade.csv;

import dev.stockade.inventory.SaleDefinition.Item;
import java.util.List;
import java.util.regex.Pattern;

/** Tells a spreadsheet's row of totals from an item. As an item it would double the units. */
final class Totals {
  /** What Excel, LibreOffice and Google Sheets, or people, call a sum, a total and a subtotal. */
  private static final Pattern WORD =
      Pattern.compile(
          "(?:"
              + String.join(
                  "|",
                  "(?:grand |sub[ -]?)?totals?|sum|(?:total )?result",
                  "(?:gesamt|zwischen|end)?summe|(?:gesamt|teil)?ergebnis|(?:ins)?gesamt|summe ergebnis",
                  "total (?:général|general|geral|résultat)|sous-total|totaux|somme",
                  "totales|gran total|suma(?: total| końcowa)?|soma|totais",
                  "totale(?: complessivo| generale)?|subtotale|somma",
                  "(?:eind|sub)?totaal|som",
                  "(?:total|del)?summa|totalt|totalsum|i alt|hovedtotal|(?:kaikki )?yhteensä",
                  "razem|ogółem|łącznie|celkem|(?:celkový )?součet|spolu|(?:vég)?összeg|összesen",
                  "(?:genel |ara )?toplam|(?:γενικό )?(?:σύνολο|άθροισμα)|ukupno|jumlah",
                  "итого|(?:общий )?итог|всего|сумма|разом|всього|общо",
                  "[合总總総小][计計]|汇总|합계|총합?계|소계|المجموع|الإجمالي|סה\"כ|कुल|รวม|tổng(?: cộng)?")
              + ")\\p{Zs}?[:：]?",
          Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);

  private Totals() {}

  static boolean isWordForOne(String sku) {
    return WORD.matcher(sku).matches();
  }

  /**
   * Whether the last item holds as much as all the others. That is no sign of a total with only one
   * other, or for a capacity that the others use.
   */
  static boolean endWithTheirSum(List<Item> items) {
    Item last = items.get(items.size() - 1);
    List<Item> others = items.subList(0, items.size() - 1);
    return others.size() > 1
        && last.stock() > 0
        && last.stock() == others.stream().mapToLong(Item::stock).sum()
        && others.stream().allMatch(item -> item.uses().quantityOf(last.sku()) == 0);
  }
}
