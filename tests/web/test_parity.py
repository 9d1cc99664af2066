"""The same files and seed give the same problems, rolls and odds on Pyodide as on the command line."""

import csv
import json
import os
import re
from itertools import product
from pathlib import Path

import pytest

import rulewright
from plausible import plausible
from rulewright.cli.request import whole_ruleset
from rulewright.loading.locations import bundled
from support import CASES

SEED = 7
# A file that is included is read with its main file.
MAIN_FILES = sorted({Path(whole_ruleset(str(path))).relative_to(CASES).as_posix() for path in CASES.rglob("*.yaml")})
# Their odds run up to the limit of work, which takes a quarter of a minute each.
SLOW = [
    *[("many.yaml", "make"), ("nested-tables", "find"), ("pig.yaml", "game")],
    *product(["barrowlight"], ["press_on", "meet_wanderers"]),
    *product(["d20-skirmish", "bog-lurker", "wild-swing"], ["encounter", "fight"]),
]
SEND = """([project, requests]) => {
  window.answers = Promise.all(requests.map((request) => backEnd.ask({ ...request, project })));
}"""


@pytest.fixture(scope="module")
def page(browser, open_back_end):
    with browser.new_context() as context:
        yield open_back_end(context.new_page())


def requests_and_commands(name, analysis):
    """The problems; and a roll and the odds of each action, and of each table that can be rolled."""
    yield {"ask": "game"}, ["check", name, "--format", "json"]
    if not analysis:
        return
    plays = [(one.name, *plausible(analysis, one)) for one in analysis.rules.actions.values()]
    plays += [(one.name, "", {}) for one in analysis.rules.tables.values() if one.rolling]
    for action, me, inputs in plays:
        request = {"action": action, "me": me, "inputs": inputs, "seed": SEED, "compare": False}
        words = [name, action, *map("=".join, inputs.items()), *["--sheet", me] * bool(me), "--seed", SEED]
        yield request | {"ask": "roll", "takes_usual": True}, ["roll", *words, "--usual"]
        if (name, action) not in SLOW or os.environ.get("SOAK"):
            yield request | {"ask": "odds"}, ["odds", *words, "--format", "csv"]


def assert_same_problems(found, finished):
    keys = "file", "line", "column", "severity", "code", "message", "hint"
    assert [{key: one[key] for key in keys} for one in found["problems"]] == json.loads(finished.out)["problems"]


def assert_same_roll(found, finished):
    def as_printed(line):
        value = line["value"] and (" " if line["label"].endswith("?") else ": ") + line["value"]
        said = line["label"] + value + (line["detail"] and f"  ({line['detail']})")
        return "  " * (line["depth"] + 1) + said

    working = ["", *map(as_printed, found["working"])] * bool(found["working"])
    result = "Result: " + "\n  ".join(line["text"] for line in found["told"])
    answers = re.search(" --(answers .*|usual)", finished.out)
    ending = [
        *(f"Note: {note}" for note in found["notes"]),
        *[f"Repeat this roll with --seed {SEED}{answers.group() if answers else ''}"] * bool(found["seed"]),
    ]
    heading, _, rest = re.sub(r"  \[house rule: .*\]$", "", finished.out, flags=re.MULTILINE).partition("\n")
    assert found["headline"].casefold() == heading.casefold()
    assert "\n".join([*found["credits"], *working, "", result, *ending, ""]) == rest


def assert_same_odds(found, finished):
    """The page also names the house rules that are on, in a last column."""
    ours, theirs = (list(csv.reader(text.splitlines())) for text in (found["csv"], finished.out))
    assert [row[:-1] if ours[0][-1] == "house rules" else row for row in ours] == theirs


def assert_same_refusal(found, finished):
    assert finished.status == 1
    assert found["error"]["problems"]
    for one in found["error"]["problems"]:
        assert f"{one['file']}:{one['line']}:{one['column']}: error: {one['message']}" in finished.err


def assert_same_question(found, finished):
    """It has no usual answer."""
    assert finished.status == 2
    assert "has no `default`" in finished.err
    text = found["next_question"]["text"] if "next_question" in found else found["error"]["message"].split("`")[1]
    assert text in finished.err


def assert_parity(page, run, project, pairs):
    # The browser works while the commands run.
    page.evaluate(SEND, [project, [request for request, _ in pairs]])
    commands = [run(*words) for _, words in pairs]
    checks = {"game": assert_same_problems, "roll": assert_same_roll, "odds": assert_same_odds}
    answers = page.evaluate("answers")
    for (request, _), found, finished in zip(pairs, answers, commands, strict=True):
        if "next_question" in found or found.get("error", {}).get("is_guidance"):
            assert_same_question(found, finished)
        else:
            (assert_same_refusal if "error" in found else checks[request["ask"]])(found, finished)
    return answers


@pytest.mark.parametrize("name", bundled())
def test_a_bundled_ruleset(page, run, name):
    pairs = list(requests_and_commands(name, rulewright.load(name).analysis))
    answers = assert_parity(page, run, {"main": name, "files": {}}, pairs)
    assert not [found for found in answers if "error" in found]


def test_house_rules_stacked_varied_and_compared(page, run):
    inputs, ticked = {"DEX": "18", "rank": "6"}, ["flat-d100", "gritty-falls"]
    request = {"ask": "odds", "action": "drop_down", "inputs": inputs, "with": ticked}
    words = ["diff", "d100-acrobatics", ticked[0], "drop_down", "DEX=18", "rank=6", "--with", ticked[1]]
    pair = (
        request | {"vary": [{"name": "height", "over": "15..25"}]},
        [*words, "--vary", "height=15..25", "--format", "csv"],
    )
    (found,) = assert_parity(page, run, {"main": "d100-acrobatics", "files": {}}, [pair])
    assert "chance of any damage" in found["csv"]


@pytest.mark.parametrize("case", MAIN_FILES)
def test_a_case_file(page, run, monkeypatch, case):
    folder, _, name = case.partition("/")
    monkeypatch.chdir(CASES / folder)
    paths = (CASES / folder).rglob("*.yaml")
    files = {
        path.relative_to(CASES / folder).as_posix(): path.read_bytes().decode(errors="surrogateescape")
        for path in paths
    }
    is_good = all(problem.severity != "error" for problem in rulewright.check(name))
    pairs = list(requests_and_commands(name, is_good and rulewright.load(name).analysis))
    assert_parity(page, run, {"main": name, "files": files}, pairs)
