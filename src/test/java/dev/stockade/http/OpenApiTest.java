package dev.stockade.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.auth.ApiKey;
import dev.stockade.auth.Caller;
import dev.stockade.auth.Role;
import dev.stockade.http.route.Route;
import dev.stockade.inventory.Event;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Prefixes;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Rule;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.OpenApi;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** openapi.yaml against the router. Every other test holds its responses to it, through Api. */
class OpenApiTest {
  private static final OpenApi DESCRIPTION = OpenApi.DESCRIPTION;

  @Test
  void describesExactlyTheRoutesAndTheirKeys() {
    assertThat(DESCRIPTION.operations().stream().map(OpenApiTest::summary))
        .containsExactlyInAnyOrderElementsOf(
            Routes.all().stream().map(OpenApiTest::summary).toList());
  }

  @Test
  void namesEveryRefusal() {
    assertThat(DESCRIPTION.document().findValuesAsString("description").toString())
        .contains(
            List.of(Refusal.Code.values()).stream().map(code -> "`" + code.word() + "`").toList());
  }

  @Test
  void enumeratesExactlyTheCodesThatItsResponsesName() {
    JsonNode document = DESCRIPTION.document();
    String responses =
        document.findValues("responses").stream()
            .flatMap(each -> each.findValuesAsString("description").stream())
            .toList()
            .toString();
    List<String> codes = texts(document.at("/components/schemas/ProblemCode/enum"));

    assertThat(codes).filteredOn(code -> !responses.contains("`" + code + "`")).isEmpty();
    assertThat(Refusal.Code.values()).extracting(Refusal.Code::word).isSubsetOf(codes);
  }

  @Test
  void namesEveryEventAndEveryRule() {
    JsonNode schemas = DESCRIPTION.document().at("/components/schemas");
    assertThat(Event.Kind.values())
        .extracting(Event.Kind::word)
        .containsExactlyInAnyOrderElementsOf(
            Stream.of("SaleEvent", "StockEvent", "DrawEvent", "PurchaseEvent")
                .flatMap(name -> texts(schemas.get(name).at("/properties/type/enum")).stream())
                .toList());

    List<String> fields = Rule.ALL.stream().map(Rule::field).toList();
    assertThat(
            DESCRIPTION
                .document()
                .at("/paths/~1v1~1sales~1{sale}/put/parameters")
                .findValuesAsString("name"))
        .containsAll(fields);
    assertThat(
            Stream.of("SaleDefinition", "RuleSettings", "QueueSettings")
                .flatMap(name -> schemas.get(name).get("properties").propertyNames().stream()))
        .containsAll(fields);
  }

  @Test
  void everyReferenceLeadsSomewhereInTheDocument() {
    JsonNode document = DESCRIPTION.document();
    assertThat(document.findValuesAsString("$ref"))
        .isNotEmpty()
        .allMatch(ref -> ref.startsWith("#/") && !document.at(ref.substring(1)).isMissingNode());
  }

  @Test
  void everyExampleFitsItsSchemaAndIsUnderstood() {
    Api api = Instance.shared(0);
    List<OpenApi.Operation> withBodies =
        DESCRIPTION.operations().stream().filter(each -> each.node().has("requestBody")).toList();
    assertThat(withBodies).isNotEmpty();
    for (OpenApi.Operation operation : withBodies) {
      String content = operation.pointer() + "/requestBody/content/application~1json";
      String example = DESCRIPTION.document().at(content + "/example").toString();
      DESCRIPTION.checkJson(content + "/schema", example);

      String uri = operation.path().replaceAll("\\{\\w+}", "x" + Ids.random());
      Answer answer =
          api.withIdempotencyKey("example")
              .send(operation.method(), uri, Buffer.buffer(example))
              .await();
      assertThat(answer.outcome())
          .as(operation.id() + ": " + answer.body())
          .isIn("200", "201", "401 invalid-pass", "404 sale-not-found", "409 lock-lost");
    }
  }

  @Test
  void isServedWithSwaggerUi() {
    Api api = Instance.shared(0);
    assertThat(api.get("/openapi.yaml").expect("200").body()).startsWith("openapi: 3.1");
    assertThat(api.get("/docs").expect("200").body()).contains("swagger-ui-bundle.js");
    api.get("/docs/swagger-ui-bundle.js").expect("200");
    assertThat(api.get("/docs/start.js").expect("200").body()).contains("openapi.yaml");
  }

  @Test
  void aResponseThatDepartsFromItFailsItsTest() {
    SaleApi sale = Instance.shared(0).newSale("{'items':[{'sku':'shoe','stock':1}]}");
    Answer purchase = sale.read(sale.buyShoe("ann", null));
    Answer refusal = sale.buyShoe("bob", null);
    String read = sale.path() + "/purchases/" + purchase.text("id");

    assertRejected(HttpMethod.GET, read, purchase, json -> json.put("token", "leaked"), "token");
    assertRejected(HttpMethod.GET, read, purchase, json -> json.remove("buyer"), "buyer");
    assertRejected(HttpMethod.GET, read, purchase, json -> json.put("createdAt", "9"), "date-time");
    assertRejected(
        HttpMethod.GET,
        read,
        purchase,
        json -> json.getJsonArray("items").getJsonObject(0).put("colour", "red"),
        "colour");
    assertRejected(
        HttpMethod.POST,
        sale.path() + "/purchases",
        refusal,
        json -> json.put("code", "lock-held"),
        "codes");
  }

  private static List<String> texts(JsonNode array) {
    return array.valueStream().map(JsonNode::asString).toList();
  }

  private static void assertRejected(
      HttpMethod method, String uri, Answer real, Consumer<JsonObject> change, String cause) {
    JsonObject body = real.json();
    change.accept(body);
    Answer changed = new Answer(real.status(), real.headers(), body.encode());
    assertThatThrownBy(() -> DESCRIPTION.check(method, uri, changed))
        .isInstanceOf(AssertionError.class)
        .cause()
        .hasMessageContaining(cause);
  }

  private static String summary(OpenApi.Operation operation) {
    String keys = operation.node().get("security").toString();
    String access =
        rolesWhere(role -> keys.equals("[]") || keys.contains(role.word() + "Key"))
            + (keys.equals("[]") ? " anyone" : "");
    return operation.method() + " " + operation.path() + " " + operation.id() + " " + access;
  }

  private static String summary(Route route) {
    String path = route.path().replaceAll(":(\\w+)", "{$1}").replace("*", "{file}");
    String access =
        rolesWhere(
                role ->
                    ApiKey.of("any", role.word(), "key", Prefixes.ALL)
                        .caller()
                        .may(route.permission()))
            + (Caller.STRANGER.may(route.permission()) ? " anyone" : "");
    return route.method() + " " + path + " " + route.operationId() + " " + access;
  }

  private static List<Role> rolesWhere(Predicate<Role> mayCall) {
    return Stream.of(Role.values()).filter(mayCall).toList();
  }
}
