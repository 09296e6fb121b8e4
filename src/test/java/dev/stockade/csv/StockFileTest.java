package dev.stockade.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.SaleDefinition.Item;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class StockFileTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "sku,stock,limit per buyer\n007,100,2\ncafé,0,\n",
        "sku;stock;limit per buyer\r\n007;100;2\r\ncafé;0;",
        "sku\tstock\tlimit per buyer\r007\t100\t2\rcafé\t0\t\r",
        "\uFEFF\"SKU\";\"Qty\";\"Limit_Per_Buyer\"\n\"007\";\"100\";\"2\"\n\"café\";\"0\";\"\"\n",
        " Sku , QUANTITY , limitPerBuyer \n 007\u00a0, \"100\" ,2\ncafé,0\n",
        "\"Spring; drop, \"\"final\"\"\",,\n,,\n\nsku,stock,limit per buyer\n,,\n007,100,2\n\ncafé,0,\n,,\n",
        "SKU\nStock, by SKU;;\nsku;stock;limit per buyer\n007;100,00;2,0\ncafé;0;\n",
        "sku,stock,limit per buyer\n\u200b007\ufeff,1.00E+02,２\ncafe\u0301,0.00E+00,\n",
        "sku,stock,limit per buyer\n=\"007\",100,2\n\"=\"\"café\"\"\",0,\n",
        "sep=;\nsku;stock;limit per buyer\n007;100;2\ncafé;0;\n",
        ",\"limit\nper buyer\",stock,sku,,\n,2,100.0,007,,\n,,0,café,,,,\n",
        "\tsku\tstock\tlimit per buyer\n\t007\t100\t2\n\tcafé\t0\t\n",
      })
  void everyOrdinaryWayToSaveItGivesTheSameItems(String file) {
    assertThat(read(file))
        .isEqualTo(
            new StockFile(List.of(new Item("007", 100, 2L), new Item("café", 0, null)), List.of()));
  }

  @Test
  void anEmptyCellBetweenTabsKeepsItsPlace() {
    assertThat(read("sku\tlimit per buyer\tstock\nshoe\t\t5\n").items())
        .containsExactly(new Item("shoe", 5, null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"sku,stock,limit per buyer\na,1,200", "sku;stock;limit per buyer\na;1;200;"})
  void neighboursThatOnlyLookLikeThousandsStayApart(String file) {
    assertThat(read(file).items()).containsExactly(new Item("a", 1, 200L));
  }

  @Test
  void namesTheColumnsThatItIgnores() {
    StockFile file = read(",sku,Name,stock,,limit\n1,\"a,b;c\",\"two\nlines\",5,,3\n");

    assertThat(file.items()).containsExactly(new Item("a,b;c", 5, null));
    assertThat(file.ignoredColumns()).containsExactly("column A", "Name", "limit");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1234000",
        "+1234000",
        "1,234000E+06",
        "1.234000000e6",
        "１２３４０００",
        "1,234,000",
        "1.234.000",
        "1 234 000",
        "1\u202f234\u202f000",
        "1'234'000",
        "1,234,000.00",
        "1.234.000,00",
        "1234000.000"
      })
  void readsANumberThatCanMeanOnlyOneThing(String number) {
    assertThat(read("sku;stock\nshoe;" + number).items().get(0).stock()).isEqualTo(1_234_000);
  }

  static List<Arguments> badFiles() {
    return List.of(
        arguments("sku,stock\na,1\n\nb,2\n a ,3", "Row 5: sku \"a\" is already in row 2"),
        arguments("Title\n\nsku,stock\na,1.5", "Row 4: stock \"1.5\" is not a whole number"),
        arguments("sku,stock,note\na,1,\"x\ny\"\nb,ten", "Row 3: stock \"ten\" is not a whole"),
        arguments("sep=;\nsku;stock\na;1,000", "Row 2: stock \"1,000\" could have a thousands"),
        arguments("sku,stock\na,1.000", "Row 2: stock \"1.000\" could have a thousands"),
        arguments("sku;stock\na;1.000.00", "Row 2: stock \"1.000.00\" is not a whole number"),
        arguments("sku,stock\na,1.23E+11", "Row 2: stock \"1.23E+11\" may have been rounded"),
        arguments("sku,stock\na,1.25E+01", "Row 2: stock \"1.25E+01\" is not a whole number"),
        arguments("sku,stock\na,10²", "Row 2: stock \"10²\" is not a whole number"),
        arguments("sku,stock\na,1,000", "Row 2: it has more cells than the header"),
        arguments("sku,stock,limit per buyer\na,1,200,", "Row 2: it has more cells than the"),
        arguments("sku,stock\na,-1", "Row 2: stock \"-1\" must be a whole number from 0"),
        arguments("sku,stock\na,1000000000001", "Row 2: stock \"1000000000001\" must be"),
        arguments(
            "sku,stock\na,1" + ",000".repeat(9_999).replace(',', ' '), "Row 2: stock \"1 000"),
        arguments("sku,stock,limit per buyer\na,1,0", "Row 2: limit per buyer \"0\" must be"),
        arguments("sku,stock\na", "Row 2: stock is empty"),
        arguments("sku,stock\n,5", "Row 2: sku is empty"),
        arguments("sku,stock\n\"a\nb\",5", "Row 2: sku must not contain control characters"),
        arguments("sku,stock\n" + "a".repeat(256) + ",5", "Row 2: sku must be 1 to 255"),
        arguments("sku,stock\n4.00638E+12,5", "Row 2: sku \"4.00638E+12\" is a long number"),
        arguments("sku,stock\na,1\nb,2\nTotal,3", "Row 4: \"Total\" looks like a total"),
        arguments("sku,stock,note\na,1,\"big\nb,2,\nc,3,\"x\"", "Row 2: a cell opens with a quot"),
        arguments("sku,stock,Qty\na,1,2", "Row 1: both \"stock\" and \"Qty\" could be the stock"),
        arguments("sku,stock" + ",".repeat(20_000), "Row 1: there are more than 16384 columns"),
        arguments("\n\"sku\";\"amount\"\na;1", "Row 2: the header has no column named stock"),
        arguments("shoe,100\n", "The file has no header"),
        arguments("", "The file has no header"),
        arguments("sku,stock\n,\n", "The file has no items"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("badFiles")
  void refusesTheWholeFileWithTheRowAndCause(String file, String message) {
    assertRefused(file.getBytes(UTF_8), message);
  }

  @Test
  void refusesOtherEncodings() {
    String file = "sku,stock\nshoe,1\ncafé,2\n";

    assertRefused(file.getBytes(ISO_8859_1), "Row 3: the text is not UTF-8");
    assertRefused(file.getBytes(UTF_16), "Row 1: the text is not UTF-8");
    assertRefused(file.getBytes(UTF_16LE), "Row 1: the text is not UTF-8");
  }

  @Test
  void namesTheEncodingThoughQuotedCellsLookMalformedUnderAnotherSeparator() {
    String file = "\"Spring\";;\n\"sku\";\"stock\";\"Größe\"\n\"shoe\";1;42\n";

    assertRefused(file.getBytes(ISO_8859_1), "Row 2: the text is not UTF-8");
  }

  @Test
  void takesAsManyItemsAsASaleCanHaveAndNoMore() {
    String full =
        IntStream.range(0, 10_000)
            .mapToObj(n -> n + ",1\n")
            .collect(joining("", "sku,stock\n", ""));

    assertThat(read(full).items()).hasSize(10_000);
    assertRefused((full + "more,1").getBytes(UTF_8), "Row 10002: a sale has at most 10000 items");
  }

  private static StockFile read(String file) {
    return StockFile.read(file.getBytes(UTF_8));
  }

  private static void assertRefused(byte[] file, String message) {
    assertThatThrownBy(() -> StockFile.read(file))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith(message);
  }
}
