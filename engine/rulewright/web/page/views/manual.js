// Manual: its contents, its search, and the page that the address names.
import { button, h, instead, withValue } from "../dom.js";
import { search } from "../searching.js";
import { counted } from "../texts.js";
import { fold, stepTo } from "./controls.js";
import { linksTo } from "./passages.js";

/** @typedef {import("../state.js").State} State */
/** @typedef {import("../types.js").ManualPage} ManualPage */

const MOST_FOUND = 30;
/** The last step that has had its scroll and its focus. When a search is emptied, the caret thus stays in it. */
let revealed = -1;

/** @param {string} topic */
export const manualAt = (topic) => ({ view: "manual", topic, find: "" });

/** The view, which fetches its pages when it is first drawn. @param {() => Promise<ManualPage[]>} fetchPages */
export function manualFrom(fetchPages) {
  /** @type {ManualPage[] | "unasked" | "asked" | "failed"} */
  let pages = "unasked";
  return (/** @type {State} */ state) => {
    const become = (/** @type {typeof pages} */ next) => {
      pages = next;
      state.redraw();
    };
    if (pages === "unasked") {
      pages = "asked";
      fetchPages().then(become, () => become("failed"));
    }
    if (pages === "asked") return h("p.empty", { role: "status" }, "Opening the manual…");
    if (pages !== "failed") return manualView(state, pages);
    const again = button("Try again", () => become("unasked"));
    return h("p.empty", { role: "alert" }, "The manual could not be fetched. ", again);
  };
}

/** @param {State} state @param {ManualPage[]} pages */
function manualView(state, pages) {
  const { topic, find } = state.place;
  const page = pages.find(({ name }) => name === topic.split("/")[0]) ?? pages[0];
  const found = find.trim() ? search(pages, find) : null;
  const list = () => contents(state, pages, page);
  return [
    h(
      "div.side.in-sight",
      {},
      h(
        "form",
        { role: "search", onsubmit: instead(() => found?.[0] && state.go(manualAt(found[0].section.topic))) },
        h("input", {
          type: "search",
          "aria-label": "Search the manual",
          placeholder: "Search the manual",
          value: find,
          oninput: withValue((text) => {
            revealed = state.steps;
            state.amend({ find: text });
            scrollTo(0, 0);
          }),
        }),
      ),
      h("p.unseen", { role: "status" }, found && `${counted(found.length, "section")} found`),
      !found &&
        h(
          "nav",
          { "aria-label": "Contents" },
          h("div.wide-only", {}, list()),
          h("div.narrow-only", {}, fold(state, `contents of ${page.name}`, "Contents", list)),
        ),
    ),
    found ? results(state, found) : reading(state, page),
  ];
}

/** Every page, and the sections of the one that is open. @param {State} state @param {ManualPage[]} pages @param {ManualPage} open */
function contents(state, pages, open) {
  const link = (/** @type {import("../types.js").Section} */ { topic, title }) =>
    h("a", { ...stepTo(state, manualAt(topic)), "aria-current": topic === open.name && "page" }, title);
  const within = open.sections.filter(({ level }) => level === 2).map((section) => h("li", {}, link(section)));
  return h(
    "ul",
    {},
    pages.map((page) => h("li", {}, link(page.sections[0]), page === open && within.length > 0 && h("ul", {}, within))),
  );
}

/** @param {State} state @param {ReturnType<typeof search>} found */
function results(state, found) {
  return h(
    "section.card.found",
    {},
    h("h2", {}, found.length ? `Found in ${counted(found.length, "section")}` : "Nothing has all those words"),
    h(
      "ol",
      {},
      found.slice(0, MOST_FOUND).map(({ section, page, excerpt: [before, match, after] }) => {
        const link = h("a", stepTo(state, manualAt(section.topic)), section.title);
        return h(
          "li",
          {},
          h("h3", {}, link, section !== page && h("small", {}, ` in ${page.title}`)),
          h("p", {}, before, match && h("b", {}, match), after),
        );
      }),
    ),
    found.length > MOST_FOUND && h("p.about", {}, `These are the best ${MOST_FOUND}. Add a word to find fewer.`),
  );
}

/** @param {State} state @param {ManualPage} page */
function reading(state, { name, html, samples }) {
  const onclick = (/** @type {MouseEvent} */ { target }) => {
    if (target instanceof HTMLButtonElement) openSample(state, samples[Number(target.value)]);
  };
  const ref = (/** @type {HTMLElement} */ text) => reveal(text, state);
  const links = linksTo(state, (address) => manualAt(address.slice(1)));
  return h("article.card", { key: name, onclick }, h("div.manual-text", { html, ref, ...links }));
}

/** @param {State} state @param {import("../types.js").Project} project */
function openSample(state, project) {
  state.go({
    ...state.lastPlaceIn(state.library.add(project.main, project).id),
    view: "edit",
    topic: state.place.topic,
  });
  scrollTo(0, 0);
}

/** @param {HTMLElement} text @param {State} state */
function reveal(text, { steps, place: { topic } }) {
  if (revealed === steps) return;
  revealed = steps;
  const heading = text.querySelector(`[data-topic="${CSS.escape(topic)}"]`);
  if (!(heading instanceof HTMLElement)) return;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  if (topic.includes("/")) heading.scrollIntoView();
  else scrollTo(0, 0);
}
