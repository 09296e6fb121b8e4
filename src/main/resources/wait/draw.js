// Checks the draw in the browser, so that neither the name nor the verdict passes through the service.
import { part, words, write } from "./view.js";

async function digest(algorithm, text) {
  const bytes = new Uint8Array(await crypto.subtle.digest(algorithm, new TextEncoder().encode(text)));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function lotOf(name, { seed, weight }) {
  const salts = Array.from({ length: weight }, (_, index) => (index ? `${seed}#${index + 1}` : seed));
  const lots = await Promise.all(salts.map((salt) => digest("SHA-1", `${salt}:${name}`)));
  return lots.sort()[0].slice(0, 12);
}

async function verdictOn(typed, { draw, lot }, promised) {
  if ((await digest("SHA-256", draw.seed)) !== promised) return words.checkOtherSeed;
  // A phone's keyboard adds a space after a word.
  const lots = await Promise.all([typed.trim(), typed].map((name) => lotOf(name, draw)));
  return lots.includes(lot) ? `${words.checkPassed} ${lot}` : `${words.checkOtherLot} ${lots[0]}`;
}

/** `promised` is the commitment that the buyer was shown before the draw, if they were. */
export function offerCheck(status, promised) {
  // Only a secure context has the hashes.
  part("check").hidden = !(status?.lot && status.draw?.seed && crypto.subtle);
  if (part("check").hidden) write(part("verdict"), "");
  part("check").onsubmit = async (event) => {
    event.preventDefault();
    write(part("verdict"), await verdictOn(part("name").value, status, promised ?? status.draw.commitment));
  };
}
