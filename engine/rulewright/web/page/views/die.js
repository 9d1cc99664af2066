// The real die that a roll waits for.
import { button, h, withValue } from "../dom.js";
import { AS_TYPED, focusOnceFor, fold, labelled } from "./controls.js";
import { passage } from "./passages.js";

/** @typedef {import("../rolling.js").Roller} Roller */
/** @typedef {import("../rolling.js").UnderWay} UnderWay */
/** @typedef {import("../types.js").Die} Die */

const MOST_FACES_SHOWN = 12;
/** A second tap must not give the next die a face that was picked for this one. @type {WeakSet<UnderWay>} */
const leftToThePage = new WeakSet();

/** @param {Die["sides"]} sides */
function anyFace(sides) {
  const below = (/** @type {number} */ count) => Math.floor(Math.random() * count);
  return typeof sides === "number" ? below(sides) + 1 : sides[below(sides.length)];
}

/** @param {Roller} roller @param {UnderWay} underWay @param {Die} die */
export function nextDie(roller, underWay, { prompt, faces, legend = [], sides }) {
  const { state } = roller;
  const rule = underWay.rule_of_table;
  const given = underWay.dice?.match(/\S+/g) ?? [];
  const soFar = (given.length > MOST_FACES_SHOWN ? ["…", ...given.slice(-MOST_FACES_SHOWN)] : given).join(" ");
  const rollIt = () => {
    if (leftToThePage.has(underWay) && !roller.error) return;
    leftToThePage.add(underWay);
    roller.type(String(anyFace(sides)));
    roller.roll();
  };
  const input = h("input", {
    id: "die",
    ...AS_TYPED,
    value: roller.typed,
    placeholder: faces,
    inputmode: typeof sides === "number" && "numeric",
    oninput: withValue((text) => roller.type(text)),
    ref: focusOnceFor(underWay),
  });
  return labelled(
    "die",
    prompt,
    legend.length > 0 && h("p.picks", { tabindex: "0" }, legend.join(", ")),
    h("div.die", {}, input, button("Roll it for me", rollIt)),
    soFar && h("p.about", {}, `So far: ${soFar}`),
    rule && fold(state, "table-rule", "The table's rule", () => passage(state, rule)),
  );
}
