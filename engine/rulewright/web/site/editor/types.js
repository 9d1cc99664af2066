// What Python answers to the editor.

/** @typedef {{title: string, changes: {from: number, to: number, insert: string}[]}} Fix */
/** @typedef {import("../../page/types.js").Problem & {from: number, to: number, fix: Fix | null}} Placed */
/** @typedef {{file: string, problems: Placed[], is_stray: boolean, bundled: string[], bundled_text: string}} Check */
/** @typedef {{summary: string, problems: Placed[]}} Examples */
/** @typedef {{before: number, yaml: string, notes: string[]}} Pasted */

export {};
