// Every element is built here, and strings only ever become text nodes: users' text cannot be markup.

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat(2).filter((child) => child !== false && child != null));
  return element;
}

export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Leaves unchanged text alone, so that a selection survives a refresh. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Users' text, isolated so that a right-to-left name cannot reorder its neighbours. */
export function userText(text) {
  return h("bdi", {}, text);
}

export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

export function card(title, tools, ...content) {
  return h("section", { class: "card" }, h("header", {}, h("h2", {}, title), tools), ...content);
}

/** `columns` maps each heading to its class. On a phone, the cells' labels replace the headings. */
export function table(columns, body) {
  const headings = Object.entries(columns).map(([name, kind]) =>
    h("th", { scope: "col", class: kind }, h("span", {}, name)),
  );
  return h("table", {}, h("thead", {}, h("tr", {}, headings)), body);
}

export function tableRow(columns, contents) {
  const cells = Object.entries(columns).map(([name, kind], index) =>
    h("td", { class: kind, "data-label": name }, contents[index]),
  );
  return h("tr", {}, cells);
}

/**
 * Returns a function that shows a list of values in `parent`. `createRow` gives `{element, update}`.
 * Rows are kept by key and updated in place, so that a refresh never takes the keyboard's focus.
 */
export function keyedRows(parent, keyOf, createRow) {
  let rows = new Map();
  return (values) => {
    const previous = rows;
    rows = new Map(values.map((value) => [keyOf(value), previous.get(keyOf(value)) ?? createRow(value)]));
    for (const [key, row] of previous) if (!rows.has(key)) row.element.remove();
    values.forEach((value, index) => {
      const row = rows.get(keyOf(value));
      row.update?.(value);
      if (parent.children[index] !== row.element) parent.insertBefore(row.element, parent.children[index] ?? null);
    });
  };
}

/** Asks the page around `element` to read its figures again now. */
export function askForRefresh(element) {
  element.dispatchEvent(new Event("refresh", { bubbles: true }));
}
