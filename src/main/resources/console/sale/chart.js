// The last minute's rates. The plot stretches to its box; the labels are HTML, so they do not.
import { card, h, setText, svg } from "../lib/dom.js";
import { compact, count } from "../lib/format.js";
import { WINDOW_MILLIS } from "./rates.js";

const SERIES = { taken: "Taken (held or sold)", sold: "Sold" };
const GRID_STEPS = 4;

/** The least top of the scale whose grid lines are round numbers. */
function scaleFor(peak) {
  const least = Math.max(1, peak / GRID_STEPS);
  const magnitude = 10 ** Math.floor(Math.log10(least));
  return GRID_STEPS * magnitude * [1, 2, 3, 5, 10].find((factor) => factor * magnitude >= least);
}

/** Points in a 100 by 100 box. Each rate stands at the end of its interval, the first at its start too. */
function pointsOf(rates, name, top) {
  const x = (time) => Math.max(0, 100 - (100 * (rates.at(-1).to - time)) / WINDOW_MILLIS);
  const y = (rate) => 100 - (100 * rate[name]) / top;
  return [[x(rates[0].from), y(rates[0])], ...rates.map((rate) => [x(rate.to), y(rate)])];
}

export function rateChart() {
  const series = Object.keys(SERIES).map((name) => ({
    name,
    area: svg("polygon", { class: name }),
    line: svg("polyline", { class: name }),
  }));
  const ticks = Array.from({ length: GRID_STEPS + 1 }, () => h("span"));
  const grid = ticks.map((_, step) => svg("path", { d: `M0 ${(100 * step) / GRID_STEPS}H100` }));
  const shapes = series.flatMap(({ area, line }) => [area, line]);
  const plot = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, grid, shapes);
  const times = ["60 s ago", "30 s ago", "now"].map((text) => h("span", {}, text));
  const figure = h(
    "div",
    { class: "chart", role: "img" },
    h("div", { class: "scale" }, ticks),
    h("div", { class: "plot" }, plot),
    h("div", { class: "times" }, times),
  );
  const keys = Object.entries(SERIES).map(([name, label]) => h("span", { class: `key ${name}` }, label));
  return {
    element: card("Sales per second", h("div", { class: "legend" }, keys), figure),
    update(rates) {
      const peak = Math.max(0, ...rates.flatMap((rate) => [rate.taken, rate.sold]));
      const top = scaleFor(peak);
      figure.ariaLabel = `Units a second over the last minute, at most ${count(Math.round(peak))}`;
      ticks.forEach((tick, step) => setText(tick, compact(top - (top * step) / GRID_STEPS)));
      for (const { name, area, line } of series) {
        const points = rates.length > 0 ? pointsOf(rates, name, top) : [[100, 100]];
        line.setAttribute("points", points.join(" "));
        area.setAttribute("points", [[points[0][0], 100], ...points, [100, 100]].join(" "));
      }
    },
  };
}
