"""Foundry's and Datasworn's tables. Every chance is worked out from the source's rules."""

import json
import random
from collections import Counter
from fractions import Fraction

import pytest
import yaml

import rulewright
from rulewright.importing.conversion import import_tables
from rulewright.importing.options import File, Options
from rulewright.problems import UsageError

GEMS_ID = "gems000000000001"


def result(low, high, text="", **more):
    return {"range": [low, high], "text": text, **more}


def table(name, formula, *results, **more):
    return {"name": name, "formula": formula, "results": list(results), **more}


GEMS = table("Gems", "1d3", result(1, 2, "jet"), result(3, 3, "opal"))


def imported(*documents, file="a.json", **options):
    texts = (one if isinstance(one, str) else json.dumps(one) for one in documents)
    return import_tables([File(file, text.encode()) for text in texts], Options(**options))


def tables(done):
    return yaml.load(done.yaml, yaml.BaseLoader)["tables"]


def rules(done, formula):
    return rulewright.formula(formula, rulewright.load("a.yaml", files={"a.yaml": done.yaml}))


def chances(done, formula):
    return dict(rules(done, formula).odds(rulewright.FORMULA).effects["value"].values)


def rolled(done, formula, *dice):
    return rules(done, formula).roll(rulewright.FORMULA, dice=list(dice)).effects["value"]


def says(done, words):
    return any(words in note for note in done.notes)


@pytest.mark.parametrize(
    "link",
    [
        {"type": 1, "collection": "RollTable", "resultId": GEMS_ID},
        {"type": 2, "collection": "world.loot", "resultId": GEMS_ID},
        {"type": "document", "documentCollection": "RollTable", "documentId": GEMS_ID},
        {"type": "pack", "documentCollection": "world.loot", "documentId": GEMS_ID},
        {"type": "document", "documentUuid": f"Compendium.world.loot.RollTable.{GEMS_ID}"},
        {"text": f"<p>@UUID[RollTable.{GEMS_ID}]{{Gems}}</p>"},
        {"text": f"@Compendium[world.loot.{GEMS_ID}]{{Gems}}"},
        {"text": "@RollTable[Gems]"},
    ],
)
@pytest.mark.parametrize(
    "identity", [{"_id": GEMS_ID, "name": "Stones"}, {"flags": {"core": {"sourceId": f"RollTable.{GEMS_ID}"}}}, {}]
)
def test_a_link_to_a_table_in_another_file_rolls_it(link, identity):
    if link.get("text") == "@RollTable[Gems]":
        identity = identity | {"name": "Gems"}
    done = imported(table("Loot", "1d4", result(1, 3, "coins"), result(4, 4, "Gems") | link), GEMS | identity)
    assert chances(done, "loot") == {"coins": Fraction(3, 4), "jet": Fraction(1, 6), "opal": Fraction(1, 12)}
    assert not done.notes


def test_an_exports_file_name_tells_its_id():
    loot = table("Loot", "1d1", result(1, 1, f"@UUID[RollTable.{GEMS_ID}]"))
    files = [
        File(name, json.dumps(one).encode())
        for name, one in [("a.json", loot), (f"fvtt-RollTable-gems-{GEMS_ID}.json", GEMS)]
    ]
    assert rolled(import_tables(files, Options()), "loot", 1, 3) == "opal"


def test_a_table_rolls_itself_twice():
    again = result(2, 2, "Omens", type="document", documentUuid="RollTable.a")
    done = imported(table("Omens", "1d2", result(1, 1, "crow"), again, again, _id="a"), name="t")
    assert rolled(done, "t", 2, 1, 2, 1, 1) == "crow; crow; crow"


def test_an_item_is_not_taken_for_the_table_of_its_name():
    item = result(1, 1, "Gems", type=2, collection="world.items", resultId="item000000000001")
    done = imported(table("Gems", "1d1", item, _id=GEMS_ID))
    assert chances(done, "gems") == {"Gems": 1}
    assert says(done, "Kept only the name of `Gems`")


@pytest.mark.parametrize(("others", "note"), [([], "`Gems`, which is not there"), ([GEMS, GEMS], "`gems` or `gems_2`")])
def test_a_link_that_finds_no_one_table_is_named(others, note):
    done = imported([table("Loot", "1d1", result(1, 1, f"See @UUID[RollTable.{GEMS_ID}]{{Gems}}.")), *others])
    assert chances(done, "loot") == {"See Gems.": 1}
    assert says(done, note)


