import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { looksLikeRules } from "../src/rule-files.js";

const RULESETS = new URL("../../../rulesets/", import.meta.url);

test("each bundled game and house rule looks like rules", () => {
  const paths = readdirSync(RULESETS, { recursive: true, encoding: "utf8" }).filter((path) =>
    /ruleset\.yaml$|^(gallery|house-rules).*\.yaml$/.test(path),
  );
  assert.ok(paths.length > 10);
  for (const path of paths) assert.ok(looksLikeRules(path, readFileSync(new URL(path, RULESETS), "utf8")), path);
});

test("other YAML does not", () => {
  for (const [path, text] of Object.entries({
    "action.yml": "name: Greet\ninputs: {}\nruns: {}",
    ".gitlab-ci.yml": "include:\n  - local: a.yml",
    ".yamllint.yaml": "extends: default",
    "automation.yaml": "alias: Lights\ntriggers: []\nactions: []",
    "ruleset.yaml": "name: main\ntarget: branch\nrules: []",
    "empty.yaml": "",
  })) {
    assert.equal(looksLikeRules(path, text), false, path);
  }
});
