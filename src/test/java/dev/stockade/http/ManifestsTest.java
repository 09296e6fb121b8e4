package dev.stockade.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.http.route.Route;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * What the chart, from which k8s/ is rendered, must know of the service, and of where Redis runs.
 */
class ManifestsTest {
  // The defaults, Memorystore's, and the ends of Azure's and Redis Cloud's ranges.
  private static final int[] REDIS_PORTS = {6379, 26379, 6378, 6380, 8500, 8599, 10000, 19999};

  @Test
  void theIngressLetsTheLargestBodyThrough() {
    String limit =
        value("/ingress/annotations")
            .path("nginx.ingress.kubernetes.io/proxy-body-size")
            .asString();

    assertThat(limit).matches("\\d+m");
    assertThat(Long.parseLong(limit.replace("m", "")) << 20).isGreaterThan(Route.LARGE_BODY);
  }

  @Test
  void theNetworkPolicyLetsPodsReachAManagedRedis() {
    JsonNode ranges = value("/networkPolicy/redisPorts");

    for (int port : REDIS_PORTS) {
      assertThat(ranges.values()).as("port %d", port).anyMatch(range -> covers(range, port));
    }
  }

  private static boolean covers(JsonNode range, int port) {
    int first = range.get("port").asInt();
    return first <= port && port <= range.path("endPort").asInt(first);
  }

  private static JsonNode value(String pointer) {
    return new YAMLMapper().readTree(Path.of("helm/stockade/values.yaml")).at(pointer);
  }
}
