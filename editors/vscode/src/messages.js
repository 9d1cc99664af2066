// What to tell someone whose Rulewright cannot be started. A notification is one paragraph of plain text.

const INSTALL =
  'In a clone of its repository, run: pip install ".[lsp]" — or, from anywhere: pip install "rulewright[lsp] @ git+ADDRESS", with the address of that repository.';

/** @param {string} setting */
export function whenMissing(setting) {
  return setting.trim()
    ? `There is no program at "${setting}", which the setting rulewright.path names. Mend it, or empty it.`
    : `Rulewright is not in this folder's .venv or on the PATH. If you have it elsewhere, set its path. If not, install it. ${INSTALL}`;
}

/**
 * @param {string} program
 * @param {string} complaint what it wrote as it failed
 */
export function whenRefused(program, complaint) {
  if (complaint.includes("no command `lsp`")) {
    return `The Rulewright at ${program} is too old to help an editor. Upgrade it, with its own pip. ${INSTALL}`;
  }
  if (complaint.includes("[lsp]")) {
    return `The Rulewright at ${program} lacks its lsp extra. Add it, with its own pip. ${INSTALL}`;
  }
  return `${program} could not start: ${complaint.split("\n").at(-1)}`;
}
