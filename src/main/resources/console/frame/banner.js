import { setText } from "../lib/dom.js";

/** Shows why the page cannot be kept up to date, at the top of the window however far it is scrolled. Null clears it. */
export function showTrouble(message) {
  const banner = document.getElementById("trouble");
  banner.hidden = message === null;
  setText(banner, message ?? "");
  document.querySelector("main").classList.toggle("stale", message !== null);
}
