from itertools import pairwise

import pytest

from rulewright.editing.colours import colours_in
from rulewright.editing.drafts import Draft
from support import ROOT


def coloured(text):
    lines = text.split("\n")
    parts = colours_in(Draft(lines))
    return " ".join(f"{lines[start.line][start.column : end.column]}:{colour}" for start, end, colour in parts)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("values: {é: max(4d6kh3 × élan)}", "max:function (:sign 4d6kh3:dice ×:sign élan:name ):sign"),
        ("values:\n  a: 1 if\n    yes else 'no'  # d6", "1:number if:keyword yes:keyword else:keyword"),
        ("values:\n  a: foes where it", "foes:name where:keyword it:name"),
        ("values:\n  a: '''big cat'' == b'", "==:sign b:name"),
        ('values:\n  a: "\\"big cat\\" ==\\n b"', "==:sign b:name"),
        ("values:\n  a: 2d6 +", "2d6:dice +:sign"),
        ("actions:\n  a:\n    outcomes:\n      b: {at: 6 or less}", "6 or less:range"),
        ("actions:\n  a:\n    outcomes:\n      b: 🎲 d8 {{x}} {d20} {open", "{:placeholder d20:dice }:placeholder"),
        ("actions:\n  a:\n    rule: |\n      Add\n      {b}.", "{:placeholder b:name }:placeholder"),
        ("actions:\n  a:\n    do:\n      b:\n        ask: Spend {c}?", "{:placeholder c:name }:placeholder"),
        (
            "tables:\n  a:\n    cells: text\n    rows:\n      1: Wolves\n      2: Just {d4}",
            "{:placeholder d4:dice }:placeholder",
        ),
        ("tables:\n  a:\n    columns: [b, c]\n    text_columns: [b]\n    rows:\n      1: [Axe, d8]", "d8:dice"),
        ("change:\n  actions.a.roll: old + d4", "old:name +:sign d4:dice"),
        ("change:\n  tables.a.rows.1: A pack of {d4} wolves", "{:placeholder d4:dice }:placeholder"),
    ],
)
def test_formulas_are_coloured_wherever_they_stand(text, expected):
    assert coloured(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "title: 2d6 + {aim}",
        "actions:\n  a:\n    about: Roll {2d6}.",
        "examples:\n  a:\n    expect:\n      text: A {brace}",
        "inputs:\n  a: {type: text, default: Old Tom}",
        "values:\n  a: *anchor",
        "values:\n  a: 2 🎲",
    ],
)
def test_what_is_no_formula_is_left_alone(text):
    assert coloured(text) == ""


def test_the_parts_of_a_whole_game_are_in_order_and_apart():
    for file in (ROOT / "rulesets" / "barrowlight").glob("*.yaml"):
        parts = colours_in(Draft(file.read_text(encoding="utf-8").split("\n")))
        assert all(one.start < one.end <= following.start for one, following in pairwise(parts))
        assert any(part.colour == "dice" for part in parts) or file.name != "fighting.yaml"
