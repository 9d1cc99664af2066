// The shapes of what Python answers, of what the browser keeps, and of what the page needs from its host.

/** @typedef {Record<string, string>} Texts */
/** @typedef {{signal: AbortSignal, onProgress: (done: number, total: number) => void,
 *   onDraft?: (draft: any) => void}} Watching */

/**
 * @typedef {object} Host
 * @property {"serve" | "site" | "file"} kind
 * @property {Project | null} project The game that is baked in.
 * @property {(request: object) => Promise<any>} ask
 * @property {(request: object, options: Watching) => Promise<any>} askAtLength
 * @property {(onProject: (project: Project) => void, onContact: (error: string) => void) => Promise<void>} [follow]
 * @property {(state: import("./state.js").State) => import("./dom.js").Child} [editView]
 * @property {(state: import("./state.js").State) => import("./dom.js").Child} [manualView]
 * @property {(project: Project, title: string) => Promise<Blob>} [playersFile]
 */

/**
 * @typedef {{name?: string, from?: string, main: string, files: Texts, house_rules?: string[], renames?: Rename[]}} Project
 *   It is replaced, never altered. That of a players' file may have the game's identity.
 */
/** @typedef {{id: string, within: string[], from: string, to: string}} Rename It may be `within` an action or a list. */
/**
 * @typedef {{id: string, title: string, origin: "own" | "link" | "given", project: Project, saved?: number,
 *   from?: string, table?: string}} Game `from` is its identity, and `table` the id that its table is stored under.
 *   Either is its `id` if left out.
 */
/** @typedef {{name: string, scores: Texts, scene: Texts, source: string}} Sheet */
/** @typedef {{id: string, name: string, scores: Texts, notes?: string, source?: string, filed?: Sheet, sent?: string}} Character */
/** @typedef {{characters: Character[], scene: Texts, groups?: Texts, actor?: string, sent?: string, renames?: Rename[]}} Seating `sent` is what a link last held. */

/**
 * @typedef {{file: string, line: number, column: number, width: number, severity: "error" | "warning", code: string,
 *   message: string, hint: string | null, source_line: string}} Problem
 */
/**
 * @typedef {{message: string, problems: Problem[], working: string[], isOutage?: boolean,
 *   is_guidance?: boolean, readings?: {words: string, change: object}[]}} ErrorReport
 */
/** @typedef {{topic: string, title: string, level: number, text: string}} Section */
/** @typedef {{name: string, html: string, sections: Section[], samples: Project[]}} ManualPage */
/** @typedef {{name: string, title: string}} Named */
/** @typedef {{games: (Named & {about: string, shelf: string})[]}} Gallery */
/** @typedef {{value: string, label: string}} Choice */
/** @typedef {{key: string, file: string, title: string, about: string, is_on: boolean}} HouseRule */
/**
 * @typedef {{title: string, about: string, actions: Named[], tables: Named[], scores: string[], shared: string[], making: string[],
 *   own: Record<string, string[]>, groups: Record<string, string[]>, names: string[],
 *   chapters: {title: string, actions: Named[]}[], characters: (Named & {scores: Texts, notes: string})[]}} Rules
 */
/**
 * @typedef {{title: string, problems: Problem[], house_rules: HouseRule[], gone: string[], rules: Rules | null,
 *   filed: (Sheet & {id: string, error?: ErrorReport}) | null}} Checked
 */
/**
 * @typedef {Named & {about: string, rule?: string, unit: string, takes: string, kind: string, choices: Choice[], value: string,
 *   otherwise: string | null, problem: string, is_kept?: boolean, changes?: boolean, bounds?: (number | null)[], list?: List}} Field
 */
/** @typedef {[word: string, times: number, values: Texts]} Run Entries that are alike, and side by side. */
/**
 * @typedef {{brief: string, usual: Run[] | null, most: number | null, takes_any_text: boolean, words: Choice[],
 *   each: Field[], remarks: Remarks[]}} List `usual` holds while its text is empty, and each run has `remarks`.
 */
