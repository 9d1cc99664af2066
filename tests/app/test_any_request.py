"""Requests come in part from strangers' links."""

import json
import os
import sys
from base64 import b64encode
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

from rulewright.app import answer
from rulewright.loading.storage import BUNDLED
from support import seeds

ASKS = [
    *("game", "gallery", "form", "table", "roll", "odds", "handout", "read_sheets", "write_sheet", "start", "copy"),
    *("bake", "pack", "unpack", "check", "complete", "hover", "definition", "examples", "paste"),
    *("add_file", "add_house_rule", "rename_file", "delete_file", "trial", "mentions", "rename"),
]
RULES = """
inputs:
  most: {type: integer, default: 4}
  HP: {type: integer, min: 0, max: most, stops: yes, default: most}
  motto: {type: text, default: none}
  dark: {type: flag, shared: yes}
characters: {rat: {most: 2}}
tables:
  loot: {die: d2, cells: text, rows: {1: coin, 2: rag}}
actions:
  hit: {inputs: {target: character, all: {type: group, default: []}}, set: {target.HP: target.HP - d2 - HP, dark: yes}}
  look: {roll: d4 + HP, outcomes: {"no": {at: 3 or less}, "yes": {at: 4+, effects: {seen: motto}}}}
examples: {one: {action: look, dice: [1], expect: {outcome: "yes"}}}
"""
WHOLE = {
    "project": {
        "main": "a/game.yaml",
        "files": {"a/game.yaml": RULES, "house.yaml": "extends: a/game.yaml\nchange: {inputs.most.default: 5}"},
        "links": {},
        "house_rules": ["house.yaml"],
        "sheets": ["rat"],
    },
    "with": ["house"],
    "action": "hit",
    "formula": "d4 + HP",
    "me": "@a",
    "inputs": {"target": "rat", "all": "@a,rat", "HP": "2", "motto": "Hi"},
    "characters": [{"id": "a", "name": "Ana", "scores": {"HP": "1", "motto": "Ho"}, "source": "HP: 2 # Ow\ndark: no"}],
    "scene": {"dark": "no"},
    "seed": 1,
    "dice": None,
    "vary": [{"name": "HP", "over": "1..2"}],
    "compare": True,
    "file": "a/game.yaml",
    "offset": RULES.index("most, stops"),
    "text": "d2 Sky\n1 Sun\n2 Rain",
    "name": "sky",
    "section": "tables",
    "options": {"name": "sky", "header": True, "die": "d2", "key": "1", "columns": {"a": "HP"}},
    "uploads": [{"file": "b.yaml", "data": b64encode(b"HP: 1\nmotto: Hey").decode()}],
}
TEXTS = [
    *("", " ", ".", "..", "/", "a", "a/", "./a//game.yaml", "a/game.yaml/b.yaml", "/house.yaml", "../house.yaml"),
    *("house.yaml", "b.zip", "fate-dice", "flat-d100", "me", "@a", "@", "rat", "rat,rat", "look", "loot", "(formula)"),
    *("HP", "most", "motto", "dark", "name", "notes", "target", "all", "target.HP", "all.1.HP", "(me)", "<<", "a: [b]"),
    *("\0", "\ud800", "\udcff", "\ufeff", "🎲", "\n", "\u2028", '"', '""', "{", "*x", "- a", "? [a]\n: b", "=", ","),
    *(
        "0",
        "-1",
        "1/0",
        "1..",
        "2..1",
        "1..1e9",
        "9" * 5000,
        "d0",
        "1,2",
        "x" * 5000,
        "extends: house.yaml",
        "extends:",
    ),
]
OTHERS = [None, True, -1, 2.0, 1e300, 10**30, [], {}, ["a"], {"a": "b"}]


