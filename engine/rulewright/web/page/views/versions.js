// A game's earlier files, each with a button that brings it back.
import { button, h } from "../dom.js";
import { haveSameFiles } from "../versions.js";

/** @typedef {import("../types.js").Project} Project */

/** @param {number} [time] */
export const dated = (time = 0) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** @param {import("../state.js").State} state @param {import("../types.js").Game} game */
export function versionsView(state, game) {
  const { library, openGame } = state;
  if (game.origin === "given") return null;
  const good = openGame.rulebook.isBroken && openGame.rulebook.inForce?.project;
  const versions = [
    ...(good ? [{ name: "The last with no mistake", project: good }] : []),
    ...library.versions.of(game.id).map(({ saved, project }) => ({ name: dated(saved), project })),
  ].filter(({ project }) => !haveSameFiles(project, game.project));
  const restore = (/** @type {Project} */ project) =>
    library.replace(game, project) ||
    (confirm("There is no room to keep the present files as a version. Replace them even so?") &&
      library.save({ ...game, project }));
  return (
    versions.length > 0 &&
    h(
      "details.versions",
      { key: "versions" },
      h("summary", {}, "Earlier versions"),
      h("p.about", {}, "Restoring one keeps the present files here, and leaves the table as it is."),
      versions.map(({ name, project }) =>
        h(
          "p",
          {},
          `${name} `,
          h("span.about", {}, `(differs in ${differing(project, game.project).join(", ")}) `),
          button("Restore", () => restore(project), { class: "quiet", "aria-label": `Restore: ${name}` }),
        ),
      ),
    )
  );
}

/** @param {Project} one @param {Project} other */
const differing = (one, other) =>
  Object.keys({ ...one.files, ...other.files }).filter((name) => one.files[name] !== other.files[name]);
