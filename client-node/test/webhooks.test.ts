import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import type { IncomingHttpHeaders } from "node:http";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { Webhook } from "standardwebhooks";
import { InvalidWebhookError, orThrow, WebhookVerifier } from "../src/index.js";
import { serve, setting, shoes, Shop } from "./service.js";

const newSecret = () => `whsec_${randomBytes(32).toString("base64")}`;
const secret = newSecret();

test("verifies what the real sender signs, and nothing else", { timeout: 90_000 }, async (t) => {
  const shop = await Shop.open(t);
  const { id, token } = orThrow(await shop.sale().buy({ ...shoes(), buyer: "zoë" }));
  orThrow(await shop.sale().confirm(id, { token }));
  const endpoint = new EventEmitter();
  const to = await serve(t, (request, response) => {
    void buffer(request).then((body) => {
      if (body.includes(shop.id)) endpoint.emit("delivery", request.headers, body);
      response.end();
    });
  });
  const flags = ["--redis", setting("TEST_REDIS_URL"), "--to", to, "--secret", secret, "--types", "purchase-confirmed"];
  const sender = spawn("java", ["-jar", "../target/stockade.jar", "webhooks", "--from-start", ...flags], {
    stdio: ["ignore", "ignore", "inherit"],
  });
  t.after(() => sender.kill("SIGKILL"));
  const [headers, body] = (await once(endpoint, "delivery")) as [IncomingHttpHeaders, Buffer];

  const verifier = new WebhookVerifier(newSecret(), secret);
  const webhook = verifier.verify(headers, body);
  assert.equal(webhook.id, headers["webhook-id"]);
  assert.equal(webhook.saleId, shop.id);
  assert.ok(webhook.event.type === "purchase-confirmed");
  assert.equal(webhook.event.purchase.buyer, "zoë");
  assert.deepEqual(verifier.verify(new Headers(headers as Record<string, string>), body.toString()), webhook);

  assert.throws(() => verifier.verify(headers, body.toString().replace("zoë", "eve")), InvalidWebhookError);
  assert.throws(() => verifier.verify({ ...headers, "webhook-id": "other" }, body), InvalidWebhookError);
  assert.throws(() => verifier.verify({}, body), InvalidWebhookError);
  assert.throws(() => new WebhookVerifier(newSecret()).verify(headers, body), InvalidWebhookError);
  assert.throws(() => verifier.verify(headers, JSON.parse(body.toString()) as string), /not parsed/);
});

test("reads the envelope, and refuses what is old or is not an event", () => {
  const verify = (body: string, ageSeconds: number) => {
    const seconds = Math.floor(Date.now() / 1000) - ageSeconds;
    const signature = new Webhook(secret).sign("evt", new Date(seconds * 1000), body);
    const headers = { "webhook-id": "evt", "webhook-timestamp": `${seconds}`, "webhook-signature": signature };
    return new WebhookVerifier(secret).verify(headers, body);
  };
  const event = '{"data":{"saleId":"drop"}}';

  assert.equal(verify(event, 200).saleId, "drop");
  assert.equal(verify(event, 0).itemsOmitted, false);
  const large = verify('{"data":{"saleId":"drop","seq":1,"itemsOmitted":true}}', 0);
  assert.deepEqual(large, { id: "evt", saleId: "drop", event: { seq: 1 }, itemsOmitted: true });
  assert.throws(() => verify(event, 400), InvalidWebhookError);
  assert.throws(() => verify("{}", 0), InvalidWebhookError);
  assert.throws(() => verify("<html>", 0), InvalidWebhookError);
});

test("an empty secret is refused", () => {
  for (const empty of ["", "whsec_"]) assert.throws(() => new WebhookVerifier(empty));
});
