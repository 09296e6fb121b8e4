import { button, h, setText } from "./dom.js";

/** Previous and Next around a position. `turn` gets -1 or 1. Hidden while there is only one page. */
export function pager(turn) {
  // A button that is `disabled` would drop the keyboard's focus on the last page.
  const step = (label, by) =>
    button(label, (event) => event.currentTarget.ariaDisabled === "true" || turn(by), { class: "small" });
  const previous = step("Previous", -1);
  const next = step("Next", 1);
  const position = h("span", { class: "muted" });
  const element = h("footer", { class: "pager", hidden: true }, position, previous, next);
  return {
    element,
    update(text, hasPrevious, hasNext) {
      element.hidden = !hasPrevious && !hasNext;
      setText(position, text);
      previous.ariaDisabled = String(!hasPrevious);
      next.ariaDisabled = String(!hasNext);
    },
  };
}
