package dev.stockade.csv;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.csv.StockFile.SkippedRow;
import dev.stockade.inventory.SaleDefinition.Item;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small files of our own, laid out as the shops export theirs. */
class ShopExportTest {
  private static final Charset WINDOWS = Charset.forName("windows-1252");

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          shopify-products        |                 | COURT-41 12, COURT-42 0, 00417 30       | [4]
          shopify-products        | Status=active   | COURT-41 12, COURT-42 0, 00417 30       | [4]
          shopify-products        | Title=Wool cap  | 00417 30                                | []
          shopify-products-new    |                 | COURT-41 12, COURT-42 0                 | [4, 5, 6]
          shopify-inventory       | Location=Main   | COURT-41 12, COURT-42 0                 | []
          shopify-inventory       | Location=Outlet | COURT-41 3                              | [5]
          shopify-inventory-new   |                 | COURT-41 12, 00417 30                   | [3]
          shopify-inventory-old   |                 | COURT-41 12                             | [3]
          woocommerce             |                 | COURT-41 12, COURT-42 0, CAP 30 limit 1 | [2]
          woocommerce-german      |                 | COURT-41 12, CAP 30 limit 1             | [2]
          woocommerce-families    |                 | COURT-41 12 limit 1, COURT-42 0 limit 1, GIG-ADULT 100 uses GIG, GIG-CHILD 100 uses GIG, GIG 100 | [2, 8, 9, 10]
          woocommerce-swedish     |                 | SHOE-41 3 limit 1, SHOE-42 4 limit 1    | [2]
          woocommerce-parent-stock |                | TEE 40, CAP 5                           | [3, 4]
          woocommerce-parent-alone |                | TEE 40, CAP 5                           | []
          shopify-repeated-sku    |                 | CAP 0, TEE 5                            | [3]
          magento-out-of-stock    |                 | CAP 5, TEE 40                           | []
          magento-sources         |                 | COURT-41 12, COURT-42 0, CAP 30         | []
          magento-sources         | sku=CAP         | CAP 30                                  | []
          magento-products        |                 | COURT-41 12, COURT-42 0                 | [3, 5, 6, 7]
          medusa                  |                 | COURT-41 12, COURT-42 0                 | [4]
          medusa-inventory        |                 | COURT-41 12, CAP 30                     | [4, 5]
          prestashop              |                 | COURT-41 12, CAP 30                     | []
          prestashop-catalogue    |                 | COURT-41 12, CAP 30                     | []
          prestashop-combinations |                 | COURT-41 12, COURT-42 0                 | []
          prestashop-stock        |                 | COURT-41 12, CAP 30                     | [3]
          prestashop-stock-french |                 | COURT-41 12, CAP 30                     | []
          """)
  void readsAlikeHoweverItIsSaved(String name, String where, String items, String skipped)
      throws IOException {
    Choices choices = new Choices(Map.of(), where == null ? List.of() : List.of(where), UTF_8);

    for (char separator : ",;\t|".toCharArray()) {
      for (String ending : List.of("\n", "\r\n", "\r")) {
        for (Charset encoding : List.of(UTF_8, UTF_16, WINDOWS)) {
          StockFile file =
              StockFile.read(saved(name, separator, ending).getBytes(encoding), choices);

          assertThat(describe(file)).as("%s %s", separator, encoding).isEqualTo(items);
          assertThat(file.skippedRows().stream().map(SkippedRow::row).toList())
              .hasToString(skipped);
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          windows-1252 | Typ,Artikelnummer,Bestand,Nur einzeln verkaufen?,Übergeordnetes Produkt
          windows-1252 | Type,UGS,Stock,Vendre individuellement\u00A0?,Parent
          windows-1252 | Type,UGS,Stock,Vendre individuellement ?,Parent
          windows-1252 | Tipo,SKU,Inventario,¿Vendido individualmente?,Superior
          windows-1252 | Tipo,COD,Magazzino,Venduto singolarmente?,Genitore
          windows-1252 | Type,Artikelnummer,Voorraad,Wordt individueel verkocht?,Hoofd
          windows-1252 | Tipo,SKU,Estoque,Vendido individualmente?,Ascendente
          windows-1250 | Rodzaj,SKU,Stan magazynowy,Sprzedawany pojedynczo?,Nadrzędny
          windows-1250 | Typ,SKU,Stan magazynowy,Sprzedawany pojedynczo?,Element nadrzędny
          """)
  void wooCommercesLimitSurvivesItsLanguageAndExcelsEncoding(Charset windows, String header) {
    String file = header + "\nvariable,COURT,,1,\nvariation,COURT-41,12,0,COURT";

    for (Charset encoding : List.of(UTF_8, windows)) {
      assertThat(describe(StockFile.read(file.getBytes(encoding), Choices.NONE)))
          .as(encoding.name())
          .isEqualTo("COURT-41 12 limit 1");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Référence;Quantité", "Riferimento;Quantità", "Referência;Quantidade"})
  void prestaShopsHeadingsSurviveExcelsEncoding(String header) {
    assertThat(describe(StockFile.read((header + "\nCAP;30").getBytes(WINDOWS), Choices.NONE)))
        .isEqualTo("CAP 30");
  }

  @Test
  void typesFlagsAndIdsSurviveASpreadsheet() {
    String woo =
        "ID,Type,SKU,Stock,Sold individually?,Parent\n10.0,Variable,COURT,9,%s,\n11.0,variation,COURT-41,12,0.0,id:10";
    String presta =
        "Combination ID;Product reference;Combination reference;Available quantity\n0,0;CAP;N/A;30,0";

    assertThat(describe(StockFile.read(woo.formatted("1E+00").getBytes(UTF_8), Choices.NONE)))
        .isEqualTo("COURT-41 12 limit 1");
    assertThat(describe(StockFile.read(presta.getBytes(UTF_8), Choices.NONE))).isEqualTo("CAP 30");
    assertThatThrownBy(() -> StockFile.read(woo.formatted("#REF!").getBytes(UTF_8), Choices.NONE))
        .hasMessage("Row 2: \"Sold individually?\" must be 1 or 0, not \"#REF!\".");
  }

  @Test
  void medusasLocationsNeedAChoice() {
    byte[] file =
        "Item Sku,Location [A] Available Quantity,Location [B] Available Quantity\nCAP,1,2"
            .getBytes(UTF_8);
    Choices second =
        new Choices(Map.of(Column.STOCK, "Location [B] Available Quantity"), List.of(), UTF_8);

    assertThatThrownBy(() -> StockFile.read(file, Choices.NONE))
        .hasMessageContainingAll("[A]", "[B]", "stockColumn");
    assertThat(describe(StockFile.read(file, second))).isEqualTo("CAP 2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Variant SKU,Variant Inventory Qty,Variant Inventory Tracker\na,1,shopify\nb,0,",
        "Variant SKU,Variant Inventory Quantity,Variant Manage Inventory\na,1,true\nb,0,FALSE",
        "sku,qty,product_type,manage_stock,use_config_manage_stock\na,1,simple,0,1\nb,0,simple,0,0"
      })
  void warnsOfANumberThatTheShopDoesNotKeepUp(String text) {
    StockFile file = StockFile.read(text.getBytes(UTF_8), Choices.NONE);

    assertThat(describe(file)).isEqualTo("a 1, b 0");
    assertThat(file.warnings())
        .filteredOn(warning -> warning.startsWith("Row"))
        .containsExactly("Row 3: The shop does not track this stock, so check the number.");
  }

  @Test
  void aParentWhoseVariationsHaveNoSkusIsTheItemAndKeepsItsLimit() {
    String file =
        "Type,SKU,Stock,Sold individually?,Parent\nvariable,GIG,9,1,\nvariation,,parent,0,GIG";

    assertThat(describe(read(file))).isEqualTo("GIG 9 limit 1");
  }

  @Test
  void thePolishExportHasNoItemForItsParent() throws IOException {
    assertThat(describe(read("woocommerce-polish", Choices.NONE)))
        .isEqualTo("SHOE-41 3 limit 1, SHOE-42 4 limit 1");
  }

  @ParameterizedTest
  @CsvSource({
    "woocommerce-parent-alone, Row 2 (TEE): The product has no variations in the file",
    "magento-out-of-stock, Row 3 (TEE): The shop marks it as out of stock",
    "magento-products, Magento's qty includes unshipped orders",
    "shopify-repeated-sku, Row 3 (CAP): Left out"
  })
  void warnsOfWhatToCheck(String name, String warning) throws IOException {
    assertThat(read(name, Choices.NONE).warnings()).anyMatch(each -> each.startsWith(warning));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ID,Tyyppi,SKU,Stock,Sold individually?,Parent | "Tyyppi" to "Type"
          ID,Type,SKU,Stock,Sold individually?,Forælder | "Forælder" to "Parent"
          ID,Typ,SKU,Lager,Prodáváno jednotlivě,Parent  | "Prodáváno jednotlivě" to "Sold individually?"
          Nr,Type,SKU,Stock,Sold individually?,Parent   | must be headed "ID"
          ID,Tür,SKU,Stock,Ayrı satılıyor?,Ebeveyn      | "Tür" to "Type"
          ID,Tür,SKU,Stock,Ayrı satılıyor?,Ebeveyn      | "Ebeveyn" to "Parent"
          ID,Tür,SKU,Stock,Ayrı satılıyor?,Ebeveyn      | "Ayrı satılıyor?" to "Sold individually?"
          """)
  void wooCommercesRowsUnderAnUnknownHeadingAreRefused(String header, String remedy) {
    String file = header + "\n10,variable,SHOE,50,1,\n11,variation,SHOE-41,3,0,id:10";

    assertThatThrownBy(() -> read(file)).hasMessageContainingAll("WooCommerce", remedy);
  }

  @Test
  void warnsThatShopifysOnHandIncludesOrders() {
    assertThat(read("Handle,SKU,On hand\ncap,CAP,5").warnings())
        .singleElement()
        .asString()
        .contains("committed to orders");
  }

  @Test
  void aParentThatAnEditPartedFromItsVariationsIsNotSold() {
    String file = "Type,SKU,Stock,Sold individually?,Parent\n%s\nvariation,SHOE-41,3,0,SHOE";

    assertThatThrownBy(() -> read(file.formatted("variable,BOOT,50,1,")))
        .hasMessageStartingWith("Row 2: \"BOOT\" has no variations");
    assertThatThrownBy(() -> read(file.formatted("Variabel,SHOE,50,1,")))
        .hasMessageContaining("its type must be variable");
    assertThat(read(file.formatted("simple,CAP,5,0,")).warnings())
        .singleElement()
        .asString()
        .startsWith("Row 3 (SHOE-41): Its parent is not in the file");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Type   | SKU,Stock,Sold individually?,Parent       | SHOE,50,1,         | SHOE-41,3,0,SHOE
          Type   | ID,SKU,Stock,Sold individually?,Parent    | 10,SHOE,50,0,      | 11,SHOE-41,3,0,id:10
          Parent | Type,SKU,Stock,Sold individually?         | variable,SHOE,,1   | variation,SHOE-41,3,0
          Parent | ID,Type,SKU,Stock                         | 10,variable,TEE,40 | 11,variation,,
          Parent | ID,Type,SKU,Stock                         | 10,variable,TEE,40 | 11,variation,TEE-S,parent
          """)
  void aFamilyIsRefusedIfTheExportLeftOutAColumnThatItNeeds(
      String missing, String header, String parent, String variation) {
    assertThatThrownBy(() -> read(String.join("\n", header, parent, variation)))
        .hasMessageContainingAll("Row 2", "Export the column \"" + missing + "\" too.");
  }

  @Test
  void aFamilyNeedsNoParentColumnIfItsVariationsSayItAll() {
    String file = "Type,SKU,Stock,Sold individually?\nvariable,SHOE,50,1\nvariation,SHOE-41,3,1";

    assertThat(describe(read(file))).isEqualTo("SHOE-41 3 limit 1");
  }

  @Test
  void aSubscriptionsParentIsNoItem() {
    String file =
        "Type,SKU,Stock,Parent\nvariable-subscription,BOX,50,\nsubscription_variation,BOX-S,3,BOX";

    assertThat(describe(read(file))).isEqualTo("BOX-S 3");
  }

  @Test
  void otherFilesMayHaveTypesAndFlags() {
    assertThat(describe(read("sku,stock,kind,new\na,1,simple,1\nb,2,variable,0")))
        .isEqualTo("a 1, b 2");
    assertThat(describe(read("ID,Type,SKU,Stock,In stock?\n1,simple,a,1,1"))).isEqualTo("a 1");
  }

  @Test
  void magentosThresholdAndCartLimitAreObeyed() {
    String file =
        """
        sku,product_type,qty,out_of_stock_qty,use_config_min_qty,max_cart_qty
        a,simple,10.0000,3.0000,0,2.0000
        b,simple,2.0000,3.0000,0,10000.0000
        c,simple,10.0000,-5.0000,0,0.0000
        d,simple,10.0000,3.0000,1,
        """;

    assertThat(describe(read(file))).isEqualTo("a 7 limit 2, b 0, c 10, d 10");
  }

  @Test
  void aRepeatedSkuIsRefusedOnlyWithStockInSeveralRowsAndAllAreNamed() {
    String header = "Handle,SKU,Available\n";

    assertThat(describe(read(header + "x,a,0\ny,a,5\nz,a,0"))).isEqualTo("a 5");
    assertThatThrownBy(() -> read(header + "x,a,1\nx,b,1\nx,c,0\ny,a,2\ny,b,2\ny,c,2"))
        .hasMessage(
            "Row 5: sku \"a\" is already in row 2. These also have stock in more than one row: \"b\" (row 6).");
  }

  @Test
  void aSkuAtSeveralLocationsNeedsAChoice() {
    assertThatThrownBy(() -> read("shopify-inventory", Choices.NONE))
        .hasMessage(
            "Row 3: sku \"COURT-41\" is already in row 2, for another Location."
                + " Choose one with where, as in where=Location=Main.");
  }

  @Test
  void aColumnForEachLocationNeedsAChoiceUnlessThereIsOne() throws IOException {
    assertThatThrownBy(() -> read("shopify-inventory-short", Choices.NONE))
        .hasMessageContainingAll("\"Main\" and \"Outlet\"", "stockColumn");

    Choices outlet = new Choices(Map.of(Column.STOCK, "Outlet"), List.of(), UTF_8);
    assertThat(describe(read("shopify-inventory-short", outlet))).isEqualTo("COURT-41 3");
    byte[] single = "Handle,SKU,HS Code,COO,Main\ncap,CAP,,,30".getBytes(UTF_8);
    assertThat(describe(StockFile.read(single, Choices.NONE))).isEqualTo("CAP 30");
  }

  @Test
  void productsWithoutStockPointToTheInventory() {
    byte[] file = "Handle,Variant SKU,Variant Price\ncap,CAP,25".getBytes(UTF_8);

    assertThatThrownBy(() -> StockFile.read(file, Choices.NONE))
        .hasMessageContaining("inventory export");
  }

  @Test
  void warnsOfWhatTheShopSellsAndTheSaleWillNot() throws IOException {
    assertThat(read("shopify-products-new", Choices.NONE).warnings())
        .containsExactly(
            "Row 3: The stock is below zero, and was taken as 0.",
            "Row 4: Left out of the sale. It has a stock but no SKU.",
            "Row 6: Left out of the sale. The shop keeps no count of its stock.");
    assertThat(read("shopify-products", Choices.NONE).warnings()).isEmpty();
  }

  private static StockFile read(String text) {
    return StockFile.read(text.getBytes(UTF_8), Choices.NONE);
  }

  private static StockFile read(String name, Choices choices) throws IOException {
    return StockFile.read(Files.readAllBytes(path(name)), choices);
  }

  private static String saved(String name, char separator, String ending) throws IOException {
    char own = name.startsWith("prestashop") || name.equals("medusa") ? ';' : ',';
    CSVFormat format =
        CSVFormat.RFC4180.builder().setDelimiter(separator).setRecordSeparator(ending).get();
    StringBuilder text = new StringBuilder();
    for (CSVRecord record :
        CSVParser.parse(
            Files.readString(path(name)), CSVFormat.RFC4180.builder().setDelimiter(own).get())) {
      format.printRecord(text, record.toList().toArray());
    }
    return text.toString();
  }

  private static Path path(String name) {
    return Path.of("src/test/resources/stock-files", name + ".csv");
  }

  private static String describe(StockFile file) {
    return file.items().stream().map(ShopExportTest::describe).collect(joining(", "));
  }

  private static String describe(Item item) {
    return item.sku()
        + " "
        + item.stock()
        + (item.limitPerBuyer() == null ? "" : " limit " + item.limitPerBuyer())
        + item.uses().lines().stream().map(line -> " uses " + line.sku()).collect(joining());
  }
}
