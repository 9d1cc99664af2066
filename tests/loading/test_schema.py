import json
import subprocess
import sys

import jsonschema

from support import CASES, ROOT, RULESETS

SCHEMA_FILE = ROOT / "schemas" / "ruleset.schema.json"
SCHEMA = json.loads(SCHEMA_FILE.read_text(encoding="utf-8"))


def as_an_editor_sees(*paths):
    command = [sys.executable, "-m", "check_jsonschema", "--schemafile", SCHEMA_FILE, *paths]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_command_prints_a_valid_schema(run):
    assert json.loads(run("schema").out) == SCHEMA
    jsonschema.Draft7Validator.check_schema(SCHEMA)


def test_every_key_has_a_description():
    keys = [key for part in (SCHEMA, *SCHEMA["definitions"].values()) for key in part.get("properties", {}).items()]
    assert len(keys) > 80
    assert [name for name, key in keys if not key.get("description")] == []


def test_every_valid_file_is_valid_with_typed_scalars(write):
    typed = write(
        "format: 1\ntitle: 2024-01-01\ninputs: {a: {choices: [null, true], hidden: true}}\nactions: {b: {text: 1.5}}"
    )
    good = [*RULESETS.glob("*/*.yaml"), *CASES.glob("files/good*.yaml"), *CASES.glob("files/**/parts/*.yaml"), typed]
    finished = as_an_editor_sees(*good)
    assert finished.returncode == 0, finished.stdout


def test_an_editor_sees_a_misspelt_key():
    assert "outcoms" in as_an_editor_sees(CASES / "files" / "bad-unknown-key.yaml").stdout
