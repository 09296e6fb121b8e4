// Shows a status. The service has drawn the page already, and its tests hold the two to the same result.
const main = document.querySelector("main");
export const part = (id) => document.getElementById(id);
export const words = JSON.parse(part("words").textContent);
const numbers = new Intl.NumberFormat(document.documentElement.lang);

/** Scene.java makes the same choice. `moved` is how far the opening has moved since the buyer first saw it. */
function sceneOf({ status, saleState, place, cause }, moved) {
  if (status === "cancelled") return cause === "queue-ended" ? "ended" : words[`${cause}Text`] ? cause : status;
  if (!place) return { held: "turn", confirmed: "bought", expired: "missed" }[status] ?? status;
  if (saleState === "closed") return saleState;
  if (saleState === "paused") return place.ahead === null ? "drawPaused" : saleState;
  if (place.ahead === null) {
    return saleState === "open" || !moved ? "draw" : moved > 0 ? "drawPostponed" : "drawEarlier";
  }
  if (saleState === "scheduled") return "postponed";
  if (place.soldOut) return place.left > 0 ? "tooFew" : "soldOut";
  return place.ahead === 0 ? "first" : "queued";
}

/** A screen reader speaks whatever is written, even if it was there before. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function showIf(id, value, selector) {
  part(id).hidden = value == null;
  write(part(id).querySelector(selector), typeof value === "number" ? numbers.format(value) : (value ?? ""));
}

function pointIf(id, attribute, url) {
  part(id).hidden = !url;
  if (url && part(id).getAttribute(attribute) !== url) part(id).setAttribute(attribute, url);
}

function clockText(millis) {
  const seconds = Math.max(0, Math.floor(millis / 1000));
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
  const two = (count) => String(count).padStart(2, "0");
  const clock = `${seconds < 3600 ? minutes : `${hours}:${two(minutes)}`}:${two(seconds % 60)}`;
  return days ? `${days} ${words.days} ${clock}` : clock;
}

function itemLine({ sku, name, quantity }) {
  const [line, label, count] = ["li", "bdi", "span"].map((tag) => document.createElement(tag));
  label.textContent = name ?? sku;
  count.textContent = `× ${quantity}`;
  line.append(label, count);
  return line;
}

/** Black or white, whichever has more contrast by WCAG's formula. Html.java does the same. */
function textOn(colour) {
  const [red, green, blue] = colour
    .match(/\w\w/g)
    .map((hex) => parseInt(hex, 16) / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000" : "#fff";
}

/** Shows what can change while no answer comes. `left` is the time on the clock, or null. */
export function showScene(status, left, moved) {
  const overdue = status?.status === "held" && left <= 0;
  const scene = !status ? "unknown" : overdue ? "overdue" : sceneOf(status, moved);
  main.dataset.scene = scene;
  write(part("heading"), words[`${scene}Heading`]);
  write(part("text"), words[`${scene}Text`]);
  write(document.querySelector("title"), `${words[`${scene}Heading`]} · ${part("title").textContent}`);
  write(part("clock-label"), scene === "turn" ? words.timeLeft : words.opensIn);
  write(part("checkout"), scene === "turn" ? words.checkout : words.onward);
  showIf("countdown", left === null || overdue ? null : clockText(left), "#clock");
}

/** Shows the rest of an answer. Null is one that does not know the link, and leaves the brand as it was. */
export function showDetails(status, before) {
  const place = status?.saleState === "closed" ? null : status?.place;
  showIf("ahead", place?.ahead, "dd");
  showIf("unsold", place?.left, "dd");
  pointIf("checkout", "href", status?.checkoutUrl);
  const shopUrl = status ? status.shopUrl : part("shop").getAttribute("href");
  pointIf("shop", "href", shopUrl);
  if (place && !place.soldOut) part("shop").hidden = true;
  write(part("message"), status?.message ?? "");
  part("cart").hidden = !status;
  if (JSON.stringify(status?.items) !== JSON.stringify(before?.items)) {
    part("items").replaceChildren(...(status?.items ?? []).map(itemLine));
  }
  part("waiting").hidden = !status?.place;
  showDraw(status);
  if (status) showBrand(status);
}

function showDraw(status) {
  const draw = status?.draw;
  // Once a wait is over, only the service knows why there is no draw, so what it drew stays.
  if (!status || status.place) part("late").hidden = !status || Boolean(draw);
  part("draw").hidden = !draw;
  showIf("lot", status?.lot, "code");
  showIf("weight", draw?.weight > 1 ? draw.weight : null, "code");
  showIf("commitment", draw?.commitment, "code");
  showIf("seed", draw?.seed, "code");
}

function showBrand({ title, logoUrl, accent }) {
  write(part("title"), title ?? words.untitled);
  pointIf("logo", "src", logoUrl);
  main.style.setProperty("--accent", accent ?? "initial");
  main.style.setProperty("--on-accent", accent ? textOn(accent) : "initial");
}
