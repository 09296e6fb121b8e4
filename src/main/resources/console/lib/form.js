import { h } from "./dom.js";

let lastId = 0;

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

export function field(label, attributes, hint) {
  return labelled(label, h("input", { autocomplete: "off", spellcheck: "false", ...attributes }), hint);
}

/** `options` maps each value to its label. */
export function select(label, name, options, chosen) {
  const entries = Object.entries(options).map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  return labelled(label, h("select", { name }, entries));
}

/** Radio buttons, of which one must be chosen. `options` maps each value to its label. */
export function choice(legend, name, options, chosen) {
  const radios = Object.entries(options).map(([value, text]) =>
    h("label", {}, h("input", { type: "radio", name, value, required: true, checked: value === chosen }), text),
  );
  return h("fieldset", { class: "choice" }, h("legend", {}, legend), radios);
}

export function optionalNumber(text) {
  return text === "" ? null : Number(text);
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

/** Runs `action` with the form's values, one submission at a time. A failure is shown, and the form stays. */
export function onSubmit(form, failure, action) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    failure.show(null);
    try {
      await action(Object.fromEntries(new FormData(form)));
    } catch (error) {
      failure.show(error.message);
    } finally {
      form.ariaBusy = null;
    }
  });
}
