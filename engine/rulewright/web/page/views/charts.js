// Draws the shapes that Python lays out. Text is never inside a drawing, so it keeps its size on a phone.
import { h } from "../dom.js";

/** @typedef {import("../state.js").State} State */
/** @typedef {import("../types.js").Curve} Curve */
/** @typedef {import("../types.js").Series} Series */

const MOST_LABELS = 7;
const MOST_SHORT_LABELS = 12;
const MOST_UPRIGHT_LABELS = 24;
/**
 * A grid may have a thousand cells, and typing must not wait for them.
 * @type {WeakMap<object, import("../dom.js").Described>}
 */
const grids = new WeakMap();

/** @param {State} state @param {import("../types.js").Chart["shapes"][number]} shape */
export function shapeView(state, shape) {
  if (shape.kind === "grid" && !grids.has(shape)) grids.set(shape, grid(shape));
  return h(
    "figure",
    { key: `${shape.kind} ${shape.title}` },
    shape.title && h("figcaption", {}, shape.title),
    shape.kind === "grid" ? grids.get(shape) : shape.kind === "bars" ? bars(shape) : curve(state, shape),
  );
}

/** @param {Series[]} series */
function coloured(series) {
  const drawn = series.filter((one) => one.places);
  return series.map((one) => ({
    ...one,
    colour: one.colour || (drawn.length > 1 && one === drawn[0] ? "var(--before)" : "var(--figure)"),
  }));
}

/** @param {Series} series */
const swatch = ({ places, colour }) => h("span.swatch", { vars: { colour: places ? colour : "transparent" } });

/** @param {import("../types.js").Bars} shape */
function bars({ labels, zero, series: given }) {
  const series = coloured(given);
  const drawn = series.filter((one) => one.places);
  const change = series.find((one) => !one.places);
  const bar = (/** @type {Series} */ { label, places, texts, colour }, /** @type {number} */ row) => {
    const place = places?.[row] ?? zero;
    return h(
      "div.reading",
      {},
      h("span.track", {}, h("span", { vars: { colour, from: Math.min(zero, place), size: Math.abs(place - zero) } })),
      h("span.figure", {}, label && h("span.unseen", {}, `${label}: `), texts[row]),
    );
  };
  return [
    drawn.length > 1 &&
      h(
        "ul.legend",
        {},
        drawn.map((one) => h("li", {}, swatch(one), one.label)),
        change && h("li.detail", {}, change.label),
      ),
    h(
      "table.bars",
      {},
      h(
        "tbody",
        {},
        labels.map((label, row) =>
          h(
            "tr",
            {},
            h("th", { scope: "row" }, label),
            h(
              "td",
              {},
              drawn.map((one) => bar(one, row)),
            ),
            change && h("td.figure", {}, change.texts[row]),
          ),
        ),
      ),
    ),
  ];
}

/** @param {import("../types.js").Grid} shape */
function grid({ title, down, across, texts, shades }) {
  const width = texts.length / down.length;
  const cells = (/** @type {number} */ row) =>
    texts
      .slice(row * width, (row + 1) * width)
      .map((text, column) => h("td.figure", { vars: { shade: shades?.[row * width + column] ?? 0 } }, text));
  return h(
    "div.scroll",
    { tabindex: "0", role: "group", "aria-label": title || "Figures" },
    h(
      "table.grid",
      {},
      across.length > 0 &&
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            h("td"),
            across.map((label) => h("th.figure", { scope: "col" }, label)),
          ),
        ),
      h(
        "tbody",
        {},
        down.map((label, row) => h("tr", {}, h("th", { scope: "row" }, label), cells(row))),
      ),
    ),
  );
}

/**
 * One place along it is read out underneath, and pointer, finger and arrow keys move that.
 * @param {State} state
 * @param {Curve} shape
 */
