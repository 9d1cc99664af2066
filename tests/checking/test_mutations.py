"""Single slips in the bundled files.

They are made and judged with PyYAML, the schema and regular expressions, not with the engine's checks. A slip that
these cannot judge must be reported in a rule that it touches, or else leave rules that can be played.
"""

import json
import re
from functools import cache
from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple

import jsonschema
import pytest
import yaml

import rulewright
from support import CASES, ROOT, RULESETS, seeds

SYSTEMS = ["d20-athletics", "d100-acrobatics"]
WITH_STEPS = CASES / "steps" / "delve.yaml"
EDITOR = jsonschema.Draft7Validator(json.loads((ROOT / "schemas" / "ruleset.schema.json").read_bytes()))
LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
PROSE = (
    "title",
    "about",
    "rule",
    "source",
    "assumption",
    "text",
    "unit",
    "include",
    "examples",
    "type",
    "combine",
    "columns",
)
PROSE += ("ask", "take")
NAMED = ("inputs", "values", "tables", "ladders", "actions")
WORDS = (("rows",), ("steps",), ("outcomes",))
NOT_NAMES = re.compile(r"(\d*d\d+|if|else|and|or|not|yes|no|n|a|\d+)")
RANGE = re.compile(r"(-?\d+)(?:(?: to |-)(-?\d+)|(\+)|( or less))?")


class Slip(NamedTuple):
    kind: str
    file: str
    line: int
    start: int
    end: int
    replacement: str
    # Where it must be reported, if the way in which it was made tells that.
    lines: frozenset[int] = frozenset()


@cache
def texts_of(system):
    return {path.name: path.read_text(encoding="utf-8") for path in sorted((RULESETS / system).glob("*.yaml"))}


@cache
def composed(text):
    return yaml.compose(text, LOADER)


def entries(node, keys=()):
    """Each key of a file and its value, with the keys down to it."""
    for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
        yield (*keys, key.value), key, value
        yield from entries(value, (*keys, key.value))


def line_of(node):
    return node.start_mark.line + 1


def lines_of(key, value):
    """A block ends where the next thing starts."""
    is_block = not isinstance(value, yaml.ScalarNode) and not value.flow_style
    return range(line_of(key), max(value.end_mark.line + (not is_block), line_of(key)) + 1)


def edges(node):
    """The least and the greatest number of a range, with None for an open end."""
    if match := isinstance(node, yaml.ScalarNode) and not node.style and RANGE.fullmatch(node.value):
        first, last, or_more, or_less = match.groups()
        if last != "00":
            return None if or_less else int(first), None if or_more else int(last or first)
    return None


def ranges_in(keys, mapping):
    """Each row, step or outcome that has a range: its edges, where they are written, and its lines."""
    for key, value in mapping.value if keys[-1:] in WORDS else ():
        parts = {name[0]: part for name, _, part in entries(value) if len(name) == 1}
        written = key if keys[-1] == "rows" else parts.get("at", value if keys[-1] == "steps" else key)
        if edges(written) and (keys[-1] == "rows" or "if" not in parts):
            yield edges(written), written, lines_of(key, value)


@cache
def slips(file, text):
    starts = [0, 0, *accumulate(map(len, text.splitlines(keepends=True)))]
    found = []

    def slip(kind, line, start, end, replacement="", lines=()):
        found.append(Slip(kind, file, line, start, end, replacement, frozenset(lines)))

    for keys, key, value in entries(composed(text)):
        line, start = line_of(key), key.start_mark.index
        in_rules = not any(one in PROSE for one in keys)
        is_formula = keys[-1] not in ("at", "default") and keys[-2:-1] not in (("outcomes",), ("steps",))
        if in_rules and is_formula and isinstance(value, yaml.ScalarNode) and not value.style:
            for name in re.finditer(r"\w+", text[value.start_mark.index : value.end_mark.index]):
                if not NOT_NAMES.fullmatch(name.group()):
                    end = value.start_mark.index + name.end()
                    slip("misspell a reference", line, end, end, "q", [text.count("\n", 0, end) + 1])
        if key.value in ("title", "rows", "outcomes", "effects", "default", "value", "steps", "inputs", "choices"):
            slip("misspell a key", line, start + 1, start + 2, "", [line])
        if in_rules and isinstance(value, yaml.MappingNode) and not value.flow_style:
            ranges = sorted(ranges_in(keys, value), key=lambda one: (one[0][0] is not None, one[0][0]))
            # With `otherwise`, a hole is no gap.
            is_closed = "otherwise" not in text[value.start_mark.index : value.end_mark.index]
            neighbours = [(low, high) for low, high in pairwise(ranges) if high[0][0] - 1 == low[0][1]]
            for ((least, most), written, own), (_, _, above) in neighbours:
                for change in (-1, 1) if is_closed and least != most else (1,):
                    moved = f"{most + change} or less" if least is None else f"{least} to {most + change}"
                    where = written.start_mark.index, written.end_mark.index
                    slip("move an edge", line_of(written), *where, moved, [line, *own, *above])
            for (below, middle), (same, above) in pairwise(neighbours if is_closed else ()):
                if middle is same:
                    own = middle[2]
                    around = [one - len(own) * (one > own[0]) for one in (line, *below[2], *above[2])]
                    slip("drop a middle row", own[0], starts[own[0]], starts[own[-1] + 1], "", around)
        if keys[-2:-1] in (("rows",), ("steps",)):
            slip("drop any row", line, starts[line], starts[lines_of(key, value)[-1] + 1])
        if not text[starts[line] : start].strip():
            slip("break an indent", line, starts[line], starts[line], " ")
            if key.start_mark.column:
                slip("break an indent", line, starts[line], starts[line] + 2)
            slip("drop a line", line, starts[line], starts[line + 1])
    return found


