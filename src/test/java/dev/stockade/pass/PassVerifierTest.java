package dev.stockade.pass;

import static dev.stockade.testkit.Passes.claims;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.stockade.fault.Deadline;
import dev.stockade.fault.UnavailableException;
import dev.stockade.testkit.Passes;
import dev.stockade.testkit.Wait;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which passes are accepted, with a provider that runs on loopback. */
class PassVerifierTest {
  private static final Passes.Key RSA = Passes.Key.rsa("rsa", 2048);
  private static final Passes.Key EC = Passes.Key.ec("ec");
  private static final Passes.Key NEXT = Passes.Key.ec("next");
  private static final String OTHER_SECRET =
      "another secret, which is long enough for HS512 to be signed with it";
  private static final Duration SELDOM = Duration.ofHours(1);

  private final AtomicInteger fetches = new AtomicInteger();
  private final CompletableFuture<Void> testEnded = new CompletableFuture<>();
  private volatile String published = Passes.keySet(RSA.jwk(), EC.jwk());
  private volatile boolean hangs;
  private HttpServer provider;
  private PassVerifier verifier = PassVerifier.none();

  @BeforeEach
  void startProvider() throws IOException {
    provider = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    provider.createContext(
        "/",
        exchange -> {
          fetches.incrementAndGet();
          if (hangs) {
            testEnded.join();
          }
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(published.getBytes(UTF_8));
          exchange.close();
        });
    provider.start();
  }

  @AfterEach
  void stop() {
    testEnded.complete(null);
    verifier.close();
    provider.stop(0);
  }

  @Test
  void acceptsEachKindOfKeyAndEachSecret() {
    startWithKeys(SELDOM);
    JsonObject ann = claims("ann");

    assertThat(
            Stream.of(
                Passes.sign(ann),
                Passes.sign("HS256", OTHER_SECRET.getBytes(UTF_8), ann),
                RSA.sign(ann),
                EC.sign(ann),
                new Passes.Key(null, RSA.pair()).sign(ann),
                RSA.sign(ann.copy().put("aud", List.of("other", Passes.AUDIENCE))),
                RSA.sign(ann.copy().put("exp", ann.getLong("exp") + 0.5)),
                RSA.sign(ann.copy().put("nbf", Instant.now().getEpochSecond() + 20))))
        .map(this::outcome)
        .containsOnly("ann");
  }

