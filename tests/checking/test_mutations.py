"""Single slips in the bundled files. They are found with PyYAML and regular expressions, not with the engine."""

import re
import shutil
from random import Random

import pytest
import yaml

import rulewright
from support import RULESETS, seeds

SYSTEMS = ["d20-athletics", "d100-acrobatics"]
PROSE = ("title", "about", "source", "assumption", "text", "unit", "include", "examples", "type", "combine", "columns")
NOT_NAMES = re.compile(r"(\d*d\d+|if|else|and|or|not|yes|no|n|a|\d+)")
CLOSED_RANGE = re.compile(r"(-?\d+)( to |-)(\d+)")


def scalars(node, keys=()):
    """Each scalar value and key of a file, with the keys above it."""
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            yield (*keys, key.value), key, True
            yield from scalars(value, (*keys, key.value))
    elif isinstance(node, yaml.ScalarNode):
        yield keys, node, False


def slips(text):
    """Each is (kind, start, end, replacement, the lines on which it may be reported)."""
    lines = text.splitlines(keepends=True)
    starts = [sum(map(len, lines[:number])) for number in range(len(lines) + 1)]
    for keys, node, is_key in scalars(yaml.compose(text)):
        start, line = node.start_mark.index, node.start_mark.line
        in_rules = not any(key in PROSE for key in keys)
        in_rules &= keys[-2:-1] != ("outcomes",)
        is_range = keys[-1] == "at" or keys[-2:-1] == ("steps",) or (is_key and keys[-2:-1] == ("rows",))
        if in_rules and not is_key and not is_range and not node.style and keys[-1] != "default":
            for name in re.finditer(r"\w+", node.value):
                if not NOT_NAMES.fullmatch(name.group()):
                    yield "misspell a reference", start + name.end(), start + name.end(), "q", {line + 1}
        if is_key and node.value in ("title", "rows", "outcomes", "effects", "default", "value", "steps", "inputs"):
            yield "misspell a key", start + 1, start + 2, "", {line + 1}
        if in_rules and is_range and (match := CLOSED_RANGE.fullmatch(node.value)) and match.group(3) != "00":
            for change in (-1, 1):
                edge = str(int(match.group(3)) + change)
                yield "move an edge", start + match.start(3), start + match.end(3), edge, {line + 1, line + 2}
            yield "drop a row", starts[line], starts[line + 1], "", set(range(line - 3, line + 3))
        if is_key and keys[-2:-1] in (("rows",), ("steps",)):
            yield "drop any row", starts[line], starts[line + 1], "", None
        if is_key:
            yield "break an indent", starts[line], starts[line], " ", None
            yield "break an indent", starts[line], starts[line] + 2 * (node.start_mark.column > 0), "", None
            yield "drop a line", starts[line], starts[line + 1], "", None


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    "kind",
    [
        "misspell a reference",
        "misspell a key",
        "move an edge",
        "drop a row",
        "drop any row",
        "break an indent",
        "drop a line",
    ],
)
def test_a_slip(tmp_path, system, kind):
    folder = shutil.copytree(RULESETS / system, tmp_path / system)
    texts = {path: path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.yaml"))}
    found = [(path, slip) for path, text in texts.items() for slip in slips(text) if slip[0] == kind]
    assert found or (system, kind) in [("d20-athletics", "move an edge"), ("d20-athletics", "drop a row")]
    for path, (_, start, end, replacement, lines) in Random(kind).sample(found, min(len(found), len(seeds(35)))):
        path.write_text(texts[path][:start] + replacement + texts[path][end:], encoding="utf-8")
        errors = [problem for problem in rulewright.check(folder) if problem.severity == "error"]
        path.write_text(texts[path], encoding="utf-8")
        if lines:
            where = f"{path.name}: {texts[path][start - 30 : end + 10]!r}"
            assert errors, where
            assert any(error.file.endswith(path.name) and error.line in lines for error in errors), (where, errors)
        if kind.startswith("misspell"):
            assert len(errors) == 1, errors
