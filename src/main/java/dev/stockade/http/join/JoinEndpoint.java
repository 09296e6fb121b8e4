package dev.stockade.http.join;

import static java.util.Objects.requireNonNull;

import dev.stockade.http.route.Accept;
import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.RefusalReplies;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import dev.stockade.http.wait.RefusalPage;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Receipt;
import dev.stockade.inventory.Refusal;
import dev.stockade.pass.PassVerifier;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.RoutingContext;
import java.util.concurrent.CompletionException;

/** Joins a queue for the holder of a pass. A script gets JSON, and a plain form gets pages. */
record JoinEndpoint(PassVerifier passes, PublicSales sales) implements Route.Endpoint {
  private static final String IS_FORM = "isForm";

  @Override
  public Future<Reply> answer(Exchange exchange) {
    boolean isForm = isForm(exchange);
    exchange.http().put(IS_FORM, isForm);
    String sale = exchange.sale();
    JoinRequest request =
        isForm ? JoinRequest.fromForm(exchange.form()) : JoinRequest.fromJson(exchange.json());
    return Future.fromCompletionStage(
            passes.verify(request.pass(), sale, exchange.deadline()), Vertx.currentContext())
        .compose(
            pass -> join(exchange, request.command(sale, pass), isForm),
            cause ->
                Future.failedFuture(
                    cause instanceof CompletionException ? cause.getCause() : cause));
  }

  @Override
  public Reply finish(RoutingContext http, Reply reply) {
    // A request that was turned away before its body was read has only its headers to go by.
    Boolean isForm = http.get(IS_FORM);
    if (reply.status() >= 400 && (isForm == null ? Accept.prefers(http, "text/html") : isForm)) {
      return RefusalPage.of(
          http, reply, sales.lastKnownRules(requireNonNull(http.pathParam("sale"))));
    }
    return reply.with(Reply.FOR_ANY_ORIGIN);
  }

  private Future<Reply> join(Exchange exchange, Command.Buy buy, boolean isForm) {
    return exchange
        .ask(buy)
        .compose(
            outcome ->
                outcome.match(
                    receipt -> Future.succeededFuture(joined(exchange, buy, receipt, isForm)),
                    refusal -> refused(exchange, refusal, isForm)));
  }

  private static Reply joined(Exchange exchange, Command.Buy buy, Receipt receipt, boolean isForm) {
    String waitUrl = requireNonNull(receipt.ticket()).url(exchange.publicUrl());
    if (isForm) {
      return Reply.empty(303).with("Location", waitUrl);
    }
    boolean hadOneAlready = !receipt.token().equals(buy.token());
    return Reply.json(
        hadOneAlready ? 200 : receipt.place() == null ? 201 : 202,
        out -> out.text("status", receipt.purchase().status().word()).text("waitUrl", waitUrl));
  }

  private Future<Reply> refused(Exchange exchange, Refusal refusal, boolean isForm) {
    // A purchase has the shop's references, which are not for the browser.
    Reply reply =
        RefusalReplies.of(
            refusal.facts() instanceof Refusal.Standing
                ? new Refusal(refusal.code(), refusal.detail())
                : refusal);
    // The page of a refusal wears the sale's brand, and links back to the shop.
    return isForm
        ? sales.answer(exchange).otherwiseEmpty().map(reply)
        : Future.succeededFuture(reply);
  }

  // The content type cannot tell, since curl -d claims to send a form. A form escapes its braces.
  private static boolean isForm(Exchange exchange) {
    Buffer body = exchange.body();
    for (int i = 0; i < body.length(); i++) {
      if (body.getByte(i) == '{' || body.getByte(i) == '=') {
        return body.getByte(i) == '=';
      }
    }
    return Accept.prefers(exchange.http(), "text/html");
  }
}
