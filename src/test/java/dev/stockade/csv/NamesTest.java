package dev.stockade.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          shopify-products        | [Court shoe - 41, Court shoe - 42, Wool cap]
          shopify-products-new    | [Court shoe - 41, Court shoe - 42]
          shopify-inventory-new   | [Court shoe - 41, Wool cap]
          woocommerce-german      | [Hallenschuh - Größe 41, Mütze]
          woocommerce-swedish     | [But 41, But 42]
          magento-products        | [Court shoe 41, Court shoe 42]
          magento-sources         | [null, null, null]
          medusa                  | [Court shoe - 41, Court shoe - 42]
          medusa-inventory        | [Court shoe 41, Wool cap]
          prestashop              | [Court shoe 41, Wool cap]
          prestashop-catalogue    | [Court shoe 41, Wool cap]
          prestashop-stock        | [Court shoe - Size - 41, Wool cap]
          prestashop-stock-french | [Chaussure - Taille - 41, Bonnet]
          """)
  void comeFromEachShopsExport(String export, String names) throws IOException {
    byte[] file = Files.readAllBytes(Path.of("src/test/resources/stock-files", export + ".csv"));

    assertThat(names(StockFile.read(file, Choices.NONE))).hasToString(names);
  }

  @Test
  void aWooCommerceVariationWithItsParentsNameGetsItsAttributes() {
    String file =
        """
        ID,Type,SKU,Name,Stock,Parent,Attribute 1 value(s),Attribute 2 value(s)
        1,variable,TEE,Tee,,,"S, M",Red
        2,variation,TEE-S,Tee,1,TEE,S,Red
        3,variation,TEE-M,Tee - M,1,TEE,M,Red
        4,simple,CAP,'=Cap,1,,"Wool, Silk",
        """;

    assertThat(names(read(file))).containsExactly("Tee - S / Red", "Tee - M", "=Cap");
  }

  @Test
  void aColumnCanBeChosenOrSwitchedOff() {
    String file =
        "Handle,Title,Option1 Value,Variant SKU,Variant Inventory Qty,Label\nt,Tee,S,TEE-S,1,Small tee";

    assertThat(names(read(file, "title"))).containsExactly("Tee - S");
    assertThat(read(file).ignoredColumns()).containsExactly("Handle", "Label");
    assertThat(names(read(file, "Label"))).containsExactly("Small tee");
    assertThat(names(read(file, "none"))).containsOnlyNulls();
    assertThatThrownBy(() -> read(file, "Caption")).hasMessageContaining("which nameColumn names");
  }

  @Test
  void aLongNameIsCutBetweenCharactersAndKeepsItsVariant() {
    String family = "👩‍👩‍👧";
    StockFile file =
        read(
            "sku,stock,name\na,1,%s\nb,1,%s\nc,1,%s\nd,1,%s"
                .formatted(
                    "👟".repeat(200),
                    "👟".repeat(9_999),
                    "x".repeat(197) + family,
                    "x".repeat(199) + "q\u0301"));

    assertThat(names(file))
        .containsExactly("👟".repeat(200), "👟".repeat(200), "x".repeat(197), "x".repeat(199));
    assertThat(file.warnings())
        .singleElement()
        .asString()
        .startsWith("Rows 3 (b), 4 (c), 5 (d): Its name was cut");
    assertThat(
            names(
                read(
                    "Handle,Title,Option1 Value,Variant SKU,Available\nt,"
                        + "x".repeat(300)
                        + ",41,T,1")))
        .containsExactly("x".repeat(195) + " - 41");
  }

  @Test
  void noNameRefusesAFile() {
    assertThat(
            names(read("sku,stock,name,Name\na,1,\"Two\r\n\tlines\",x\nb,1,,x\nc,1,Cafe\u0301,x")))
        .containsExactly("Two lines", null, "Café");

    StockFile windows =
        StockFile.read("sku,stock,name\na,1,Mütze\nb,1,Cap".getBytes(ISO_8859_1), Choices.NONE);
    assertThat(names(windows)).containsExactly(null, "Cap");
    assertThat(windows.warnings())
        .singleElement()
        .asString()
        .startsWith("Row 2 (a): Its name is not UTF-8");
  }

  @Test
  void aTerminalsEscapesAreLeftOutWhole() {
    String file =
        """
        sku,stock,name
        a,1,^[1;32mGreen^[0m cap [2m]
        b,1,^]8;;https://shop.example^\\Wool^]8;;^\\ cap^(B^[m
        c,1,^[0m
        """;

    assertThat(names(read(file.replace('^', '\033'))))
        .containsExactly("Green cap [2m]", "Wool cap", null);
  }

  private static StockFile read(String file) {
    return StockFile.read(file.getBytes(UTF_8), Choices.NONE);
  }

  private static StockFile read(String file, String nameColumn) {
    return StockFile.read(
        file.getBytes(UTF_8), new Choices(Map.of(Column.NAME, nameColumn), List.of(), UTF_8));
  }

  private static List<String> names(StockFile file) {
    return file.items().stream().map(item -> item.traits().name()).toList();
  }
}