function curve(state, shape) {
  const { title, axis, labels, marks, steps } = shape;
  const series = coloured(shape.series);
  const { cursors } = state.openGame;
  const last = labels.length - 1;
  const at = Math.min(cursors.get(axis) ?? Math.floor(last / 2), last);
  const longest = Math.max(...labels.map((label) => label.length));
  const count = steps[last] + 1;
  // A number can be told from its neighbours, but a name cannot.
  const areUpright =
    shape.kind === "stack" && labels.length > MOST_LABELS / 2 && labels.every((one) => /^\p{L}/u.test(one));
  const most = areUpright ? MOST_UPRIGHT_LABELS : longest > 2 ? MOST_LABELS : MOST_SHORT_LABELS;
  const every = Math.ceil(count / most);
  let free = 0;
  const ticks = steps.map((place, number) => {
    if (place < free) return null;
    free = place + every;
    return h("span", { vars: { place } }, labels[number]);
  });
  const moveTo = (/** @type {number} */ place) => {
    cursors.set(axis, Math.max(0, Math.min(place, last)));
    state.redraw();
  };
  const point = (/** @type {PointerEvent} */ event) => {
    const { left, width } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const distances = steps.map((step) => Math.abs(step + 0.5 - ((event.clientX - left) / width) * count));
    moveTo(distances.indexOf(Math.min(...distances)));
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const place = {
      ArrowLeft: at - 1,
      ArrowDown: at - 1,
      ArrowRight: at + 1,
      ArrowUp: at + 1,
      PageDown: at - 10,
      PageUp: at + 10,
      Home: 0,
      End: last,
    }[event.key];
    if (place === undefined || event.altKey) return;
    event.preventDefault();
    moveTo(place);
  };
  const figures = series.map(({ label, texts }) => `${label} ${texts[at]}`.trim());
  const slider = {
    role: "slider",
    tabindex: "0",
    "aria-label": title,
    "aria-valuemin": "0",
    "aria-valuemax": String(last),
    "aria-valuenow": String(at),
    "aria-valuetext": `${axis} ${labels[at]}: ${figures.join(", ")}`,
    onpointerdown: point,
    onpointermove: point,
    onkeydown,
  };
  return h(
    "div.curve",
    { vars: { count, at: steps[at], every, lines: marks.length - 1 } },
    h(
      "div.marks",
      { "aria-hidden": "true" },
      marks.map((mark) => h("span", {}, mark)),
    ),
    h(
      "div.plot",
      slider,
      h(
        "svg",
        { viewBox: `0 -1 ${count} 1`, preserveAspectRatio: "none", class: shape.kind },
        paths(
          shape,
          series.filter((one) => one.places),
        ),
      ),
      h("span.cursor"),
    ),
    h("div.ticks", { "aria-hidden": "true", class: areUpright && "upright", vars: { longest } }, ticks),
    h(
      "ul.legend.readout",
      {},
      h("li", {}, `${axis} `, h("b", {}, labels[at])),
      series.map((one) => h("li", {}, swatch(one), one.label && `${one.label} `, h("b", {}, one.texts[at]))),
    ),
  );
}

/** Each place has a width of 1, and heights run from 0 to -1. @param {Curve} shape @param {Series[]} drawn */
function paths({ kind, zero, steps }, drawn) {
  const floors = steps.map(() => zero);
  const width = 0.84 / drawn.length;
  return drawn.map(({ places, colour }, number) => {
    const strokes = (places ?? []).map((place, at) => {
      if (place === null) return "";
      if (kind === "lines") return `${at && places?.[at - 1] !== null ? "L" : "M"}${steps[at] + 0.5} ${-place}`;
      if (kind === "columns") return `M${steps[at] + 0.08 + number * width} ${-zero}V${-place}h${width}V${-zero}z`;
      floors[at] += place;
      return `M${steps[at]} ${-floors[at]}h1v${place}h-1z`;
    });
    return h("path", { d: strokes.join(""), vars: { colour } });
  });
}