def places_in(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places_in(value)


def mutated(random, texts):
    request = deepcopy(WHOLE) | {"action": random.choice(["hit", "hit", "look", "loot", "(formula)"])}
    for _ in range(random.randint(1, 3)):
        holder, key = random.choice(list(places_in(request)))
        value, text, how = holder[key], random.choice(texts), random.random()
        if how < 0.1:
            del holder[key]
        elif how < 0.15:
            holder[key] = deepcopy(random.choice(OTHERS))
        elif how < 0.35 and isinstance(holder, dict):
            holder[text] = holder.pop(key)
        elif isinstance(value, dict):
            value[text] = random.choice(texts)
        elif isinstance(value, list):
            value.append(deepcopy(value[0]) if value and how < 0.7 else text)
        elif isinstance(value, str) and how < 0.5:
            cut = random.randint(0, len(value))
            holder[key] = value[:cut] + text + value[cut + random.randint(0, 2) :]
        else:
            holder[key] = random.randrange(800) if isinstance(value, int) else text
    return request


def answered(request):
    return json.loads(answer(request if isinstance(request, str) else json.dumps(request), lambda done, total: None))


@pytest.mark.parametrize("ask", ASKS)
def test_no_request_raises(ask):
    uploads = {"paste": [], "unpack": [{"file": "b.yaml", "data": b64encode(RULES.encode()).decode()}]}
    assert "error" not in answered(WHOLE | {"ask": ask, "uploads": uploads.get(ask, WHOLE["uploads"])})
    for seed in seeds(60):
        request = mutated(Random(f"{ask} {seed}"), TEXTS) | {"ask": ask}
        found = answered(request)
        assert "error" not in found or found["error"]["message"] or found["error"]["problems"], request


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"ask": "eval"}', '{"ask": 1}', '{"ask": "game", "seed": NaN}'])
def test_what_is_no_request(text):
    assert answered(text)["error"]["message"]


_watched = []
sys.addaudithook(
    lambda event, given: _watched and event in ("open", "os.listdir", "os.scandir") and _watched.append(given[0])
)


def test_no_file_of_this_computer_is_read(write, tmp_path):
    write("title: swordfish\nactions: {hit: {text: swordfish}}", "secret/ruleset.yaml")
    write("motto: swordfish", "secret/sheet.yaml")
    climbing = BUNDLED / os.path.relpath(tmp_path, BUNDLED)
    names = "secret", "secret/ruleset.yaml", "secret/sheet.yaml", "secret/*.yaml"
    paths = [
        (top / name).as_posix() for top in (Path(), tmp_path, climbing, climbing.relative_to(BUNDLED)) for name in names
    ]
    lines = [
        form.format(json.dumps(path)) for path in paths for form in ("extends: {}", "include: {}", "use: {{{}: [hit]}}")
    ]
    requests = [mutated(Random(seed), paths * 3 + lines) | {"ask": ASKS[seed % len(ASKS)]} for seed in seeds(200)]
    for path in paths:
        requests += [{"ask": ask, "project": {"main": path, "files": {}}} for ask in ("game", "copy", "bake", "check")]
        requests += [WHOLE | {"ask": "roll", "inputs": {"target": "rat", name: path}} for name in ("target", "all")]
        requests += [WHOLE | {"ask": "odds", "vary": [{"name": "target", "over": path}]}]
        requests += [WHOLE | {"ask": "check", "file": path}, WHOLE | {"ask": "roll", "me": path}]
        requests += [
            WHOLE | {"ask": "game", "project": WHOLE["project"] | {key: [path]}} for key in ("sheets", "house_rules")
        ]
        requests += [WHOLE | {"ask": "bake", "project": WHOLE["project"] | {"links": {"a/game.yaml": path}}}]
    requests += [{"ask": "game", "project": {"main": "a.yaml", "files": {"a.yaml": line}}} for line in lines]
    _watched.append(BUNDLED)
    try:
        answers = json.dumps(list(map(answered, requests)))
        touched = [Path(path).resolve() for path in _watched if isinstance(path, str | Path)]
    finally:
        _watched.clear()
    assert "swordfish" not in answers
    assert len(touched) > 1
    assert not [path for path in touched if path.is_relative_to(tmp_path.resolve())]
