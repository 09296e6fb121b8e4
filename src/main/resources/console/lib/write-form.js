// A form that sends an intent, and shows what becomes of it for as long as the form is there.
import { attempt, forget, onIntent, send, showInForm, unsettledIntent } from "../service/intent.js";
import { button, h, setText } from "./dom.js";
import { FieldError, notice } from "./form.js";
import { ask } from "./modal.js";

export function intentInWords({ state, message }) {
  if (state === "sending") return "Sending…";
  if (state === "unknown")
    return `${message} This may have been done. Send it again to find out: it never happens twice.`;
  return state === "refused" ? `Not done. ${message}` : message;
}

/**
 * `wish()` reads the fields in `content`, and gives what `send` takes but for the `kind` and `target`, and perhaps a
 * `question` to `ask` first. It may throw, or give null when there is nothing to do. `finish(intent)` is called when
 * the form has no more use, which with `endsIfOutdated` includes a conflict. Enter in a field sends only what is
 * `reversible`. `signal` says that the form has gone.
 */
export function writeForm({ kind, target, content, action, back, wish, finish, signal, ...traits }) {
  const { danger = false, reversible = false, endsIfOutdated = false } = traits;
  let intent = null;
  const fields = h("fieldset", { class: "stack" }, content);
  const pending = h("strong");
  const progress = h("progress", { "aria-label": "Sending", hidden: true });
  const failure = notice();
  const giveUp = button("Forget it", () => forget(intent), { hidden: true });
  const go = h("button", { type: reversible ? "submit" : "button", class: danger ? "danger" : "primary" }, action);
  const form = h(
    "form",
    { class: "stack" },
    fields,
    pending,
    progress,
    failure.element,
    h("footer", {}, back, giveUp, go),
  );

  function letGo() {
    const released = intent;
    intent = null;
    if (released) showInForm(released, false);
    return released;
  }

  function show() {
    const { state } = intent;
    const unsettled = state === "sending" || state === "unknown";
    const doubtful = state === "unknown" || (state === "sending" && intent.repeated);
    // What is sent again must be what was sent before, so the fields make way for it.
    fields.hidden = fields.disabled = doubtful;
    fields.inert = state === "sending";
    setText(pending, doubtful ? intent.title : "");
    setText(go, doubtful ? "Send again" : action);
    giveUp.hidden = state !== "unknown";
    progress.hidden = state !== "sending";
    go.ariaDisabled = String(state === "sending");
    failure.show((state === "unknown" || state === "refused") && intentInWords(intent));
    if (
      state === "done" ||
      state === "surprising" ||
      (state === "refused" && endsIfOutdated && intent.status === 409)
    ) {
      finish(letGo());
    } else if (state === "refused" && intent.status === 403) {
      // The key's role has changed, so this form is about to go. The refusal must outlast it.
      letGo();
    } else if (!unsettled) intent = null;
  }

  function adopt(unsettled) {
    intent = unsettled;
    showInForm(intent, true);
  }

  async function submit() {
    if (intent) return attempt(intent);
    for (const control of fields.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
    if (!form.reportValidity()) return;
    try {
      const wished = wish();
      if (!wished) return finish(null);
      const { question, ...rest } = wished;
      if (!question || (await ask(question))) adopt(send({ kind, target, ...rest }));
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      failure.show(error.message);
      error.point();
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (reversible) submit();
  });
  if (!reversible) go.addEventListener("click", submit);
  onIntent((changed) => changed === intent && show(), signal);
  signal.addEventListener("abort", letGo);
  const earlier = unsettledIntent({ kind, target });
  if (earlier) adopt(earlier);
  return form;
}
