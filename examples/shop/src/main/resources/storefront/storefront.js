// The static storefront. It asks the shop's backend for one thing, a pass, and Stockade for everything else.
const signInForm = document.getElementById("sign-in");
const joinForm = document.getElementById("join");
const joinUrl = joinForm.action;
// The checkout sends a buyer who is not signed in here, with the purchase to come back to.
const purchase = new URLSearchParams(location.search).get("purchase");

const TRY_AGAIN = "That did not get through. It is safe to try again.";
const REFUSALS = {
  "invalid-pass": "Your sign-in has run out. Please sign in again.",
  "sale-not-found": "Nothing is on sale at the moment.",
  "sale-closed": "The sale has closed.",
  "queue-closed": "The queue takes no more entries.",
  "limit-exceeded": "You have had as many as one buyer may.",
  "too-many-purchases": "You have joined too many times.",
  "buyer-blocked": "You cannot take part in this sale.",
  "unknown-sku": "That item is no longer on sale. Please reload the page.",
};

const say = (id, text) => (document.getElementById(id).textContent = text);
const timeOf = (instant) => new Date(instant).toLocaleString();
const account = () => JSON.parse(sessionStorage.getItem("account"));

function showAccount() {
  joinForm.hidden = !account() || purchase !== null;
  signInForm.hidden = !joinForm.hidden;
  say("buyer", account()?.buyer ?? "");
}

function signOut() {
  sessionStorage.removeItem("account");
  showAccount();
}

async function signIn() {
  const response = await fetch("/sign-in", { method: "POST", body: new URLSearchParams(new FormData(signInForm)) });
  const answer = await response.json();
  if (!response.ok) return say("problem", answer.error);
  sessionStorage.setItem("account", JSON.stringify(answer));
  if (purchase !== null) return location.replace(`/checkout?${new URLSearchParams({ purchase })}`);
  showAccount();
  joinForm.sku.focus();
}

/** Joining twice is harmless: it leads to the place that the buyer already has. */
async function join() {
  // With no Content-Type header of our own, the browser needs no preflight.
  const body = JSON.stringify({ pass: account().pass, items: [{ sku: joinForm.sku.value }] });
  const response = await fetch(joinUrl, { method: "POST", body });
  const answer = await response.json();
  if (response.ok) return location.assign(new URL(answer.waitUrl, joinUrl));
  if (answer.code === "invalid-pass") signOut();
  say("problem", REFUSALS[answer.code] ?? TRY_AGAIN);
}

async function showSale() {
  const response = await fetch(joinUrl);
  const sale = await response.json();
  if (response.status === 404) return say("state", REFUSALS[sale.code]);
  if (!response.ok) throw new Error(sale.code);
  const states = {
    scheduled: `opens with a draw at ${timeOf(sale.opensAt)}.`,
    open: "is open.",
    paused: "is paused.",
    closed: "has closed.",
  };
  // Entries may close well before the draw.
  const deadline = sale.joinClosesAt ? ` Deadline for joining: ${timeOf(sale.joinClosesAt)}.` : "";
  say("state", `${sale.title ?? "The sale"} ${states[sale.saleState]}${deadline}`);
  const options = sale.items.map(
    ({ sku, name, soldOut }) => new Option(`${name ?? sku}${soldOut ? " (sold out for now)" : ""}`, sku),
  );
  joinForm.sku.replaceChildren(...options);
}

function showSaleWhenItAnswers() {
  showSale().catch(() => {
    say("state", "The sale cannot be reached. We keep trying.");
    setTimeout(showSaleWhenItAnswers, 2000 + 3000 * Math.random());
  });
}

function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    say("problem", "");
    action().catch(() => say("problem", TRY_AGAIN));
  });
}

onSubmit(signInForm, signIn);
onSubmit(joinForm, join);
showAccount();
if (purchase === null) showSaleWhenItAnswers();
else say("state", "Sign in to go on to the checkout.");
