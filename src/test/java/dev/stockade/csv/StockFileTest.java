package dev.stockade.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.SaleDefinition.Item;
import java.util.List;
import java.util.Map;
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
        "ＳＫＵ|stock|limit per buyer\n007|100|2\ncafé|0E-8|\n",
        "sep=;\nsku;stock;limit per buyer\n007;100;2\ncafé;0;\n",
        ",\"limit\nper buyer\",stock,sku,,\n,2,100.0,007,,\n,,0,café,,,,\n",
        "\tsku\tstock\tlimit per buyer\n\t007\t100\t2\n\tcafé\t0\t\n",
      })
  void everyOrdinaryWayToSaveItGivesTheSameItems(String file) {
    StockFile read = read(file);

    assertThat(read.items()).containsExactly(item("007", 100, 2L), item("café", 0, null));
    assertThat(read.ignoredColumns()).isEmpty();
    assertThat(read.warnings()).isEmpty();
  }

  @Test
  void anEmptyCellBetweenTabsKeepsItsPlace() {
    assertThat(read("sku\tlimit per buyer\tstock\nshoe\t\t5\n").items())
        .containsExactly(item("shoe", 5, null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"sku,stock,limit per buyer\na,1,200", "sku;stock;limit per buyer\na;1;200;"})
  void neighboursThatOnlyLookLikeThousandsStayApart(String file) {
    assertThat(read(file).items()).containsExactly(item("a", 1, 200L));
  }

  @Test
  void namesTheColumnsThatItIgnores() {
    StockFile file = read(",sku,Notes,stock,,weight\n1,\"a,b;c\",\"two\nlines\",5,,3\n");

    assertThat(file.items()).containsExactly(item("a,b;c", 5, null));
    assertThat(file.ignoredColumns()).containsExactly("column A", "Notes", "weight");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1234000",
        "+1234000",
        "1,234000E+06",
        "1.234000000e6",
        "１２３４０００",
        "１，２３４，０００．００",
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
        arguments("sku,stock,Limit\na,1,2", "Row 1: \"Limit\" looks like a limit per buyer"),
        arguments(
            "sku,stock,max_per_customer\na,1,\nb,1,2", "Row 1: \"max_per_customer\" looks like"),
        arguments("sku,stock\na,1\n\nb,2\n a ,3", "Row 5: sku \"a\" is already in row 2"),
        arguments("Title\n\nsku,stock\na,1.5", "Row 4: stock \"1.5\" is not a whole number"),
        arguments("sku,stock,note\na,1,\"x\ny\"\nb,ten", "Row 3: stock \"ten\" is not a whole"),
        arguments("sep=;\nsku;stock\na;1,000", "Row 2: stock \"1,000\" could have a thousands"),
        arguments("sku,stock\na,1.000", "Row 2: stock \"1.000\" could have a thousands"),
        arguments(
            "sku,stock\na,10.000\nb,5",
            "Row 2: stock \"10.000\" could have a thousands separator or decimals, and so be 10000 or 10."),
        arguments("sku;stock\na;10.000\nb;0,00", "Row 2: stock \"10.000\" could have"),
        arguments("sku;stock\na;10.000\nb;1.200.000", "Row 2: stock \"10.000\" could have"),
        arguments("sku;stock\na;10.000\nb;0.0\nc;1.200.000", "Row 2: stock \"10.000\" could"),
        arguments("sku,stock,price\na,10.000,0.50", "Row 2: stock \"10.000\" could have"),
        arguments("sku,stock\na,1.200\nb,0.000", "Row 2: stock \"1.200\" is not a whole number"),
        arguments("sku,stock,uses\na,1,flor\nfloor,1,", "Row 2: uses names \"flor\", which is no"),
        arguments("sku,stock,uses\na,1,a", "Row 2: uses names \"a\", which uses an item itself"),
        arguments("sku,stock,uses\na,1,\nb,1,a\nc,1,b", "Row 4: uses names \"b\", which uses"),
        arguments("sku,stock,uses\na,1,\nb,1,a*0", "Row 3: uses has a quantity that must be"),
        arguments("sku,stock,uses\na,1,\nb,1,a+", "Row 3: uses must look like"),
        arguments("sku,stock,uses\na,1,\nb,1,a" + "+a".repeat(10), "Row 3: uses names more than"),
        arguments("Code,stock\na,1", "Row 1: the header has no column named sku. Name another"),
        arguments("Handle,SKU,Qty\n" + "x,,\n".repeat(100_001), "Row 100002: a file has at most"),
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

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a;10.000\nb;0.000",
        "b;7.00\na;10.000",
        "a;10.000\nb;０.０００",
        "a;10.000\nb;0.00E+00",
        "a;10,000\nb;1.200,00",
        "a;10.000\nb;1234.000"
      })
  void anotherRowSettlesThatAMarkIsADecimalPoint(String rows) {
    assertThat(read("sku;stock\n" + rows).items()).contains(item("a", 10, null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Summe", "Gesamtergebnis", "Totaal", "Eindtotaal", "TOTAL GÉNÉRAL", "Total :", "Suma",
        "Total general", "Totale complessivo", "Razem", "Totalt", "ИТОГО", "合計", "总计"
      })
  void aTotalIsRefusedInAnyUsualLanguage(String word) {
    assertRefused(
        ("sku,stock\na,1\nb,2\n" + word + ",3").getBytes(UTF_8),
        "Row 4: \"" + word + "\" looks like a total");
  }

  @Test
  void anyOtherLastRowThatHoldsTheSumIsImportedWithAWarning() {
    StockFile file = read("sku,stock\na,1\nb,2\nAll of it,3");

    assertThat(file.items()).hasSize(3);
    assertThat(file.warnings())
        .singleElement()
        .asString()
        .startsWith("Row 4: \"All of it\" has the sum");
    assertThat(read("sku,stock\na,1\nb,2\ntotal-eclipse,4").warnings()).isEmpty();
    assertThat(read("sku,stock,uses\na,1,floor\nb,2,floor\nfloor,3,").warnings()).isEmpty();
  }

  @Test
  void readsWhatAnItemUses() {
    List<Item> items =
        read("sku,stock,uses\ngift,5,sock * 2 + box\nsock,9,\nbox,9,\nc++,9,\nbook,1,c++").items();

    assertThat(items.get(0).uses().lines())
        .containsExactly(new Cart.Line("sock", 2), new Cart.Line("box", 1));
    assertThat(items.get(4).uses().lines()).containsExactly(new Cart.Line("c++", 1));
  }

  @Test
  void aPlainFileIsNotReadAsAShopsExport() {
    StockFile file = read("Handle,Reference,SKU,Available,Stock\ncap,r,'007,1,2");

    assertThat(file.items()).containsExactly(item("'007", 2, null));
    assertThat(read("ID,Type,sku,stock\n1,external drive,disk,2").items())
        .containsExactly(item("disk", 2, null));
  }

  @Test
  void theUserMayNameTheColumnsAndChooseTheRows() {
    byte[] file =
        "Code;sku;Left;qty;Max;Shop;On=1\na;x;1;9;2;Köln;y\nb;x;2;9;;Bonn;y\nc;x;3;9;;Ulm;y\nd;x;4;9;;Köln;n"
            .getBytes(UTF_8);
    Map<Column, String> named =
        Map.of(Column.SKU, "code", Column.STOCK, "Left", Column.LIMIT, "Max");

    StockFile read =
        StockFile.read(
            file, new Choices(named, List.of("shop=KÖLN", "Shop=Bonn", "On=1=y"), UTF_8));

    assertThat(read.items()).containsExactly(item("a", 1, 2L), item("b", 2, null));
    assertThat(read.columns())
        .isEqualTo(Map.of(Column.SKU, "Code", Column.STOCK, "Left", Column.LIMIT, "Max"));
    assertThat(read.ignoredColumns()).containsExactly("sku", "qty", "Shop", "On=1");
    assertThatThrownBy(() -> StockFile.read(file, new Choices(named, List.of("Shop=Rom"), UTF_8)))
        .hasMessage("No row matches where=Shop=Rom. The file has \"Köln\", \"Bonn\", \"Ulm\".");
    assertThatThrownBy(() -> StockFile.read(file, new Choices(named, List.of("Ort=Ulm"), UTF_8)))
        .hasMessageStartingWith("where names \"Ort\", which is no column");
    assertThatThrownBy(
            () -> StockFile.read(file, new Choices(Map.of(Column.LIMIT, "Cap"), List.of(), UTF_8)))
        .hasMessageStartingWith("Row 1: the header has no column named \"Cap\", which limitColumn");
  }

  @Test
  void aRefusedFileStillHasHeadingsToChooseFrom() {
    byte[] file = "Spring, all shops\nCode;Name;Left\na;Cap;1".getBytes(UTF_8);

    assertRefused(file, "The file has no header");
    assertThat(StockFile.headingsOf(file, Choices.NONE)).containsExactly("Code", "Name", "Left");
  }

  @Test
  void everyLocationIsOfferedWhetherOrNotOneIsChosen() {
    byte[] file = "sku,Warehouse,stock\na,North,1\na,South,2\nb,North,3\nc,,4".getBytes(UTF_8);
    Locations both = new Locations("Warehouse", List.of("North", "South"));

    assertThat(StockFile.locationsOf(file, Choices.NONE)).isEqualTo(both);
    Choices north = new Choices(Map.of(), List.of("Warehouse=North"), UTF_8);
    assertThat(StockFile.read(file, north).locations()).isEqualTo(both);
    assertThat(StockFile.locationsOf("no,header".getBytes(UTF_8), Choices.NONE)).isNull();
  }

  @Test
  void anotherEncodingIsReadIfTheFileOrTheUserNamesItAndIsNeverGuessed() {
    String file = "sku,stock\nshoe,1\ncafé,2\n";
    Choices latin = new Choices(Map.of(), List.of(), ISO_8859_1);

    assertThat(
            List.of(
                StockFile.read(file.getBytes(UTF_16), Choices.NONE),
                StockFile.read(("\uFEFF" + file).getBytes(UTF_16LE), Choices.NONE),
                StockFile.read(("\uFEFF" + file).getBytes(UTF_8), latin),
                StockFile.read(file.getBytes(ISO_8859_1), latin)))
        .containsOnly(read(file));
    assertRefused(file.getBytes(ISO_8859_1), "Row 3: the text is not UTF-8");
    assertRefused(file.getBytes(UTF_16LE), "Row 1: the text is not UTF-8");
  }

  @Test
  void namesTheEncodingThoughQuotedCellsLookMalformedUnderAnotherSeparator() {
    String file = "\"Spring\";;\n\"Modèle\";\"Unités\"\n\"shoe\";1\n";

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
    return StockFile.read(file.getBytes(UTF_8), Choices.NONE);
  }

  private static Item item(String sku, long stock, Long limit) {
    return new Item(sku, stock, limit, Cart.EMPTY);
  }

  private static void assertRefused(byte[] file, String message) {
    assertThatThrownBy(() -> StockFile.read(file, Choices.NONE))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith(message);
  }
}
