import { button, h } from "./dom.js";

let lastId = 0;

/** Something in a form that the operator must put right. */
export class FieldError extends Error {
  constructor(message, control) {
    super(message);
    this.control = control;
  }

  static about(control, fault) {
    return new FieldError(`${control.labels[0].textContent}: ${fault}`, control);
  }

  point() {
    this.control.ariaInvalid = "true";
    this.control.focus();
  }
}

export function labelled(label, control, hint) {
  control.id = `field-${++lastId}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return h(
    "div",
    { class: "field" },
    h("label", { for: control.id }, label),
    control,
    hint && h("small", { id: `${control.id}-hint` }, hint),
  );
}

export function textBox(attributes) {
  return h("input", { autocomplete: "off", spellcheck: "false", ...attributes });
}

export function field(label, attributes, hint) {
  return labelled(label, textBox(attributes), hint);
}

/** `options` are pairs of a value and its label. `offer` replaces them, and keeps the choice if it can. */
export function select(label, options, chosen) {
  const control = h("select");
  const offer = (offered, kept = control.value) =>
    control.replaceChildren(...offered.map(([value, text]) => h("option", { value, selected: value === kept }, text)));
  offer(options, chosen);
  return { element: labelled(label, control), value: () => control.value, offer };
}

/** Radio buttons, of which one must be chosen. `options` maps each value to its label. */
export function choice(legend, options, chosen) {
  const name = `choice-${++lastId}`;
  const radios = Object.entries(options).map(([value, text]) =>
    h("label", {}, h("input", { type: "radio", name, value, required: true, checked: value === chosen }), text),
  );
  const element = h("fieldset", { class: "choice" }, h("legend", {}, legend), radios);
  return { element, value: () => element.querySelector(":checked")?.value };
}

/** Any number of lines, above a button that adds one. `createLine(remove, initial)` gives `{element, value()}`. */
export function repeated(createLine, label, attributes) {
  const lines = new Set();
  const list = h("div", { class: "stack" });
  const more = button(label, () => add().element.querySelector("input, select").focus(), attributes);

  function add(initial) {
    const line = createLine(() => {
      lines.delete(line);
      line.element.remove();
      more.focus();
    }, initial);
    lines.add(line);
    list.append(line.element);
    return line;
  }

  const element = h("div", { class: "stack repeated" }, list, h("div", {}, more));
  return { element, add, values: () => [...lines].map((line) => line.value()) };
}

/** A place for a failure's message, hidden while there is none. */
export function notice() {
  const element = h("p", { class: "notice", role: "alert", hidden: true });
  return {
    element,
    show(message) {
      element.hidden = !message;
      if (message && element.textContent !== message) element.textContent = message;
    },
  };
}
