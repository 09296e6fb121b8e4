const numbers = new Intl.NumberFormat();
const compactNumbers = new Intl.NumberFormat(undefined, { notation: "compact" });
const ratios = new Intl.NumberFormat(undefined, { maximumSignificantDigits: 2 });
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short", hourCycle: "h23" });
const exactDates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium", hourCycle: "h23" });
const times = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });
const UNITS = { d: 86_400, h: 3_600, min: 60, s: 1 };

export const count = (number) => numbers.format(number);
export const compact = (number) => compactNumbers.format(number);
export const ratio = (number) => ratios.format(number);
export const dateAndTime = (time) => dates.format(new Date(time));
export const dateAndSecond = (time) => exactDates.format(new Date(time));
export const timeOfDay = (time) => times.format(new Date(time));
export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const quoted = (text) => `“${text}”`;
export const sum = (values, numberOf) => values.reduce((total, value) => total + numberOf(value), 0);
export const chunked = (values, size) =>
  Array.from({ length: Math.ceil(values.length / size) }, (_, index) => values.slice(index * size, (index + 1) * size));
export const countOrDash = (number) => (number == null ? "–" : count(number));
export const percent = (part, whole) => `${Math.floor((100 * part) / (whole || 1))}%`;
export const cartInWords = (lines, nameOf = (sku) => sku) =>
  lines.map(({ sku, quantity }) => `${count(quantity)} × ${nameOf(sku)}`).join(", ");
export const secondsBetween = (from, to) => Math.ceil((Date.parse(to) - Date.parse(from)) / 1000);

/** The two largest units: "2 d 4 h", "9 min 59 s", "10 min". */
export function duration(seconds) {
  const parts = [];
  let rest = seconds;
  for (const [unit, size] of Object.entries(UNITS)) {
    if (rest >= size || parts.length > 0) parts.push([Math.floor(rest / size), unit]);
    rest %= size;
  }
  const shown = parts.slice(0, 2).filter(([amount]) => amount > 0);
  return shown.flat().join(" ") || "0 s";
}
