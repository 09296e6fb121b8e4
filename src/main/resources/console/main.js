// Shows the page that the address names. Each page gets a signal that ends its work when it is left.
import { createPage } from "./create/page.js";
import { forgetKey, showSignOut } from "./lib/key.js";
import { listPage } from "./list/page.js";
import { purchasesTab } from "./purchases/tab.js";
import { liveTab } from "./sale/live-tab.js";
import { salePage } from "./sale/page.js";

const main = document.querySelector("main");
let visit = new AbortController();

function pageAt(address, signal) {
  const [path, query] = address.split("?");
  const [, id, purchases] = path.match(/^#\/sales\/([A-Za-z0-9][\w.-]*)(\/purchases)?$/) ?? [];
  if (purchases) return salePage(id, purchasesTab(id, new URLSearchParams(query), signal), signal);
  if (id) return salePage(id, liveTab(id, signal), signal);
  return path === "#/new" ? createPage(signal) : listPage(signal);
}

function show() {
  visit.abort();
  visit = new AbortController();
  for (const dialog of document.querySelectorAll("dialog.of-page")) dialog.close();
  main.replaceChildren(pageAt(location.hash, visit.signal));
  const heading = main.querySelector("h1");
  document.title = `${heading.textContent} · Stockade`;
  heading.tabIndex = -1;
  heading.focus();
}

document.getElementById("sign-out").addEventListener("click", () => {
  forgetKey();
  show();
});
window.addEventListener("hashchange", show);
showSignOut();
show();
