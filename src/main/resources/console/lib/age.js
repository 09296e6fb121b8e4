import { h, setText } from "./dom.js";
import { duration } from "./format.js";

const FRESH_SECONDS = 4;

/** Says how long ago something was read, and keeps counting. Empty until `since` has been called. */
export function age(verb, signal) {
  const element = h("span", { class: "age" });
  let readAt = null;

  function show() {
    if (readAt === null) return;
    const seconds = Math.floor((Date.now() - readAt) / 1000);
    element.classList.toggle("old", seconds >= FRESH_SECONDS);
    setText(element, `${verb} ${seconds < FRESH_SECONDS ? "just now" : `${duration(seconds)} ago`}`);
  }

  const ticking = setInterval(show, 1000);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return {
    element,
    since(time) {
      readAt = time;
      show();
    },
  };
}