  @Test
  void theKindOfKeyFixesTheAlgorithm() {
    startWithKeys(SELDOM);
    JsonObject eve = claims("eve");
    String good = RSA.sign(claims("ann"));
    String signature = good.substring(good.lastIndexOf('.'));
    String none = Passes.unsigned(JsonObject.of("alg", "none"), eve);

    assertThat(
            Stream.of(
                none + ".",
                none + signature,
                Passes.unsigned(JsonObject.of("alg", "HS256"), eve) + ".",
                Passes.unsigned(JsonObject.of("alg", "RS256", "kid", "rsa"), eve) + signature,
                Passes.unsigned(JsonObject.of("alg", "ES256"), eve) + "." + "A".repeat(86),
                Passes.sign("HS256", RSA.pair().getPublic().getEncoded(), eve),
                Passes.sign("HS512", OTHER_SECRET.getBytes(UTF_8), eve),
                RSA.sign("RS512", eve),
                new Passes.Key("rsa", EC.pair()).sign(eve),
                new Passes.Key("ec", NEXT.pair()).sign(eve),
                "",
                "bnVsbA.e30.AA",
                Passes.sign(claims("eve").put("padding", "x".repeat(8_192)))))
        .map(this::outcome)
        .allMatch(outcome -> outcome.startsWith("The pass "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'iss':'https://elsewhere.example'} | another issuer
          {'iss':null}                        | another issuer
          {'aud':['other']}                   | another audience
          {'aud':null}                        | another audience
          {'exp':null}                        | claim exp
          {'exp':'soon'}                      | bad claim
          {'nbf':99999999999}                 | not valid yet
          {'nbf':10000000000000000}           | not valid yet
          {'exp':-10000000000000000}          | has expired
          {'sub':null}                        | sub
          {'sub':1e30}                        | sub
          {'sub':''}                          | sub must be 1 to 255
          {'stockade':{'sale':'other'}}       | another sale
          {'stockade':{'sales':'other'}}      | stockade.sales is not known
          {'stockade':{'weight':21}}          | stockade.weight
          {'stockade':{'identities':[' ']}}   | stockade.identities[0]
          {'stockade':'drop'}                 | bad claim
          """)
  void aBadClaimIsNamed(String change, String cause) {
    startWithKeys(SELDOM);
    JsonObject claims = claims("ann").mergeIn(new JsonObject(change.replace('\'', '"')));

    assertThat(Stream.of(Passes.sign(claims), RSA.sign(claims)))
        .map(this::outcome)
        .allSatisfy(outcome -> assertThat(outcome).startsWith("The pass ").contains(cause));
  }

  @Test
  void expiryHasNoGrace() {
    startWithKeys(SELDOM);

    assertThat(outcome(Passes.sign(claims("ann").put("exp", Instant.now().getEpochSecond()))))
        .isEqualTo("The pass has expired.");
  }

  @Test
  void aNewKeyWorksAtOnceAndUnknownKeysCauseNoFloodOfFetches() {
    startWithKeys(SELDOM);
    published = Passes.keySet(NEXT.jwk());
    Deadline burst = Deadline.in(Duration.ZERO);

    assertThat(outcome(NEXT.sign(claims("ann")))).isEqualTo("ann");
    assertThat(outcome(EC.sign(claims("ann")))).contains("not signed by a key");
    for (int i = 0; i < 200; i++) {
      String pass = Passes.unsigned(JsonObject.of("alg", "RS256", "kid", "k" + i), claims("eve"));
      assertThat(outcome(pass + ".AAAA")).contains("not signed by a key");
    }

    assertThat(fetches.get()).isLessThanOrEqualTo(2 + (int) burst.elapsedMillis() / 5_000);
  }

  @Test
  void aWithdrawnKeyStopsWorkingByItself() {
    startWithKeys(Duration.ofMillis(20));

    published = Passes.keySet(NEXT.jwk());

    Wait.until("it is refused", () -> outcome(RSA.sign(claims("ann"))).contains("not signed"));
  }

  @Test
  void knownKeysWorkWhileTheProviderIsBrokenOrHangs() {
    startWithKeys(Duration.ofMillis(20));

    published = "<h1>Bad gateway</h1>";
    int before = fetches.get();
    Wait.until("it has failed", () -> fetches.get() > before + 1);
    assertThat(outcome(RSA.sign(claims("ann")))).isEqualTo("ann");
    hangs = true;
    CompletableFuture<Pass> unknown = verify(NEXT.sign(claims("bob")));

    assertThat(outcome(RSA.sign(claims("ann")))).isEqualTo("ann");
    assertThatThrownBy(unknown::join).hasCauseInstanceOf(UnavailableException.class);
  }

  @Test
  void withNoKeysYetItCannotTell() {
    published = "";
    start(url(), SELDOM);

    assertThatThrownBy(verify(RSA.sign(claims("ann")))::join)
        .hasCauseInstanceOf(UnavailableException.class);
  }

  @Test
  void aFileIsReadAgainAndItsUnfitKeysAreLeftOut(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("keys.json");
    Passes.Key weak = Passes.Key.rsa("weak", 1024);
    String unfit =
        Passes.keySet(weak.jwk(), EC.jwk().put("use", "enc"), RSA.jwk().put("alg", "PS256"));
    Files.writeString(file, unfit);
    assertThatThrownBy(() -> start(file.toString(), SELDOM)).hasMessageContaining("no RSA key");
    Files.writeString(file, Passes.keySet(RSA.jwk()));
    start(file.toString(), SELDOM);

    Files.writeString(file, Passes.keySet(NEXT.jwk()));

    assertThat(outcome(NEXT.sign(claims("ann")))).isEqualTo("ann");
  }

  private void startWithKeys(Duration refreshPeriod) {
    start(url(), refreshPeriod);
    Wait.until("the keys are read", () -> outcome(RSA.sign(claims("ann"))).equals("ann"));
  }

  private void start(String source, Duration refreshPeriod) {
    ProviderKeys keys = new ProviderKeys(KeySetSource.of(source), refreshPeriod);
    ClaimRules rules = new ClaimRules(Passes.ISSUER, Passes.AUDIENCE);
    verifier = new PassVerifier(List.of(Passes.SECRET, OTHER_SECRET), keys, rules, 1);
    verifier.start();
  }

  private String url() {
    return "http://127.0.0.1:" + provider.getAddress().getPort() + "/keys";
  }

  private CompletableFuture<Pass> verify(String pass) {
    return verifier.verify(pass, "drop", Deadline.in(Duration.ofMinutes(1)));
  }

  /** The buyer, or why the pass is refused. */
  private String outcome(String pass) {
    try {
      return verify(pass).join().buyer();
    } catch (InvalidPassException e) {
      return e.getMessage();
    } catch (CompletionException e) {
      return e.getCause().getMessage();
    }
  }
}
