// Ways to reach a buyer who is not looking. A browser allows each only after a tap.
import { part, words, write } from "./view.js";

let audio;
let wakeLock;

function chime() {
  audio ??= new AudioContext();
  audio.resume();
  [660, 880, 1100].forEach((frequency, index) => {
    const tone = new OscillatorNode(audio, { frequency });
    tone.connect(new GainNode(audio, { gain: 0.2 })).connect(audio.destination);
    tone.start(audio.currentTime + index / 5);
    tone.stop(audio.currentTime + (index + 1) / 5);
  });
}

async function notify(title, options) {
  try {
    new Notification(title, options).onclick = () => focus();
  } catch {
    // Android shows a notification only through a service worker.
    const address = new URL("../worker.js", location.origin + location.pathname.replace(/\/?$/, "/")).href;
    const policy = window.trustedTypes?.createPolicy("worker", { createScriptURL: () => address });
    await navigator.serviceWorker.register(policy?.createScriptURL("") ?? address);
    await (await navigator.serviceWorker.ready).showNotification(title, { ...options, data: location.href });
  }
}

/** A browser drops the lock whenever the page is hidden, so call this each time that it shows. */
export async function keepAwake() {
  if (part("awake").checked && !part("waiting").hidden) {
    if (!document.hidden && wakeLock?.released !== false) wakeLock = await navigator.wakeLock.request();
  } else {
    await wakeLock?.release();
  }
}

function offer(id, isPossible, change) {
  part(id).parentElement.hidden = !isPossible;
  part(id).addEventListener("change", async () => {
    write(part("alert-refused"), "");
    try {
      await change(part(id).checked);
    } catch {
      part(id).checked = false;
      write(part("alert-refused"), words.alertRefused);
    }
  });
}

export function offerAlerts() {
  part("alerts").hidden = false;
  offer("notify", window.Notification, async (on) => {
    if (on && (await Notification.requestPermission()) !== "granted") throw new Error();
  });
  offer("sound", window.AudioContext, (on) => on && chime());
  offer("awake", navigator.wakeLock, keepAwake);
}

/** Says what the page now says, in the ways that the buyer chose. */
export function announce() {
  if (part("sound").checked) chime();
  if (part("notify").checked) notify(document.title, { body: part("text").textContent }).catch(() => {});
}
