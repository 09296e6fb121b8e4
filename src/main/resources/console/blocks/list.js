// Reads a list of buyers or identities as people paste and save them: lines, a row with commas, or a spreadsheet.
import { quoted } from "../lib/format.js";

const MOST_CHARACTERS = 255;
const QUOTED = /"(?:[^"]|"")*"/.source;
/** The apostrophe that an export of purchases puts before text that a spreadsheet would run. */
const FORMULA_GUARD = /(^|;)'(?=['"\p{Z}\p{Cf}]*[-=+@＝＋－＠])/gu;
const HEADING = /^(buyers?|identit(y|ies)|e-?mails?|customers?|users?)([ _-]?(ids?|address(es)?))?$/i;
const OWN_HEADING = { buyers: /^buyers?$/i, identities: /^identit(y|ies)$/i };

/** Besides a column's number, the ways to read a list. */
export const [EVERY_CELL, WHOLE_LINES] = ["cells", "lines"];

/** Why a list cannot be used. */
export class ListError extends Error {}

function cellFrom(raw) {
  // Text copied from a page or a chat brings invisible characters along.
  const bare = raw.replace(/^[\s\p{Cf}]+|(?<![\s\p{Cf}])[\s\p{Cf}]+$/gu, "");
  return /^".*"$/s.test(bare) ? bare.slice(1, -1).replaceAll('""', '"') : bare;
}

/** The rows that are not blank, as `{line, cells}`. Without a separator, each line is one cell. */
function rowsOf(text, separator = "") {
  const cell = new RegExp(` *${QUOTED} *(?=[${separator}\\r\\n]|$)|[^${separator}\\r\\n]*`, "y");
  const rows = [{ line: 1, cells: [] }];
  for (let at = 0; at < text.length; at += text.startsWith("\r\n", at) ? 2 : 1) {
    cell.lastIndex = at;
    rows.at(-1).cells.push(cellFrom(cell.exec(text)[0]));
    at = cell.lastIndex;
    if (text[at] !== separator) rows.push({ line: rows.length + 1, cells: [] });
  }
  return rows.filter(({ cells }) => cells.some(Boolean) && !/^sep=.?$/.test(cells[0]));
}

/** A table's first line shows its separator, and later ones may have the others in their cells. */
function separatorOf(text) {
  const unquoted = text.replace(new RegExp(QUOTED, "g"), "");
  const within = (part) => ["\t", ";", ","].find((separator) => part.includes(separator));
  return within(unquoted.match(/[^\r\n]+/)?.[0] ?? "") ?? within(unquoted);
}

function faultOf(entry) {
  if (/[\p{Cc}\p{Cs}]/u.test(entry)) return "has a control character, such as a tab or a line break";
  if ([...entry].length > MOST_CHARACTERS) return `has more than ${MOST_CHARACTERS} characters`;
  return (
    /^\d([.,]\d+)?E\+\d+$/.test(entry) &&
    `is ${quoted(entry)}, a number that a spreadsheet has rounded. Format its column as text`
  );
}

/**
 * Takes a list's text, and gives `columns`, the first row's cells if any row has several, and `entries`.
 * That throws a ListError where it would have to guess.
 */
export function parseList(text) {
  const rows = rowsOf(text, separatorOf(text));
  const isTable = rows.some(({ cells }) => cells.filter(Boolean).length > 1);
  const columns = isTable ? rows[0].cells : [];

  function obviousColumn(kind) {
    if (!isTable || rows.length === 1) return EVERY_CELL;
    const index = columns.findIndex((heading) => OWN_HEADING[kind].test(heading));
    if (index < 0) throw new ListError(`Some lines have several values. Choose which of them are the ${kind}.`);
    return index;
  }

  /** Gives `{entries, heading, repeats}`. `kind` is "buyers" or "identities", and each entry gets the `prefix`. */
  function entries({ kind, column, prefix = "" }) {
    if (text.includes("\0")) throw new ListError("This is not a text file. Save the list as CSV, or paste it.");
    if (text.includes("\uFFFD"))
      throw new ListError("Some letters cannot be read. Save the list as CSV UTF-8, or paste it.");
    const taken = column || obviousColumn(kind);
    const found = (taken === WHOLE_LINES ? rowsOf(text) : rows).flatMap(({ line, cells }) =>
      ([EVERY_CELL, WHOLE_LINES].includes(taken) ? cells : [cells[taken]])
        .filter(Boolean)
        .map((cell) => ({ line, cell })),
    );
    const heading = HEADING.test(found[0]?.cell ?? "") && found.length > 1 ? found.shift().cell : null;
    const all = found.map(({ line, cell }) => {
      const bare = cell.replace(FORMULA_GUARD, "$1");
      const entry = bare.toLowerCase().startsWith(prefix.toLowerCase()) ? bare : prefix + bare;
      const fault = faultOf(bare) || faultOf(entry);
      if (fault) throw new ListError(`Line ${line} ${fault}.`);
      return entry;
    });
    const distinct = [...new Set(all)];
    return { entries: distinct, heading, repeats: all.length - distinct.length };
  }

  return { columns, entries };
}