/** @typedef {{word: string, label: string, problem: string, otherwise: Texts}} Remarks */
/**
 * @typedef {{action: string, title: string, about: string, rule: string, fields: Field[],
 *   variables: (Named & {usual: string})[],
 *   actor: {value: string, choices: Choice[], problem: string}, decisions: Decisions | null}} Form
 */
/** @typedef {{questions: Field[], goals: (Choice & {group: string})[], sides: Choice[]}} Decisions */
/** @typedef {{goal: string, is_least: boolean, friends: string[], foes: string[]}} Aim With no goal, there is none. */
/**
 * @typedef {{text: string, who: string, choices: Choice[], between: [string, string] | null,
 *   take: [number, number] | null, has_default: boolean, usual: Choice | null}} Question
 */
/**
 * @typedef {{headline: string, told: {text: string, kind: string}[], working: Line[], fresh: number}} SoFar The last
 *   `fresh` lines of the working have come since the last answer.
 */
/**
 * @typedef {{seed: number | null, answers: (string | null)[], can_take_back: boolean, so_far?: SoFar,
 *   sheets?: Midway[], next_die?: Die, next_question?: Question}} Pause A null answer is the usual one.
 */
/** @typedef {{prompt: string, faces: string, legend?: string[], sides: number | number[]}} Die */
/** @typedef {{name: string, labels: string[], scores: {title: string, value: string}[]}} Midway A sheet in mid-roll. */
/** @typedef {{answers: (Choice & {worth: string})[]}} Worth */
/** @typedef {{fields: Field[], unused: string[], problem: string, labels?: string[], notes?: string | null}} Card */
/** @typedef {{scene: Card, characters: Record<string, Card>}} Cards */
/**
 * @typedef {{depth: number, label: string, value: string, detail: string, house_rule: string | null, rule: string |
 *   null}} Line
 */
/**
 * @typedef {{headline: string, told: {text: string, kind: string}[], working: Line[], credits: string[],
 *   notes: string[], seed: number | null, dice: number[], scene: Texts, seated: Record<string, Texts>,
 *   passers_by: PasserBy[], newcomers: Unseated[], asked?: string[], rolled?: string, is_refused?: boolean}} Roll Passers-by changed in it, but are not at
 *   the table. Newcomers were brought in by it, and take a seat.
 */
/** @typedef {{name: string, scores: Texts, notes?: string}} Unseated */
/**
 * @typedef {Unseated & {role?: {input: string | null, at: number, entry: string}}} PasserBy `role` is where the form
 *   named it, with a null `input` for the actor.
 */
/** @typedef {Unseated & {id: string, seatedAs?: string}} Newcomer */
/**
 * @typedef {{owner: string | null, name: string, before: string, after: string}} Change `owner` is null for the scene.
 */
/**
 * @typedef {Omit<Roll, "scene" | "seated" | "newcomers"> & {id: string, changes: Change[], newcomers: Newcomer[],
 *   isApplied: boolean, isUndone?: boolean}} Entry
 */
/** @typedef {{label: string, texts: string[], colour: string, places: (number | null)[] | null}} Series */
/** @typedef {{kind: "bars", title: string, labels: string[], zero: number, series: Series[]}} Bars */
/**
 * @typedef {{kind: "columns" | "lines" | "stack", title: string, axis: string, labels: string[], marks: string[],
 *   steps: number[], zero: number, series: Series[]}} Curve
 */
/**
 * @typedef {{kind: "grid", title: string, down: string[], across: string[], texts: string[], shades: number[] | null}}
 *   Grid
 */
/** @typedef {{notes?: string[], html?: string, csv?: string}} Own What differs for a chart that was worked out apart. */
/** @typedef {{key: string, group: string, label: string, shapes: (Bars | Curve | Grid)[], own?: Own}} Chart */
/**
 * A draft `is_settled` once only the charts that are not shown will change.
 * @typedef {{title: string, notes: string[], advice: string, charts: Chart[], html: string, csv: string,
 *   is_settled?: boolean}} Odds
 */
/**
 * @typedef {{contents: {title: string, anchor: string, level: number}[], html: string, style: string,
 *   page: string, anchors: Record<string, string | null>}} Handout
 */

export {};
