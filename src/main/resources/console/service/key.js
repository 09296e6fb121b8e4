// The key lives in this tab's session storage: it survives a reload, but not the tab.
const STORAGE_NAME = "stockade-key";

export function currentKey() {
  return sessionStorage.getItem(STORAGE_NAME);
}

export function keepKey(key) {
  sessionStorage.setItem(STORAGE_NAME, key);
}

/** For a key that has stopped working. The address and any unanswered changes stay, for after signing in again. */
export function askForKeyAgain() {
  sessionStorage.removeItem(STORAGE_NAME);
  location.reload();
}

/** Loads the console afresh, so that nothing stays on screen, in memory or in the address. */
export function signOut() {
  // The reload may be slow, and a write that it cuts short would store itself again.
  document.body.hidden = true;
  document.title = "Stockade";
  sessionStorage.clear();
  window.addEventListener("pagehide", () => sessionStorage.clear());
  history.replaceState(null, "", location.pathname);
  location.reload();
}