@pytest.mark.parametrize("seed", range(8))
def test_a_roll_draws_every_result_that_covers_it(seed):
    rng = random.Random(seed)
    ranges = [(-2, 8), *(sorted(rng.choices(range(-2, 9), k=2)) for _ in range(5))]
    rng.shuffle(ranges)
    done = imported(table("T", "2d6-4", *(result(*ends, f"r{at}") for at, ends in enumerate(ranges))))
    expected = Counter()
    for total in (one + other - 4 for one in range(1, 7) for other in range(1, 7)):
        expected["; ".join(f"r{at}" for at, (low, high) in enumerate(ranges) if low <= total <= high)] += Fraction(
            1, 36
        )
    assert chances(done, "t") == expected


@pytest.mark.parametrize(
    ("text", "dice", "words"),
    [
        ("You are &amp;Reference[prone apply=false].", [], "You are prone."),
        ("@UUID[Compendium.a.b.Item.Slow] hits @Actor[imp0000000000001]{the imp}", [], "Slow hits the imp"),
        ("A @Check[type:reflex|dc:20|basic:true] save", [], "A DC 20 reflex basic save"),
        ("Take @Damage[(2d6+1)[fire]]", [], "Take (2d6+1) fire"),
        ("Take [[/damage 2d6 type=cold average=true]]", [], "Take 2d6 cold damage"),
        ("Wait [[/gmr 1d4 #hours]]{a while}", [], "Wait a while (1d4)"),
        ("Wait [[/r 1d4]]{1d4 hours}", [], "Wait 1d4 hours"),
        ("[[/r 1d4 + 1]] toads", [2], "3 toads"),
        ("Find [[(1d6+2)*10]] coins and [[1d4[silver]]] rings", [3, 2], "Find 50 coins and 2 silver rings"),
        ("Heal [[@level + 1d4]]", [], "Heal @level + 1d4"),
        ("{@RollTable[Gems]} or {gems}, {{x}}", [3], "{Gems (opal)} or {gems}, {{x}}"),
        ("{[[1d4]]}", [3], "{3}"),
        ("n/a", [], "n/a"),
    ],
)
def test_markup_becomes_words_and_dice(text, dice, words):
    assert rolled(imported([table("T", "1d1", result(1, 1, text)), GEMS]), "t", 1, *dice) == words


@pytest.mark.parametrize(
    ("formula", "low", "chance"),
    [
        ("1d6 + 2", 4, Fraction(2, 6)),
        ("(1d4 + 1) * 2", 4, Fraction(1, 4)),
        ("1d6 + @skills.luck", 2, Fraction(2, 6)),
        ("2d6k", 1, Fraction(1, 36)),
        ("{1d4, 1d6}kh", 2, Fraction(4, 24)),
        ("1d8[luck] # omens", 2, Fraction(1, 4)),
        ("1d66", 10, Fraction(10, 66)),
        ("1d88", 11, Fraction(1, 8)),
    ],
)
def test_a_formula_means_what_it_does_in_foundry(formula, low, chance):
    done = imported(table("T", formula, result(1, low, "low"), result(low + 1, 99, "high")))
    assert chances(done, "t")["low"] == chance


def test_dice_that_have_no_spelling_here_are_left_for_check_to_explain():
    done = imported(table("T", "2d6r1", result(2, 12, "x")))
    assert "reroll=1" in rulewright.check("a.yaml", files={"a.yaml": done.yaml})[0].hint


def test_weights_count_where_there_is_no_formula():
    done = imported(table("T", "", result(1, 1, "a", weight=3), result(1, 1, "b", weight=1)))
    assert chances(done, "t") == {"a": Fraction(3, 4), "b": Fraction(1, 4)}


def test_a_plain_table_keeps_its_figures_and_its_gap():
    done = imported(table("Pay (d6)", "1d6", result(5, 6, "2d6"), result(1, 3, "10", drawn=True)))
    assert tables(done) == {"pay": {"die": "d6", "rows": {"1-3": "10", "5-6": "2d6"}}}
    assert says(done, "rolls again in the gaps")
    assert says(done, "Put back 1 result")


def test_the_last_line_for_a_table_in_a_db_holds():
    old = table("Gems", "1d1", result(1, 1, "glass"))
    lines = [old | {"_id": "a"}, old | {"_id": "b"}, GEMS | {"_id": "a"}, {"_id": "b", "$$deleted": True}]
    assert tables(imported("\n".join(map(json.dumps, lines)), file="a.db")) == tables(imported(GEMS))


