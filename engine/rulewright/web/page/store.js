// What the browser keeps. Each change starts from what is stored just then, so that it undoes nothing of another tab's.

const FORMAT = 1;
const PREFIX = "rulewright/";
const FULL = "This browser has no more room";

export class Store {
  /** What was last read or saved. @type {Map<string, {text: string | null, value: any, isForeign: boolean}>} */
  #parsed = new Map();
  /** What is held only until the tab is closed, and why. @type {Map<string, {value: any, error: string}>} */
  #unsaved = new Map();
  /** @type {Storage | null} */
  #storage = null;
  /** Drops something that can be spared, and says whether there was any. */
  makeRoom = () => false;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    try {
      this.#storage = localStorage;
    } catch {
      // The browser's settings forbid it, which the first change reports.
    }
    addEventListener("storage", onChange);
    addEventListener("beforeunload", (event) => this.error && event.preventDefault());
  }

  /** Why something could not be kept. */
  get error() {
    return [...this.#unsaved.values()][0]?.error ?? "";
  }

  /** The very same object, for as long as it is unchanged. @param {string} key @returns {any} */
  read(key) {
    if (this.#unsaved.has(key)) return this.#unsaved.get(key)?.value;
    const text = this.#storage?.getItem(PREFIX + key) ?? null;
    if (this.#parsed.get(key)?.text !== text) this.#parsed.set(key, { text, ...unwrapped(text) });
    return this.#parsed.get(key)?.value;
  }

  /** @param {string} key @param {any} value Null deletes it. */
  write(key, value) {
    if (this.read(key) === value) return;
    this.#unsaved.set(key, { value, error: "" });
    // There may now be room for what failed before.
    for (const [one, held] of [...this.#unsaved].reverse()) {
      do held.error = this.#save(one, held.value);
      while (held.error === FULL && this.makeRoom());
      if (!held.error) this.#unsaved.delete(one);
    }
    this.onChange();
  }

  /** For what can be done without. It says whether it was saved. @param {string} key @param {any} value */
  offer(key, value) {
    this.read(key);
    return !this.#save(key, value);
  }

  /** @param {string} start */
  keys(start) {
    const stored = Object.keys(this.#storage ?? {})
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => key.slice(PREFIX.length));
    return [...new Set([...stored, ...this.#unsaved.keys()])].filter((key) => key.startsWith(start) && this.read(key));
  }

  /** @param {string} key @param {any} value */
  #save(key, value) {
    const text = value === null ? null : JSON.stringify({ format: FORMAT, value });
    if (!this.#storage) return "This browser lets the page store nothing";
    const known = this.#parsed.get(key);
    if (known?.isForeign) return "A newer Rulewright has stored this game";
    if (known?.text !== this.#storage.getItem(PREFIX + key))
      return "Another tab has changed this game since this one last saved it";
    try {
      if (text === null) this.#storage.removeItem(PREFIX + key);
      else this.#storage.setItem(PREFIX + key, text);
    } catch {
      return FULL;
    }
    this.#parsed.set(key, { text, value, isForeign: false });
    return "";
  }
}

/** What this release cannot read, it must not replace. @param {string | null} text */
function unwrapped(text) {
  try {
    const { format, value } = text === null ? { format: FORMAT, value: null } : JSON.parse(text);
    return { value: format === FORMAT ? value : null, isForeign: format !== FORMAT };
  } catch {
    return { value: null, isForeign: true };
  }
}
