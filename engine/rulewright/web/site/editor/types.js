// What Python answers to the editor.

/** @typedef {{title: string, changes: {from: number, to: number, insert: string}[]}} Fix */
/** @typedef {import("../../page/types.js").Problem & {from: number, to: number, fix: Fix | null, drop: Fix | null}} Placed */
/** @typedef {{number: number, of: number, title: string, words: string, yaml: string, action: string}} Step */
/** @typedef {{step: Step | null, fix: Fix | null, close: Fix}} Guide */
/**
 * @typedef {object} Tried
 * @property {{action: string}} [form] What to roll it with. A game with nothing to roll has none.
 * @property {string} title
 * @property {string[]} given
 * @property {import("../../page/types.js").Chart["shapes"]} shapes
 * @property {string} note
 */
/** @typedef {{file: string, problems: Placed[], is_stray: boolean, bundled: string[], bundled_text: string, guide: Guide | null}} Check */
/** @typedef {{summary: string, problems: Placed[]}} Examples */
/** @typedef {{game: string, project: import("../../page/types.js").Project, file: string, offset: number}} Spot */
/** @typedef {{file: string, line: number, from: number, to: number, is_definition: boolean, words: string[]}} Mention */
/** @typedef {{name: string, places: Mention[], refusal: string}} Mentions With no `refusal`, it can be renamed. */
/** @typedef {{changes: Record<string, Fix["changes"]>, renames: Omit<import("../../page/types.js").Rename, "id">[]}} Renamed */
/** @typedef {{files: string[], renames: import("../../page/types.js").Rename[], isUndone: boolean}} Joint One change to several files. */
/** @typedef {import("../../page/types.js").Choice} Choice */
/** @typedef {{name?: string, header?: boolean, die?: string, key?: string, columns?: Record<string, string>}} Options */
/** @typedef {{words: string, change: Options}} Reading */
/** @typedef {{name: string, about: string, header: string[], rows: string[][], die?: string, key?: string}} Preview */
/**
 * @typedef {object} Pasted
 * @property {string} summary
 * @property {Preview[]} previews
 * @property {{text: string, readings: Reading[]}[]} notes
 * @property {string[]} problems Those that the game would gain.
 * @property {string} yaml
 * @property {{before: number, yaml: string}[]} insertions
 * @property {Choice[]} [columns] Of tables: what can be the key.
 * @property {{column: string, input: string}[]} [mapping] Of characters.
 * @property {Choice[]} [inputs] What a column can give.
 */

export {};