def row(low, high, text, **more):
    return {"roll": low and {"min": low, "max": high}, "text": text, **more}


def oracle(key, dice, *rows, **more):
    return {"_id": f"oracle_rollable:p/wild/{key}", "name": key, "dice": dice, "rows": list(rows), **more}


def package(*oracles):
    contents = {one["name"]: one for one in oracles}
    return {"datasworn_version": "0.1.0", "oracles": {"wild": {"contents": contents}}}


TREE_ID = "oracle_rollable:p/wild/tree"
TREE = oracle(
    "tree",
    "1d4",
    row(1, 2, "__ash__", text2="grey"),
    row(3, 3, "[elm](asset:p/elm)", text2="green"),
    row(4, 4, "yew", text2=None),
    row(None, None, "palm"),
    column_labels={"text": "Tree", "text2": "Hue"},
)


def test_an_oracle_keeps_its_columns_and_names_a_row_without_a_roll():
    done = imported(package(TREE))
    rows = {"1-2": ["ash", "grey"], "3": ["elm", "green"], "4": ["yew", ""]}
    assert tables(done) == {"wild_tree": {"die": "d4", "columns": ["tree", "hue"], "cells": "text", "rows": rows}}
    assert says(done, "`palm`")


@pytest.mark.parametrize(
    ("text", "roll", "words", "chance"),
    [
        ("Two", {"number_of_rolls": 2, "duplicates": "keep"}, "Two: ash; ash", Fraction(1, 4)),
        ("Two", {"number_of_rolls": 2}, "Two: elm and ash", Fraction(1, 4) * Fraction(2, 3)),
        ("Near.", {"dice": "1d2+2"}, "Near. yew", Fraction(1, 2)),
        (f"[Tree](datasworn:{TREE_ID})", {"auto": True}, "elm", Fraction(1, 4)),
        (f"A {{big}} [tree]({TREE_ID})", {}, "A {big} tree (ash)", Fraction(1, 2)),
    ],
)
def test_further_rolls_are_made(text, roll, words, chance):
    grove = oracle("grove", "1d1", row(1, 1, text, oracle_rolls=[{"oracle": TREE_ID, **roll}]))
    assert chances(imported(package(grove), package(TREE)), "wild_grove")[words] == chance


def test_a_template_is_filled_in_once():
    template = {"text": f"{{{{text2>{TREE_ID}}}}} {{{{text>{TREE_ID}}}}}wood"}
    place = oracle("place", "1d1", row(1, 1, "Name", template=template, oracle_rolls=[{"oracle": TREE_ID}]))
    assert chances(imported(package(place, TREE)), "wild_place")["green ashwood"] == Fraction(1, 8)


def test_an_older_oracle_rolls_itself_and_one_that_has_moved():
    rows = [
        {"min": 1, "max": 1, "text": "x", "template": {"text": "{{text:p/oracles/a/end}}"}},
        {
            "min": 2,
            "max": 2,
            "text": "Twice",
            "oracle_rolls": [{"oracle": None, "number_of_rolls": 2, "duplicates": "keep"}],
        },
        {"min": None, "max": None, "text": "never"},
    ]
    end = {"_id": "p/oracles/a/b/end", "name": "End", "dice": "1d1", "rows": [{"min": 1, "max": 1, "text": "fin"}]}
    done = imported(package({"name": "start", "dice": "1d2", "rows": rows}, end))
    assert rolled(done, "wild_start", 2, 1, 1, 1, 1) == "Twice: fin; fin"
    assert says(done, "Took `p/oracles/a/b/end`")


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ('{"name": ', "`a.json` cannot be read as JSON"),
        ([1, {"name": "x"}], "not a RollTable"),
        (table("T", "1d2"), "no rows to roll in `T`"),
        (table("T", "1d2", {"range": [1]}), "In `T`, the result"),
        (table("T", "1d2", "abc"), "only the ids"),
        (table("T", "", {"weight": 0.5}), "the weight `0.5`"),
        (oracle("x", "1d2", row(1, "two", "a")), "no whole `min` and `max`"),
        (oracle("x", "1d2", row(1, 2, "a", oracle_rolls=[{"number_of_rolls": 10**9}])), "from 1 to 100 rolls"),
    ],
)
def test_what_cannot_be_read_is_refused(document, cause):
    with pytest.raises(UsageError, match=cause):
        imported(document)
