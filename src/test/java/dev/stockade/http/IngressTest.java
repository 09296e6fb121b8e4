package dev.stockade.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.http.route.Route;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What the manifests must know of the service. */
class IngressTest {
  @Test
  void theIngressLetsTheLargestBodyThrough() throws IOException {
    String ingress = Files.readString(Path.of("k8s/components/ingress/ingress.yaml"));
    Matcher mebibytes = Pattern.compile("proxy-body-size: (\\d+)m").matcher(ingress);

    assertThat(mebibytes.find()).as("it sets a limit of its own").isTrue();
    assertThat(Long.parseLong(mebibytes.group(1)) << 20).isGreaterThan(Route.LARGE_BODY);
  }
}
