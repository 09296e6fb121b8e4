// Keeps the page up to date. PageFiles joins the scripts into one, so their top-level names must differ.
import { announce, keepAwake, offerAlerts } from "./alerts.js";
import { offerCheck } from "./draw.js";
import { part, showDetails, showScene, words, write } from "./view.js";

const PATIENCE_MILLIS = 8000;
const TURN_POLL_SECONDS = 5;
const MOST_POLL_SECONDS = 30;
const MOST_BACKOFF_SECONDS = 15;

const folder = location.origin + location.pathname.replace(/\/?$/, "/");
const drawn = document.querySelector("main").dataset;
// What the buyer was shown before the draw. The tab's history keeps it through a reload.
const seen = history.state ?? {};

let status = JSON.parse(drawn.status);
let heardAt = [performance.now(), Date.now()];
let failures = drawn.scene === "busy" ? 1 : 0;
let pollsSinceMissed = 0;
let leaving = false;
let leaveFailed = false;
let nextPoll;
let asking;

function millisLeft() {
  const opensAt = status?.place && status.saleState === "scheduled" ? status.opensAt : null;
  const end = status?.status === "held" ? status.expiresAt : opensAt;
  // A phone's clock may be wrong, and its stopwatch may stop while it sleeps.
  const passed = Math.max(performance.now() - heardAt[0], Date.now() - heardAt[1]);
  return end && Date.parse(end) - Date.parse(status.now) - passed;
}

function tick() {
  if (!status && failures) return;
  showScene(status, millisLeft(), Date.parse(status?.opensAt) - Date.parse(seen.opensAt));
  write(part("notice"), [leaveFailed && words.leaveFailed, failures && words.outOfTouch].filter(Boolean).join(" "));
}

function remember() {
  const before = JSON.stringify(seen);
  if (status?.draw?.seed === null) {
    // A cart that grows after its draw enters the next one, which has a commitment of its own.
    if (seen.drawn) seen.drawn = seen.opensAt = seen.commitment = null;
    seen.opensAt ??= status.opensAt;
    seen.commitment ??= status.draw.commitment;
  } else if (status?.draw) {
    seen.drawn = true;
  }
  if (JSON.stringify(seen) !== before) history.replaceState(seen, "");
  offerCheck(status, seen.commitment);
}

/** Shows an answer; null is one that does not know the link. */
function show(heard) {
  const [before, focused] = [status, document.activeElement];
  [status, heardAt, failures] = [heard, [performance.now(), Date.now()], 0];
  leaveFailed &&= Boolean(status?.place);
  showDetails(status, before);
  remember();
  tick();
  if (focused?.closest("[hidden]")) part("heading").focus();
  if (before?.place && !status?.place && status?.cause !== "left") announce();
  keepAwake().catch(() => {});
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
    if (response.ok && body.items) show(body);
    else if (body.code === "ticket-not-found") show(null);
    else throw new Error(body.code);
    schedule();
    return true;
  } catch {
    if (mine === asking && method === "GET") {
      failures++;
      tick();
      schedule();
    }
    return false;
  } finally {
    clearTimeout(giveUp);
  }
}

function poll() {
  if (!leaving) ask("status", "GET");
}

async function leave() {
  if (leaving) return;
  [leaving, leaveFailed] = [true, false];
  leaveFailed = !(await ask("leave", "POST"));
  leaving = false;
  // It may have worked, or the turn may have come first: the next answer says.
  if (leaveFailed) poll();
}

function usualSeconds() {
  if (status?.status === "held") return Math.min(TURN_POLL_SECONDS, Math.max(1, millisLeft() / 1000));
  // A late payment can still confirm it, which gets less likely as time passes.
  if (status?.status === "expired") return Math.min(2 + pollsSinceMissed++, MOST_POLL_SECONDS);
  return status?.place?.pollSeconds ?? 0;
}

function schedule() {
  const seconds = Math.max(usualSeconds(), failures && Math.min(2 ** failures, MOST_BACKOFF_SECONDS));
  // The jitter spreads a crowd that arrived together. It only shortens, since a turn may be waiting.
  if (seconds) nextPoll = setTimeout(poll, seconds * (1000 - 300 * Math.random()));
}

part("leave").addEventListener("submit", (event) => {
  event.preventDefault();
  leave();
});
part("stay").addEventListener("click", (event) => {
  event.preventDefault();
  leaveFailed = false;
  part("leave").open = false;
  part("leave").querySelector("summary").focus();
});
document.addEventListener("visibilitychange", () => document.hidden || poll());
addEventListener("pageshow", (event) => event.persisted && poll());
addEventListener("online", poll);

offerAlerts();
remember();
tick();
setInterval(tick, 250);
schedule();
