// Finds the sections of the manual that have all of some words.

/** @typedef {import("./types.js").ManualPage} ManualPage */

const [LETTERS_BEFORE, LETTERS_AFTER] = [50, 130];
const [FOR_THE_WHOLE_TITLE, FOR_A_WORD_OF_THE_TITLE, FOR_THE_PHRASE, MOST_FOR_REPEATS] = [30, 10, 5, 4];

/** The best first. @param {ManualPage[]} pages @param {string} sought */
export function search(pages, sought) {
  const words = sought.toLowerCase().split(/\s+/).filter(Boolean);
  const phrase = words.join(" ");
  const found = pages.flatMap(({ sections }) =>
    sections.flatMap((section) => {
      const [title, text] = [section.title.toLowerCase(), section.text.toLowerCase()];
      if (!words.every((word) => title.includes(word) || text.includes(word))) return [];
      const forWord = (/** @type {string} */ word) =>
        (title.includes(word) ? FOR_A_WORD_OF_THE_TITLE : 0) + Math.min(text.split(word).length - 1, MOST_FOR_REPEATS);
      const score = words.reduce(
        (sum, word) => sum + forWord(word),
        (title === phrase ? FOR_THE_WHOLE_TITLE : 0) + (text.includes(phrase) ? FOR_THE_PHRASE : 0),
      );
      const match = [phrase, ...words].find((one) => text.includes(one)) ?? "";
      const excerpt = around(section.text, text.indexOf(match), match.length);
      return [{ section, page: sections[0], score, excerpt }];
    }),
  );
  return found.sort((one, other) => other.score - one.score);
}

/** What comes before a match, the match, and what follows, in whole words. @param {string} text @param {number} at @param {number} length */
function around(text, at, length) {
  const [before, after] = [text.slice(0, at), text.slice(at + length)];
  return [
    before.length > LETTERS_BEFORE ? before.slice(-LETTERS_BEFORE).replace(/^\S*/, "…") : before,
    text.slice(at, at + length),
    after.length > LETTERS_AFTER ? after.slice(0, LETTERS_AFTER).replace(/\S*$/, "…") : after,
  ];
}
