// An address can hold a search for a buyer, and a page cannot erase the tab's history. So each entry is marked with
// the sign-in that visited it, and loses its search when it is shown outside that sign-in.
import { currentSignIn, startedSignIn } from "../service/key.js";

export function markAddress() {
  history.replaceState({ signIn: startedSignIn() }, "");
}

/** A link that has just been opened has no mark, and keeps its search. */
export function dropEarlierSearch() {
  if (!history.state || history.state.signIn === currentSignIn()) return;
  history.replaceState(null, "", location.pathname + location.hash.split("?")[0]);
}

/** Changes the address without showing another page. */
export function replaceAddress(address) {
  history.replaceState(history.state, "", address);
}
