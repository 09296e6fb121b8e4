package dev.stockade.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.dialect.Dialects;
import io.vertx.core.http.HttpMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Holds responses to openapi.yaml. {@link Api} passes every one through here. */
public final class OpenApi {
  public static final OpenApi DESCRIPTION = new OpenApi();

  private static final String NAME = "urn:stockade:openapi";
  private static final String ANY_PROBLEM = "/components/responses/AnyProblem";

  /** One method of one path. The pointer is its place in the document. */
  public record Operation(HttpMethod method, String path, String pointer, JsonNode node) {
    public String id() {
      return node.get("operationId").asString();
    }
  }

  private record Matcher(Pattern uri, Operation operation) {}

  private final JsonNode document;
  private final List<Matcher> matchers = new ArrayList<>();
  private final SchemaRegistry registry;
  private final Map<String, Schema> schemas = new ConcurrentHashMap<>();

  private OpenApi() {
    document = new YAMLMapper().readTree(OpenApi.class.getResourceAsStream("/openapi.yaml"));
    document.get("paths").forEachEntry(this::addPath);
    JsonNode closed = document.deepCopy();
    forbidUndescribedMembers(closed);
    registry =
        SchemaRegistry.withDialect(
            Dialects.getOpenApi31(),
            builder ->
                builder
                    .schemas(Map.of(NAME, closed.toString()))
                    .schemaLoader(loader -> loader.fetchRemoteResources(false))
                    .schemaRegistryConfig(
                        SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()));
    // Loading the validator takes a while, which must not count against a test's first request.
    schemaAt("/components/schemas/Receipt").validate("{}", InputFormat.JSON);
  }

  public JsonNode document() {
    return document;
  }

  public List<Operation> operations() {
    return matchers.stream().map(Matcher::operation).toList();
  }

  /** Asserts that the status, headers, content type, body and any problem's code are described. */
  public void check(HttpMethod method, String uri, Answer answer) {
    try {
      String pointer = responseTo(method, uri, answer.status());
      checkHeaders(document.at(pointer), answer);
      checkBody(pointer, answer);
      if (answer.status() >= 400 && !answer.headers().get("Content-Type").startsWith("text/html")) {
        checkCode(document.at(pointer), answer);
      }
    } catch (AssertionError mismatch) {
      throw new AssertionError(
          "openapi.yaml does not describe the %d to %s %.200s: %s%n%.2000s"
              .formatted(answer.status(), method, uri, mismatch.getMessage(), answer.body()),
          mismatch);
    }
  }

  /** Asserts that JSON fits the schema at a pointer. */
  public void checkJson(String pointer, String json) {
    assertThat(schemaAt(pointer).validate(json, InputFormat.JSON)).isEmpty();
  }

  private String responseTo(HttpMethod method, String uri, int status) {
    for (Matcher matcher : matchers) {
      Operation operation = matcher.operation();
      if (operation.method().equals(method) && matcher.uri().matcher(uri).matches()) {
        String pointer = operation.pointer() + "/responses/" + status;
        JsonNode response = document.at(pointer);
        if (response.has("$ref")) {
          return response.get("$ref").asString().substring(1);
        }
        return response.isMissingNode() ? ANY_PROBLEM : pointer;
      }
    }
    return ANY_PROBLEM;
  }

  private static void checkHeaders(JsonNode response, Answer answer) {
    response
        .path("headers")
        .forEachEntry(
            (name, header) -> {
              if (header.path("required").asBoolean(false)) {
                assertThat(answer.headers().get(name)).as(name).isNotNull();
              }
            });
  }

  private void checkBody(String pointer, Answer answer) {
    JsonNode content = document.at(pointer).path("content");
    if (content.isMissingNode()) {
      assertThat(answer.body()).isEmpty();
      return;
    }
    String type = String.valueOf(answer.headers().get("Content-Type")).split(";", 2)[0];
    if (!document.at(pointer).path("x-content-on-request").has(type)) {
      assertThat(content.propertyNames()).as("content types").contains(type);
    }
    if (type.endsWith("json")) {
      checkJson(pointer + "/content/" + escape(type) + "/schema", answer.body());
    }
  }

  private void checkCode(JsonNode response, Answer answer) {
    List<String> everywhere =
        document
            .at(ANY_PROBLEM + "/description")
            .asString()
            .lines()
            .filter(row -> row.startsWith("| " + answer.status() + " |"))
            .toList();
    String here =
        response.equals(document.at(ANY_PROBLEM)) ? "" : response.get("description").asString();
    assertThat(here + everywhere).as("codes").contains("`" + answer.text("code") + "`");
    assertThat(answer.json().getInteger("status")).isEqualTo(answer.status());
  }

  private Schema schemaAt(String pointer) {
    return schemas.computeIfAbsent(
        pointer,
        same -> {
          Schema schema = registry.getSchema(SchemaLocation.of(NAME + "#" + pointer));
          schema.initializeValidators();
          return schema;
        });
  }

  private void addPath(String path, JsonNode methods) {
    String segments = path.replace("{file}", "[^?]*").replaceAll("\\{\\w+}", "[^/?]+");
    Pattern uri = Pattern.compile(segments + "/?(\\?.*)?");
    methods.forEachEntry(
        (method, node) -> {
          if (node.has("operationId")) {
            HttpMethod verb = HttpMethod.valueOf(method.toUpperCase(Locale.ROOT));
            String pointer = "/paths/" + escape(path) + "/" + method;
            matchers.add(new Matcher(uri, new Operation(verb, path, pointer, node)));
          }
        });
  }

  /**
   * Clients must ignore members that they do not know, so the published schemas are open. Here they
   * are closed wherever one is used, so that an undescribed member or a leaked token fails a test.
   */
  private static void forbidUndescribedMembers(JsonNode node) {
    List<JsonNode> uses = new ArrayList<>(List.of(node.path("schema"), node.path("items")));
    uses.addAll(node.path("properties").values());
    for (JsonNode child : node) {
      forbidUndescribedMembers(child);
    }
    for (JsonNode use : uses) {
      if (use instanceof ObjectNode schema && (use.has("$ref") || use.has("properties"))) {
        schema.put("unevaluatedProperties", false);
      }
    }
  }

  private static String escape(String key) {
    return key.replace("/", "~1");
  }
}
