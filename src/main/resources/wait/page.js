// Keeps the page up to date. The service has drawn it already, so it reads without this script.
const PATIENCE_MILLIS = 8000;
const TURN_POLL_SECONDS = 5;
const MOST_BACKOFF_SECONDS = 15;

const main = document.querySelector("main");
const folder = location.origin + location.pathname.replace(/\/?$/, "/");
const part = (id) => document.getElementById(id);
const words = JSON.parse(main.dataset.words);
const numbers = new Intl.NumberFormat(document.documentElement.lang);

let status = JSON.parse(main.dataset.status);
// A phone's own clock may be anything, so only its stopwatch is used.
let heardAt = performance.now();
let failures = 0;
let nextPoll;
let asking;

/** Scene.java makes the same choice. */
function sceneOf({ status, saleState, place }) {
  if (status !== "waiting") {
    return { held: "turn", confirmed: "bought", expired: "missed", cancelled: "left", refunded: "refunded" }[status];
  }
  if (saleState === "closed" || saleState === "paused") return saleState;
  if (place.ahead === null) return "draw";
  if (saleState === "scheduled") return "postponed";
  return place.soldOut ? "soldOut" : "queued";
}

/** A screen reader speaks whatever is written, even if it was there before. */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function showIf(id, value, selector) {
  part(id).hidden = value == null;
  write(part(id).querySelector(selector), typeof value === "number" ? numbers.format(value) : (value ?? ""));
}

function millisLeft() {
  const opensAt = status?.place && status.saleState === "scheduled" ? status.opensAt : null;
  const end = status?.status === "held" ? status.expiresAt : opensAt;
  return end && Date.parse(end) - Date.parse(status.now) - (performance.now() - heardAt);
}

function clockText(millis) {
  const seconds = Math.max(0, Math.floor(millis / 1000));
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
  const two = (count) => String(count).padStart(2, "0");
  const clock = `${seconds < 3600 ? minutes : `${hours}:${two(minutes)}`}:${two(seconds % 60)}`;
  return days ? `${days} ${words.days} ${clock}` : clock;
}

function tick() {
  const left = millisLeft();
  showIf("countdown", left === null ? null : clockText(left), "#clock");
}

function itemLine({ sku, quantity }) {
  const [line, name, count] = ["li", "bdi", "span"].map((tag) => document.createElement(tag));
  name.textContent = sku;
  count.textContent = `× ${quantity}`;
  line.append(name, count);
  return line;
}

/** Shows an answer; null is one that does not know the link. */
function show(heard) {
  const focused = document.activeElement;
  const cartChanged = JSON.stringify(heard?.items) !== JSON.stringify(status?.items);
  [status, heardAt, failures] = [heard, performance.now(), 0];
  const scene = status ? sceneOf(status) : "unknown";
  const title = status?.title ?? words.untitled;
  if (scene !== main.dataset.scene || part("notice").textContent === words.outOfTouch) write(part("notice"), "");
  main.dataset.scene = scene;
  document.title = `${words[`${scene}Heading`]} · ${title}`;
  write(part("title"), title);
  write(part("heading"), words[`${scene}Heading`]);
  write(part("text"), words[`${scene}Text`]);
  write(part("clock-label"), scene === "turn" ? words.timeLeft : words.opensIn);
  tick();
  const place = scene === "closed" ? null : status?.place;
  showIf("ahead", place?.ahead, "dd");
  showIf("unsold", place?.left, "dd");
  showIf("lot", status?.lot, "code");
  part("checkout").hidden = !status?.checkoutUrl;
  if (status?.checkoutUrl) part("checkout").href = status.checkoutUrl;
  write(part("checkout"), scene === "turn" ? words.checkout : words.onward);
  part("cart").hidden = !status;
  if (cartChanged) part("items").replaceChildren(...(status?.items ?? []).map(itemLine));
  part("waiting").hidden = !status?.place;
  if (focused?.closest("[hidden]")) part("heading").focus();
}

/** Makes one request in place of any under way, so that an old answer never follows a newer one. */
async function ask(route, method) {
  clearTimeout(nextPoll);
  asking?.abort();
  const mine = (asking = new AbortController());
  const giveUp = setTimeout(() => mine.abort(), PATIENCE_MILLIS);
  try {
    const response = await fetch(folder + route, { method, cache: "no-store", signal: mine.signal });
    const body = await response.json();
    if (response.ok && sceneOf(body)) show(body);
    else if (body.code === "ticket-not-found") show(null);
    else throw new Error(body.code);
    schedule();
  } catch {
    if (mine !== asking) return;
    if (method === "POST") {
      // It may have worked, or the turn may have come first: the next answer says.
      write(part("notice"), words.leaveFailed);
      poll();
    } else {
      failures++;
      if (status) write(part("notice"), words.outOfTouch);
      schedule();
    }
  } finally {
    clearTimeout(giveUp);
  }
}

function poll() {
  ask("status", "GET");
}

function schedule() {
  const untilExpiry = status?.status === "held" ? Math.max(1, millisLeft() / 1000) : null;
  const usual = status?.place?.pollSeconds ?? (untilExpiry && Math.min(TURN_POLL_SECONDS, untilExpiry));
  const backoff = failures && Math.min(2 ** failures, MOST_BACKOFF_SECONDS);
  const seconds = Math.max(usual ?? 0, backoff);
  // The jitter spreads a crowd that arrived together.
  if (seconds) nextPoll = setTimeout(poll, seconds * (800 + 400 * Math.random()));
}

document.querySelector("form").addEventListener("submit", (event) => {
  event.preventDefault();
  ask("leave", "POST");
});
part("stay").addEventListener("click", (event) => {
  event.preventDefault();
  part("leave").open = false;
  part("leave").querySelector("summary").focus();
});
document.addEventListener("visibilitychange", () => document.hidden || poll());
addEventListener("pageshow", (event) => event.persisted && poll());
addEventListener("online", poll);

if (main.dataset.scene === "busy") failures = 1;
setInterval(tick, 250);
schedule();
