// Without the server, only a guess can tell who would want to hear that it is missing.
import schema from "../../../schemas/ruleset.schema.json" with { type: "json" };

const FORMAT_KEYS = Object.keys(schema.properties);
// Other formats have `include`, `inputs` and `extends` too, and often nothing else.
const TELLING_KEYS = ["actions", "tables", "ladders", "characters", "chapters", "change", "add", "remove"];

/**
 * @param {string} path
 * @param {string} text
 */
export function looksLikeRules(path, text) {
  const keys = Array.from(text.matchAll(/^["']?(\w[^:"'\n]*)["']?:/gm), ([, key]) => key);
  const ours = keys.filter((key) => FORMAT_KEYS.includes(key));
  const isTelling = /(^|[\\/])ruleset\.ya?ml$/.test(path) || ours.some((key) => TELLING_KEYS.includes(key));
  return isTelling && 2 * ours.length > keys.length;
}
