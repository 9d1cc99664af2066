// What is typed, by name. Names are the same in any case.

/** @param {string} one @param {string} other */
export const isSame = (one, other) => one.toLowerCase() === other.toLowerCase();

/** @param {import("./types.js").Texts} texts @param {string} name */
export const textFor = (texts, name) => Object.entries(texts).find(([key]) => isSame(key, name))?.[1] ?? "";

/** @param {import("./types.js").Texts} texts @param {(name: string) => boolean} isKept */
export const only = (texts, isKept) => Object.fromEntries(Object.entries(texts).filter(([name]) => isKept(name)));

/** @param {import("./types.js").Texts} texts @param {string} name @param {string} text */
export const withText = (texts, name, text) => ({
  ...only(texts, (key) => key === name || !isSame(key, name)),
  [name]: text,
});

/** @param {string[]} names @param {string} name */
export const isAmong = (names, name) => names.some((one) => isSame(one, name));

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const newId = () => [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
