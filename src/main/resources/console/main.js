// Shows the page that the address names. Each page gets a signal that ends its work when it is left.
import { createPage } from "./create/page.js";
import { dropEarlierSearch, markAddress } from "./frame/address.js";
import { showNews, showOutcomes } from "./frame/outcomes.js";
import { watchRole } from "./frame/role-watch.js";
import { signIn } from "./frame/sign-in.js";
import { fillTopBar } from "./frame/top.js";
import { listPage } from "./list/page.js";
import { searchPage } from "./purchases/search-page.js";
import { purchasesTab } from "./purchases/tab.js";
import { liveTab } from "./sale/live-tab.js";
import { salePage } from "./sale/page.js";
import { reportTab } from "./sale/report-tab.js";
import { restoreIntents } from "./service/intent.js";
import { actAs, may, salesSeenBy } from "./service/role.js";

const main = document.querySelector("main");
let visit = new AbortController();

function pageAt(address, signal) {
  const [, path, search] = address.match(/^([^?]*)(.*)/s);
  const query = new URLSearchParams(search);
  const [, id, tab] = path.match(/^#\/sales\/([A-Za-z0-9][\w.-]*)(?:\/(purchases|report))?$/) ?? [];
  if (tab === "report") return salePage(id, reportTab(id), signal);
  if (tab === "purchases") return salePage(id, purchasesTab(id, query, signal), signal);
  if (id) return salePage(id, liveTab(id, signal), signal);
  if (path === "#/search" && query.get("q")) return searchPage(query.get("q"), signal);
  return path === "#/new" && may("manage") ? createPage(signal) : listPage(query, signal);
}

function show() {
  visit.abort();
  visit = new AbortController();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  markAddress();
  main.replaceChildren(pageAt(location.hash, visit.signal));
  const heading = main.querySelector("h1");
  document.title = `${heading.textContent} · Stockade`;
  heading.tabIndex = -1;
  heading.focus();
}

// The browser may bring back a page that it has kept, with the figures of somebody who has since signed out.
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

function showFor(me) {
  actAs(me);
  fillTopBar(me, show);
  show();
}

window.addEventListener("hashchange", dropEarlierSearch);
dropEarlierSearch();

signIn(main).then((me) => {
  showOutcomes();
  restoreIntents(me.name);
  window.addEventListener("hashchange", show);
  showFor(me);
  watchRole(me, (changed, before) => {
    showFor(changed);
    if (changed.role !== before.role) showNews("Your key's role has changed", `It is now ${changed.role}.`);
    else showNews("Your key's prefixes have changed", `It now sees ${salesSeenBy(changed)}.`);
  });
});