def rules_of(text):
    """The lines and the words of each named thing, and of each top-level key that holds none."""
    lines = text.splitlines()
    for keys, key, value in entries(composed(text)):
        if len(keys) == 2 or (len(keys) == 1 and not isinstance(value, yaml.MappingNode)):
            own = lines_of(key, value)
            yield keys, own, set(re.findall(r"\w+", " ".join(lines[own[0] - 1 : own[-1]])))


def as_data(node):
    if isinstance(node, yaml.MappingNode):
        own = {key.value: as_data(value) for key, value in node.value}
        merged = own.pop("<<") if isinstance(own.get("<<"), dict) else {}
        return merged | own
    return list(map(as_data, node.value)) if isinstance(node, yaml.SequenceNode) else node.value or None


def in_formulas(texts):
    """The words in formulas, less those in quotes and those that name a field or an argument."""
    return {
        word
        for text in texts.values()
        for keys, _, value in entries(composed(text))
        if isinstance(value, yaml.ScalarNode) and not any(key in PROSE or key in ("at", "default") for key in keys)
        for word in re.findall(r"(?<![.'\w])\w+\b(?!'|=[^=])", value.value)
    }


def names_in(texts):
    keys = [keys for text in texts.values() for keys, _, _ in entries(composed(text))]
    return {one[-1].partition("(")[0] for one in keys if one[-2:-1] and one[-2] in (*NAMED, "effects", "do")}


def is_surely_wrong(before, after, file):
    paths = [keys for keys, _, _ in entries(composed(after[file]))]
    is_repeated = len(set(paths)) < len(paths)
    is_lost = (names_in(before) - names_in(after)) & in_formulas(after)
    return is_repeated or is_lost or not EDITOR.is_valid(as_data(composed(after[file])))


def touched(before, after, slip):
    """The lines of the rules at the slip, of those that it changed or that use these, and of the examples."""
    old, new = (
        {keys: as_data(value) for keys, _, value in entries(composed(one[slip.file]))} for one in (before, after)
    )
    changed = {keys[:2] for keys in old.keys() | new.keys() if len(keys) > 1 and old.get(keys, 0) != new.get(keys, 0)}
    names = {keys[1].partition("(")[0] for keys in changed}
    names |= {keys[-1] for keys in old.keys() - new.keys() if keys[-2:-1] in WORDS}
    places = {(slip.file, line) for line in range(slip.line - 1, slip.line + 2)}
    for file, text in after.items():
        for keys, lines, words in rules_of(text):
            if keys in changed or names & words or keys[0] == "examples":
                places.update((file, line) for line in lines)
    return places


def any_answer(question):
    if question.has_default:
        return question.usual
    return list(question.choices[: question.take[0]]) if question.take else question.choices[0]


def play(texts):
    """Rolls each action of the examples, from their inputs. A fault in the rules raises RuleError."""
    rules = rulewright.load(".", files=texts)
    examples = [one for text in texts.values() for one in (as_data(composed(text)).get("examples") or {}).values()]
    assert examples
    for example in examples:
        # Without its `include`, a ruleset is a smaller one.
        for seed in range(5) if example["action"] in rules.actions else ():
            rules.roll(example["action"], example.get("inputs"), seed=seed, choose=any_answer)


def judge(before, slip):
    """Whether the slip was reported."""
    text = before[slip.file]
    after = before | {slip.file: text[: slip.start] + slip.replacement + text[slip.end :]}
    # The files have no warning without the slip, and a gap that is not sure to be met is one.
    problems = rulewright.check(".", files=after)
    places = {(problem.file, problem.line) for problem in problems}
    story = slip, text[max(slip.start - 30, 0) : slip.end + 30], problems
    if slip.lines:
        assert places & {(slip.file, line) for line in slip.lines}, story
        if slip.kind.startswith("misspell"):
            assert [problem.severity for problem in problems].count("error") == 1, story
        return True
    try:
        data = as_data(composed(after[slip.file]))
    except yaml.MarkedYAMLError as error:
        last = max(error.problem_mark.line + 1, slip.line)
        assert places & {(slip.file, line) for line in range(slip.line - 1, last + 1)}, story
        return True
    if data == as_data(composed(text)):
        assert not problems, story
    elif problems or is_surely_wrong(before, after, slip.file):
        assert places & touched(before, after, slip), story
    else:
        play(after)
    return bool(problems)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    "kind",
    [
        "misspell a reference",
        "misspell a key",
        "move an edge",
        "drop a middle row",
        "drop any row",
        "break an indent",
        "drop a line",
    ],
)
def test_a_slip(system, kind):
    texts = texts_of(system)
    found = [slip for file, text in texts.items() for slip in slips(file, text) if slip.kind == kind]
    reported = [judge(texts, slip) for slip in Random(kind).sample(found, min(len(found), len(seeds(35))))]
    assert any(reported), "Every slip of this kind was harmless, so nothing was put to the test."


@pytest.mark.parametrize("kind", ["misspell a reference", "misspell a key", "break an indent", "drop a line"])
def test_every_slip_in_steps_and_questions(kind):
    texts = {"ruleset.yaml": WITH_STEPS.read_text(encoding="utf-8")}
    assert rulewright.check(".", files=texts) == []
    assert sum(judge(texts, slip) for slip in slips(*texts, *texts.values()) if slip.kind == kind) > 5
