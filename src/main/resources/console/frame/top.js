// The bar above every page: the search of all sales, and who is signed in.
import { button, h, userText } from "../lib/dom.js";
import { badge } from "../lib/figures.js";
import { withQuery } from "../service/api.js";
import { currentKey, signOut } from "../service/key.js";
import { isNamed, salesSeenBy } from "../service/role.js";

function searchBox(showAgain) {
  const input = h("input", {
    type: "search",
    required: true,
    pattern: ".*\\S.*",
    maxlength: 255,
    autocomplete: "off",
    "aria-label": "Search all sales",
    placeholder: "Find a buyer, reference, payment or id",
  });
  function onsubmit(event) {
    event.preventDefault();
    const before = location.hash;
    location.hash = withQuery("#/search", { q: input.value.trim() });
    if (location.hash === before) showAgain();
  }
  return h("form", { role: "search", "aria-label": "All sales", onsubmit }, input);
}

function prefixes(me) {
  const shown = me.prefixes.map((prefix) => `${prefix}…`).join(" ");
  return shown !== "" && h("bdi", { class: "muted", title: `This key sees ${salesSeenBy(me)}` }, shown);
}

function identity(me) {
  return h(
    "div",
    { class: "me" },
    h("span", { class: "who" }, isNamed(me) && userText(me.name), badge(me.role).element, prefixes(me)),
    button("Sign out", signOut, { class: "small" }),
  );
}

export function fillTopBar(me, showAgain) {
  const bar = document.querySelector(".top nav");
  for (const earlier of bar.querySelectorAll("form, .me")) earlier.remove();
  bar.append(searchBox(showAgain));
  // A service without keys has nobody to sign out.
  if (currentKey() !== null) bar.append(identity(me));
}
