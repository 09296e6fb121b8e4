// The key lives in this tab's session storage: it survives a reload, but not the tab.
const STORAGE_NAME = "stockade-key";
const SIGN_IN_NAME = "stockade-sign-in";

export function currentKey() {
  return sessionStorage.getItem(STORAGE_NAME);
}

export function endSignIn() {
  sessionStorage.removeItem(STORAGE_NAME);
  sessionStorage.removeItem(SIGN_IN_NAME);
}

export function keepKey(key) {
  sessionStorage.setItem(STORAGE_NAME, key);
}

/** Tells this sign-in from the tab's earlier ones. Null while nobody is signed in. */
export function currentSignIn() {
  return sessionStorage.getItem(SIGN_IN_NAME);
}

export function startedSignIn() {
  if (currentSignIn() === null) sessionStorage.setItem(SIGN_IN_NAME, String(Date.now()));
  return currentSignIn();
}

/** For a key that has stopped working. Unanswered changes stay, for when the same person signs in again. */
export function askForKeyAgain() {
  endSignIn();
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
