package dev.stockade.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.http.route.Route;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** What the manifests and the chart must know of the service, and of where Redis runs. */
class ManifestsTest {
  // The defaults, Memorystore's, and the ends of Azure's and Redis Cloud's ranges.
  private static final int[] REDIS_PORTS = {6379, 26379, 6378, 6380, 8500, 8599, 10000, 19999};

  @ParameterizedTest
  @CsvSource({
    "k8s/components/ingress/ingress.yaml, /metadata/annotations",
    "helm/stockade/values.yaml, /ingress/annotations"
  })
  void theIngressLetsTheLargestBodyThrough(Path file, String annotations) {
    String limit =
        read(file, annotations).path("nginx.ingress.kubernetes.io/proxy-body-size").asString();

    assertThat(limit).matches("\\d+m");
    assertThat(Long.parseLong(limit.replace("m", "")) << 20).isGreaterThan(Route.LARGE_BODY);
  }

  @ParameterizedTest
  @CsvSource({
    "k8s/overlays/external/network-policy.yaml, /spec/egress/0/ports",
    "helm/stockade/values.yaml, /networkPolicy/redisPorts"
  })
  void theNetworkPolicyLetsPodsReachAManagedRedis(Path file, String ports) {
    JsonNode ranges = read(file, ports);

    for (int port : REDIS_PORTS) {
      assertThat(ranges.values()).as("port %d", port).anyMatch(range -> covers(range, port));
    }
  }

  private static boolean covers(JsonNode range, int port) {
    int first = range.get("port").asInt();
    return first <= port && port <= range.path("endPort").asInt(first);
  }

  private static JsonNode read(Path file, String pointer) {
    return new YAMLMapper().readTree(file).at(pointer);
  }
}
