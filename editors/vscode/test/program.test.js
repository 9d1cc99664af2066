import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { whenMissing, whenRefused } from "../src/messages.js";
import { complaintOf, placesToLook } from "../src/program.js";

const unix = { setting: "", folders: ["/a", "/b"], searchPath: "/usr/bin::.:bin", home: "/me", isWindows: false };
const windows = {
  setting: "",
  folders: ["C:\\My game"],
  searchPath: '"C:\\Program Files\\Py";.;D:\\bin\\;',
  home: "C:\\Me",
  isWindows: true,
};

test("each .venv comes before the PATH, of which no part is relative", () => {
  assert.deepEqual(placesToLook(unix), ["/a/.venv/bin/rulewright", "/b/.venv/bin/rulewright", "/usr/bin/rulewright"]);
  assert.deepEqual(placesToLook(windows), [
    "C:\\My game\\.venv\\Scripts\\rulewright.exe",
    "C:\\Program Files\\Py\\rulewright.exe",
    "D:\\bin\\rulewright.exe",
  ]);
});

for (const [surroundings, setting, place] of /** @type {const} */ ([
  [unix, " /opt/rw ", "/opt/rw"],
  [unix, "env/bin/rulewright", "/a/env/bin/rulewright"],
  [unix, "~/bin/rulewright", "/me/bin/rulewright"],
  [unix, "rulewright", "/usr/bin/rulewright"],
  [windows, '"E:\\My tools\\rulewright.EXE"', "E:\\My tools\\rulewright.EXE"],
  [windows, "env/Scripts/rulewright", "C:\\My game\\env\\Scripts\\rulewright.exe"],
  [windows, "~\\rulewright", "C:\\Me\\rulewright.exe"],
])) {
  test(`the setting ${setting} means only ${place}`, () => {
    assert.deepEqual(placesToLook({ ...surroundings, setting }), [place]);
  });
}

test("a missing program is to be installed, unless the setting is at fault", () => {
  assert.match(whenMissing(""), /pip install "\.\[lsp\]"/);
  assert.match(whenMissing("/opt/rw"), /"\/opt\/rw".*rulewright\.path/);
});

test("a program that fails is explained", { skip: process.platform === "win32" }, async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "a $name; with spaces "));
  context.after(() => rmSync(folder, { recursive: true }));
  const program = join(folder, "rulewright");
  const messageFor = async (/** @type {string} */ script) => {
    writeFileSync(program, script, { mode: 0o755 });
    const complaint = await complaintOf(program);
    return complaint && whenRefused(program, complaint);
  };
  const failing = (/** @type {string} */ words) => messageFor(`#!/bin/sh\necho '${words}' >&2; exit 2`);

  assert.equal(await messageFor('#!/bin/sh\necho a warning >&2; grep -q shutdown && test "$*" = lsp'), undefined);
  assert.match(`${await failing("error: There is no command `lsp`.\nChoose from `show`.")}`, /too old.*pip install/);
  assert.match(`${await failing('error: Run `pip install ".[lsp]"`.')}`, /lacks its lsp extra.*pip install/);
  assert.equal(await failing("Traceback\nImportError: yaml"), `${program} could not start: ImportError: yaml`);
  assert.match(`${await messageFor("#!/a/python/that/is/gone")}`, /could not start/);
});
