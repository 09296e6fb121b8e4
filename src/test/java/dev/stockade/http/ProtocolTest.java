package dev.stockade.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.stockade.config.ServeFlags;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wire;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What load balancers, monitors and caches expect of any HTTP server. */
class ProtocolTest {
  private static final Api API = Instance.shared(0);
  private static final SaleApi SALE = API.newSale("{'items':[{'sku':'shoe','stock':1}]}");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/readyz",
        "/openapi.yaml",
        "/console",
        "SALE",
        "SALE/audit",
        "SALE/purchases",
        "/v1/sales/absent",
        "/nowhere"
      })
  void headAnswersAsGetDoesWithoutTheBody(String template) throws IOException {
    String uri = template.replace("SALE", SALE.path());
    String get = exchange("GET", uri, "Accept: text/csv");

    String head = exchange("HEAD", uri, "Accept: text/csv");

    assertThat(withoutVariableHeaders(head))
        .isEqualTo(withoutVariableHeaders(get.substring(0, get.indexOf("\r\n\r\n") + 4)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"/livez", "/openapi.yaml", "/nowhere", "/livez\r\nno colon"})
  void everyAnswerHasTheDate(String uri) throws IOException {
    String date =
        exchange("GET", uri, "Accept: */*").replaceFirst("(?si).*?\r\ndate: (.*?)\r\n.*", "$1");

    assertThat(date).matches("\\w{3}, \\d\\d \\w{3} \\d{4} \\d\\d:\\d\\d:\\d\\d GMT");
    assertThat(DateTimeFormatter.RFC_1123_DATE_TIME.parse(date, Instant::from))
        .isCloseTo(Instant.now(), within(1, ChronoUnit.MINUTES));
  }

  @ParameterizedTest
  @CsvSource({
    "/v1/sales/gone/purchases, localhost, sale-not-found",
    "/v1/sales/%67one/purchases, localhost, sale-not-found",
    "/v1/sales/gone/purchases/, localhost, sale-not-found",
    "/v1/sales//gone/./purchases?, localhost, sale-not-found",
    "/v1/sales/../purchases, localhost, method-not-allowed",
    "/v1/sales/gone/purchases?dryRun=true, localhost, invalid-request",
    "/v1/sales/gone/purchases, local host, invalid-request",
    "/v1/sales/gone/purchasesx, localhost, not-found",
    "/v1/sales/gone/x/purchases, localhost, not-found"
  })
  void aPurchaseIsRoutedAlikeHoweverItsUrlIsSpelt(String uri, String host, String code)
      throws IOException {
    String body = "{\"items\":[{\"sku\":\"shoe\"}]}";
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), API.port())) {
      socket
          .getOutputStream()
          .write(
              "POST %s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s"
                  .formatted(uri, host, body.length(), body)
                  .getBytes(UTF_8));

      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
          .contains("\"code\":\"" + code + "\"");
    }
  }

  @Test
  void longHeadersAndLongUrlsAreToldApart() throws IOException {
    assertThat(exchange("GET", "/livez", "Cookie: " + "x".repeat(8_200)))
        .contains(" 431 ", "too-large", "8 KiB");
    assertThat(exchange("GET", "/livez?" + "x".repeat(32_800), "Accept: */*"))
        .contains(" 414 ", "too-large", "32 KiB");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          text/csv                               | text/csv
          text/csv;q=0                           | application/json
          text/csv; q=0.000                      | application/json
          text/csv;q=0, */*                      | application/json
          text/csv;q=0.5, application/json       | application/json
          application/json;q=0, text/csv;q=0.1   | text/csv
          """)
  void acceptIsWeighed(String accept, String type) {
    assertThat(
            API.withHeader("Accept", accept)
                .get(SALE.path() + "/purchases")
                .expect("200")
                .headers()
                .get("Content-Type"))
        .startsWith(type);
  }

  @Test
  void anIdleConnectionOutlastsALoadBalancers() {
    assertThat(new ServeFlags().http().idleTimeout()).isGreaterThan(Duration.ofMinutes(10));
  }

  private static String exchange(String method, String uri, String header) throws IOException {
    return Wire.exchange(API, Wire.head(method, uri, header, "Connection: close"));
  }

  private static String withoutVariableHeaders(String head) {
    return head.replaceAll("(?i)(date|transfer-encoding): .*\r\n", "")
        .lines()
        .sorted()
        .toList()
        .toString();
  }
}
