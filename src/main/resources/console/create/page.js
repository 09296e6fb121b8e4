// Creates a sale from typed items or from a spreadsheet.
import { button, card, h } from "../lib/dom.js";
import { FieldError, choice } from "../lib/form.js";
import { textInput, tickInput } from "../lib/inputs.js";
import { writeForm } from "../lib/write-form.js";
import { listAddress } from "../list/page.js";
import { ruleFields } from "../rules/fields.js";
import { questionAbout } from "../rules/questions.js";
import { QUEUE_RULES, SALE_RULES } from "../rules/rules.js";
import { onIntent } from "../service/intent.js";
import { myPrefixes } from "../service/role.js";
import { watchService } from "../service/watch.js";
import { fileItems } from "./file-items.js";
import { typedItems } from "./typed-items.js";

/** A disabled fieldset's required fields do not stop the form. */
function offer(fieldset, offered) {
  fieldset.hidden = fieldset.disabled = !offered;
}

function itemsCard() {
  const sources = { typed: typedItems(), file: fileItems() };
  const source = choice("Source of the items", { typed: "Type them", file: "From a CSV file" }, "typed");
  const showSource = () =>
    Object.entries(sources).forEach(([name, { element }]) => offer(element, name === source.value()));
  source.element.classList.add("segments");
  source.element.addEventListener("change", showSource);
  showSource();
  return {
    element: card("Items", source.element, sources.typed.element, sources.file.element),
    request: (...definition) => sources[source.value()].request(...definition),
  };
}

function queueCard() {
  const hint = "Those who come before the opening are drawn by lot, so being fast gains nothing.";
  const wanted = tickInput("Give out turns from a queue", { hint });
  const fields = ruleFields(QUEUE_RULES);
  const settings = h("fieldset", {}, fields.element);
  wanted.input.addEventListener("change", () => offer(settings, wanted.value()));
  offer(settings, false);
  return {
    element: card("Queue", null, h("div", { class: "inside stack" }, wanted.element, settings)),
    value: () => (wanted.value() ? fields.edited() : undefined),
  };
}

/** A key with prefixes can create only sales that it would see. */
function idField() {
  const beginnings = () => myPrefixes().join(" or ");
  const { element, input, value } = textInput("Sale id", {
    required: true,
    maxlength: 64,
    pattern: "[A-Za-z0-9][A-Za-z0-9._\\-]*",
    placeholder: "spring-drop",
    hint: "Letters, digits, dots, dashes and underscores. Your shop uses it in every request.",
  });
  const limit = h("p", { class: "muted" });
  return {
    element: h("div", { class: "stack" }, element, limit),
    showPrefixes() {
      limit.hidden = beginnings() === "";
      limit.textContent = `With this key, the id must begin with ${beginnings()}`;
      if (input.value === "" && myPrefixes().length === 1) input.value = myPrefixes()[0];
    },
    value() {
      if (beginnings() !== "" && !myPrefixes().some((prefix) => value()?.startsWith(prefix)))
        throw FieldError.about(input, `it must begin with ${beginnings()}`);
      return value();
    },
  };
}

function newDraft() {
  const id = idField();
  id.showPrefixes();
  const items = itemsCard();
  const rules = ruleFields(SALE_RULES);
  const queue = queueCard();
  return {
    showPrefixes: id.showPrefixes,
    content: [
      h("div", { class: "card inside" }, id.element),
      items.element,
      card("Rules", null, h("div", { class: "inside" }, rules.element)),
      queue.element,
    ],
    wish: () => ({
      title: `Create ${id.value()}`,
      sale: id.value(),
      method: "PUT",
      ...items.request(id.value(), rules.edited(), queue.value()),
      question: questionAbout({ ...rules.edited(), queue: queue.value() }),
    }),
  };
}

/** The fields outlive the page, with all that was typed and chosen in them, until their sale exists. */
let draft = null;
onIntent(({ kind, state }) => {
  if (kind === "createSale" && (state === "done" || state === "surprising")) draft = null;
});

export function createPage(signal) {
  draft ??= newDraft();
  draft.showPrefixes();
  const fields = h("div", { class: "stack" }, draft.content);
  function clear() {
    draft = newDraft();
    fields.replaceChildren(...draft.content);
  }
  const form = writeForm({
    kind: "createSale",
    target: "draft",
    content: fields,
    action: "Create sale",
    back: h("a", { class: "button", href: listAddress() }, "Back"),
    wish: () => draft.wish(),
    finish: ({ sale }) => (location.hash = `#/sales/${sale}`),
    signal,
  });
  watchService(signal);
  const heading = h(
    "header",
    { class: "heading" },
    h("h1", {}, "New sale"),
    button("Clear the form", clear, { class: "small" }),
  );
  return h("div", { class: "stack narrow" }, heading, form);
}
