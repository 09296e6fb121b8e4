// The service reads the file, for the preview too: what is shown is what will be created.
import { button, h, setText } from "../lib/dom.js";
import { FieldError, notice } from "../lib/form.js";
import { timeOfDay } from "../lib/format.js";
import { NoAnswer, request, salePath, withQuery } from "../service/api.js";
import { fileChoices } from "./file-choices.js";
import { previewOf } from "./file-preview.js";

const UPLOAD_MILLIS = 60_000;
const TYPING_MILLIS = 300;
const HINT = "An export from your shop, or the columns sku and stock.";

export function fileItems() {
  /** The bytes as they were when it was chosen, even if the file is saved again before the sale is created. */
  let file = null;
  /** The choices with which it gave the preview on screen, or null. */
  let previewed = null;
  let reading = new AbortController();
  let typing;
  const chosen = h("span", { class: "muted" }, HINT);
  const failure = notice();
  const retry = button("Try again", showPreview, { hidden: true });
  const preview = h("div", { "aria-live": "polite" });
  const choicesArea = h("div");
  let choices;

  function clearPreview() {
    previewed = null;
    clearTimeout(typing);
    reading.abort();
    reading = new AbortController();
    failure.show(null);
    retry.hidden = true;
    preview.replaceChildren(h("progress", { "aria-label": "Reading the file" }));
  }

  function showFailure(name, message) {
    preview.replaceChildren();
    failure.show(`${name}: ${message}`);
  }

  async function showPreview() {
    clearPreview();
    const { signal } = reading;
    const parameters = choices.parameters();
    // The sale may have no id yet, and the preview is of the file alone.
    const path = withQuery(salePath("preview"), { ...parameters, dryRun: true });
    const upload = { body: file.bytes, headers: { "Content-Type": "text/csv" }, timeoutMillis: UPLOAD_MILLIS, signal };
    try {
      const { body: sale } = await request("PUT", path, upload);
      signal.throwIfAborted();
      choices.offer(sale);
      preview.replaceChildren(previewOf(sale));
      previewed = parameters;
    } catch (error) {
      if (signal.aborted) return;
      choices.offer(error.facts ?? {});
      // A chosen column or location may be gone, as when another encoding spells it differently.
      if (JSON.stringify(choices.parameters()) !== JSON.stringify(parameters)) return showPreview();
      retry.hidden = !(error instanceof NoAnswer || error.status >= 500);
      showFailure(file.name, error.message);
    }
  }

  function startChoices() {
    choices = fileChoices(() => {
      clearPreview();
      typing = setTimeout(showPreview, TYPING_MILLIS);
    });
    choicesArea.replaceChildren(choices.element);
  }

  async function onchange({ target: input }) {
    const [picked] = input.files;
    if (!picked) return;
    clearPreview();
    const { signal } = reading;
    const bytes = await picked.arrayBuffer().catch(() => null);
    if (signal.aborted) return;
    // Otherwise choosing the corrected file, which has the same name, would not count as a change.
    input.value = "";
    if (!bytes) return showFailure(picked.name, "The browser could not read it.");
    if (picked.name !== file?.name) startChoices();
    file = { name: picked.name, bytes };
    setText(chosen, `${picked.name}, as it was at ${timeOfDay(Date.now())}. Choose it again after changing it.`);
    showPreview();
  }

  const input = h("input", { type: "file", accept: ".csv,.tsv,.txt,text/csv", "aria-label": "Stock file", onchange });
  const chooser = h("label", { class: "file" }, input, h("span", { class: "button" }, "Choose a stock file"), chosen);
  return {
    element: h("fieldset", { class: "inside stack" }, chooser, failure.element, retry, choicesArea, preview),
    request(id, rules, queue) {
      if (previewed === null) throw new FieldError("Choose a stock file, and check its preview first.", input);
      const path = withQuery(salePath(id), { ...rules, ...(queue && { queue: true, ...queue }), ...previewed });
      return { path, file: file.bytes, timeoutMillis: UPLOAD_MILLIS };
    },
  };
}
