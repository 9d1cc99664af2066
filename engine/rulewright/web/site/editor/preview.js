// What was found in a paste, and the fields that correct how it was read.
import { button, h, prose, withValue } from "../../page/dom.js";
import { counted } from "../../page/texts.js";
import { AS_TYPED, focusOn, labelled, select } from "../../page/views/controls.js";

/** @typedef {import("./pasting.js").Pasting} Pasting */
/** @typedef {import("./types.js").Pasted} Pasted */
/** @typedef {import("../../page/types.js").Choice} Choice */

const MOST_SHOWN = 20;

/** @param {Pasted} answer */
export function preview({ previews }) {
  const more = previews.length - MOST_SHOWN;
  return [
    previews
      .slice(0, MOST_SHOWN)
      .map(({ name, about, header, rows }) => [
        about && h("p.about", {}, prose(about)),
        rows.length > 0 &&
          h(
            "div.scroll",
            { role: "group", tabindex: "0", "aria-label": `The first rows of ${name}` },
            h("table", {}, header.length > 0 && h("thead", {}, row("th", header)), h("tbody", {}, body(rows))),
          ),
      ]),
    more > 0 && h("p.about", {}, `And ${counted(more, "more table")}, in the YAML below.`),
  ];
}

/** @param {string} tag @param {string[]} cells */
const row = (tag, cells) =>
  h(
    "tr",
    {},
    cells.map((cell) => h(cell ? tag : "td", {}, cell)),
  );

/** @param {string[][]} rows */
const body = (rows) => rows.map((cells) => row("td", cells));

/** They stay through a mistake, with the columns that were last found, so that it can be mended. @param {Pasting} pasting */
export function corrections(pasting) {
  const { options, chosen } = pasting;
  const isCorrected = Object.entries(options).some(([name, value]) => name !== "name" && value !== undefined);
  const reset = () => {
    pasting.dropCorrections();
    focusOn("corrections");
  };
  return h(
    "div.group",
    { id: "corrections", role: "group", "aria-label": "How it is read", tabindex: "-1" },
    pasting.section === "tables" ? tableFields(pasting) : characterFields(pasting),
    chosen.map((words) => h("p.about", {}, prose(`You chose “${words}”.`))),
    isCorrected && h("div.row", {}, button("Undo my corrections", reset, { class: "quiet" })),
  );
}

/** @param {string} id @param {string} label @param {string} value @param {Choice[]} choices @param {(value: string) => void} choose */
const choice = (id, label, value, choices, choose) =>
  labelled(id, label, select({ id }, value, [["", choices]], choose));

/** @param {Pasting} pasting */
function tableFields(pasting) {
  const { options } = pasting;
  const { previews = [], columns = [] } = pasting.found.answer ?? {};
  const one = previews.length === 1 ? previews[0] : null;
  const asFound = { value: "", label: "As found" };
  const typed = (/** @type {"name" | "die"} */ name, /** @type {string} */ label) =>
    labelled(
      `table-${name}`,
      label,
      h("input", {
        id: `table-${name}`,
        ...AS_TYPED,
        value: options[name] ?? "",
        placeholder: one?.[name],
        oninput: withValue((text) => pasting.correct({ [name]: text || undefined })),
      }),
    );
  return [
    previews.length > 1 && h("p.about", {}, "To correct just one of these tables, paste it by itself."),
    h(
      "div.fields",
      {},
      typed("name", previews.length > 1 ? "Before each name" : "Name"),
      choice(
        "table-header",
        "First row",
        String(options.header ?? (one && !pasting.found.error ? one.header.length > 0 : "")),
        [
          ...(one && !pasting.found.error ? [] : [asFound]),
          { value: "true", label: "The header" },
          { value: "false", label: "An entry" },
        ],
        (value) => pasting.correct({ header: value ? value === "true" : undefined }),
      ),
      typed("die", "Die"),
      choice("table-key", "Key column", options.key ?? one?.key ?? "", [...(one ? [] : [asFound]), ...columns], (key) =>
        pasting.correct({ key: key || undefined }),
      ),
    ),
  ];
}

/** @param {Pasting} pasting */
function characterFields(pasting) {
  const { mapping = [], inputs = [] } = pasting.found.answer ?? {};
  const mapped = new Map(Object.entries(pasting.options.columns ?? {}));
  const map = (/** @type {string} */ column, /** @type {string} */ input) =>
    pasting.correct({ columns: Object.fromEntries([...mapped, [column, input]]) });
  return (
    mapping.length > 0 && [
      h("h3", {}, "The input that each column gives"),
      h(
        "div.fields",
        {},
        mapping.map(({ column, input }, at) =>
          choice(`column-${at}`, column, mapped.get(column) ?? input, inputs, (value) => map(column, value)),
        ),
      ),
    ]
  );
}
