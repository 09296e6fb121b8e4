// The fields in which a list is pasted or chosen, and how it is to be read.
import { h, setText } from "../lib/dom.js";
import { choice, labelled, select } from "../lib/form.js";
import { textInput } from "../lib/inputs.js";
import { EVERY_CELL, ListError, parseList, WHOLE_LINES } from "./list.js";

const NO_FILE = "Text or CSV, such as an export of purchases.";

/** Unlike `file.text()`, this heeds the byte order mark of a spreadsheet's "Unicode text". */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new ListError("The browser could not read the file."));
    reader.readAsText(file);
  });
}

/** `changed` is called after every edit. `read()` gives `{kind, entries, heading, repeats}`, or throws a ListError. */
export function listFields(changed) {
  let fileText = null;
  const kind = choice("The list has", { buyers: "Buyers", identities: "Identities, such as cards" }, "buyers");
  const prefix = textInput("Prefix to add", {
    placeholder: "None",
    hint: "The one your shop gives them, such as “email:”.",
  });
  const column = select("Take", []);
  const pasted = h("textarea", { rows: 5, spellcheck: "false", autocapitalize: "off", oninput: () => useFile(null) });
  const chosen = h("span", { class: "muted" }, NO_FILE);
  const picker = h("input", { type: "file", accept: ".csv,.tsv,.txt,text/*", "aria-label": "List file", onchange });
  prefix.element.hidden = column.element.hidden = true;

  function useFile(file) {
    fileText = file && textOf(file);
    setText(chosen, file?.name ?? NO_FILE);
    column.offer([]);
  }

  function onchange() {
    if (picker.files.length === 0) return;
    useFile(picker.files[0]);
    // Otherwise choosing the corrected file, which has the same name, would not count as a change.
    picker.value = pasted.value = "";
    changed();
  }

  async function read() {
    const list = parseList((await fileText) ?? pasted.value);
    const ofIdentities = kind.value() === "identities";
    prefix.element.hidden = !ofIdentities;
    column.element.hidden = list.columns.length === 0;
    column.offer([
      ["", "Automatic"],
      ...list.columns.map((first, index) => [String(index), `Column ${index + 1}: ${first}`]),
      [EVERY_CELL, "Every value"],
      [WHOLE_LINES, "Each whole line"],
    ]);
    const options = { kind: kind.value(), column: column.value(), prefix: (ofIdentities && prefix.value()) || "" };
    return { kind: kind.value(), ...list.entries(options) };
  }

  const element = h(
    "div",
    { class: "stack", oninput: changed },
    kind.element,
    labelled("Paste the list", pasted, "One on each line. A buyer must be spelled exactly as your shop sends it."),
    h("label", { class: "file" }, picker, h("span", { class: "button" }, "Or choose a file"), chosen),
    h("div", { class: "fields" }, column.element, prefix.element),
  );
  return { element, input: pasted, read };
}
