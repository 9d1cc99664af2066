"""What each way of having a table turns into. The YAML is read back by PyYAML, with every scalar as typed."""

import json

import pytest
import yaml

from rulewright.importing.conversion import import_tables
from rulewright.importing.options import File, Options
from rulewright.problems import UsageError

SKY = {"die": "d6", "cells": "text", "rows": {"1-3": "Rain", "4-5": "Fog, thick", "6": "Sun"}}
TRADES = {"die": "d4", "cells": "text", "rows": {"1": "Cooper", "2": "Miller", "3": "Reeve", "4": "Smith"}}
CSV = 'd6,Sky\n1-3,Rain\n4-5,"Fog, thick"\n6,Sun\n'
PIPES = "| d6 | Sky |\n|---|---|\n| 1-3 | Rain |\n| 4-5 | Fog, thick |\n| 6 | Sun |\n"
PAGE = "<table><tr><th>d6<th>Sky<tr><td>1&ndash;3<td><b>R</b>ain<tr><td>4-5<td>Fog,<br>thick<tr><td>6<td>Sun</table>"


def imported(text, file="", name=None, **options):
    return import_tables([File(file, text if isinstance(text, bytes) else text.encode())], Options(name, **options))


def tables(text, file="", name=None, **options):
    return yaml.load(imported(text, file, name, **options).yaml, yaml.BaseLoader)["tables"]


def table(text, file="", **options):
    return tables(text, file, "t", **options)["t"]


@pytest.mark.parametrize(
    ("text", "file"),
    [
        (CSV, "a.csv"),
        (CSV, ""),
        ('From,To,Sky\n1,3,Rain\n4,5,"Fog, thick"\n6,6,Sun\n', "a.csv"),
        ("**Sky**\n\n" + PIPES.replace("Sky", "Result").replace("| 6", "|-|-|\n| 6"), "a.md"),
        (f"```csv\n{CSV}```\n".replace("1", "１"), ""),
        (CSV.encode("utf-16"), "a.CSV"),
        (CSV.replace("\n", "\r\n").encode("utf-8-sig"), "a.csv"),
        (CSV.replace("\n", "\r"), "a.csv"),
        (CSV.replace("\n", "\n\n"), "a.csv"),
        ("sep=;\nd6;Sky\n1-3;Rain\n4-5;Fog, thick\n6;Sun", "a.csv"),
        ("d6;Sky\n1-3;Rain\n4-5;Fog, thick\n6;Sun", ""),
        (',,,\n,1D6,Sky,\n,\'1-3,Rain,\n,4 – 5,"Fog,\nthick",\n,6.0,Sun,\n', "a.csv"),
        ('Sky,d6\nRain,1-3\n"Fog, thick",4-5\nSun,6\n', "a.csv"),
        ("Roll\tSky\n1-3\tRain\n4-5\tFog, thick\n6\tSun\n", ""),
        ("d6\tSky\n1-3\tRain\nd6\tSky\n4-5\tFog,\n\tthick\n6\tSun\n", ""),
        (PIPES, "a.md"),
        (PIPES, ""),
        ("".join(f"> {line}\n" for line in PIPES.splitlines()), "a.md"),
        (PIPES.replace("\n", "\n\n"), "a.md"),
        (f"---\ntags: x\n---\n# Sky\n\nRoll once a day.\n{PIPES}\nThat is all.\n", "a.md"),
        ("d6 | Sky\n--|--\n1-3 | *Rain*\n4-5 | Fog,<br>thick\n6 | [Sun](x)\n", "a.md"),
        (PAGE, "a.html"),
        (PAGE, ""),
        (PAGE, "a.md"),
        (f"<ul><li>Home<li>About</ul><h2>Sky (d6)</h2>{PAGE}", "a.html"),
        ("d6 Sky\n1–3 Rain\n4–5 Fog,\nthick\n6 Sun\n", ""),
        ("Sky (d6)\n\n1-3: Rain\n4-5: Fog, thick\n6: Sun\n", ""),
        ("Sky\n1-3\nRain\n4-5\nFog, thick\n6\nSun\n", ""),
        ("d6 Sky\n1-3 Rain\n\fd6 Sky\n4-5 Fog, thick\n6 Sun\n", ""),
    ],
)
def test_every_form_gives_the_same_table(text, file):
    assert tables(text, file) == {"sky": SKY}


@pytest.mark.parametrize(
    ("text", "file"),
    [
        ("d4,Trade,,d4,Trade\n1,Cooper,,3,Reeve\n2,Miller,,4,Smith\n", "a.csv"),
        ("d4,Trade,d4,Trade\n1,Cooper,2,Miller\n3,Reeve,4,Smith\n", "a.csv"),
        ("d4,Trade,d4,Trade\n1,Cooper,4,Smith\n2,Miller,,\n3,Reeve,,\n", "a.csv"),
        ("1,Cooper,3,Reeve\n2,Miller,4,Smith\n", "a.csv"),
        ("d4 Trade d4 Trade\n1 Cooper 3 Reeve\n2 Miller 4 Smith\n", ""),
        ("1 Cooper 3 Reeve\n2 Miller 4 Smith\n", ""),
        ("1. Cooper\n1. **Miller**\n1. Reeve\n1. Smith\n", "a.md"),
        ("1)\tCooper\n2)\tMiller\n3)\tReeve\n4)\tSmith\n", ""),
        ("<ol><li>Cooper<li>Miller<li>Reeve<li>Smith</ol>", ""),
    ],
)
def test_halves_and_numbered_lists(text, file):
    assert table(text, file) == TRADES


@pytest.mark.parametrize(
    ("text", "file"),
    [
        ("d4,Sky\n1-4,Rain\n,\nd4,Road\n1-4,Mud\n", "a.csv"),
        ("Sky,\n1-4,Rain\n,\nRoad,\n1-4,Mud\n", "a.csv"),
        ("d4,Sky,d4,Road\n1-4,Rain,1-4,Mud\n", "a.csv"),
        ("# Sky\n|d4|Result|\n|-|-|\n|1-4|Rain|\n# Road\n|d4|Result|\n|-|-|\n|1-4|Mud|\n", "a.md"),
        ("d4 Sky\n1-4 Rain\nd4 Road\n1-4 Mud\n", ""),
        ("Sky\n1-4 Rain\nRoad\n1-4 Mud\n", ""),
        ("Sky\nd4 Result\n1-4 Rain\nRoad\nd4 Result\n1-4 Mud\n", ""),
    ],
)
def test_several_tables(text, file):
    found = tables(text, file)
    assert {name: one["rows"] for name, one in found.items()} == {"sky": {"1-4": "Rain"}, "road": {"1-4": "Mud"}}
    assert list(tables(text, file, "moor")) == ["moor_sky", "moor_road"]


@pytest.mark.parametrize(
    "text",
    [
        "Ash\nElm\nYew",
        "- Ash\n- Elm\n- Yew",
        "•\tAsh\n•\tElm\n•\tYew",
        "Trees:\nAsh\nElm\nYew",
        "Trees\n\nAsh\nElm\nYew",
    ],
)
def test_plain_lists(text):
    assert table(text) == ["Ash", "Elm", "Yew"]


def test_a_list_may_hold_entries_that_open_with_a_number():
    assert table("A toad\n2 crows\nAn owl\n12 rats") == ["A toad", "2 crows", "An owl", "12 rats"]


@pytest.mark.parametrize(
    ("header", "keys", "die", "written"),
    [
        ("Roll", "2-6 7-12", "2d6", None),
        ("Roll", "3-9 10-18", "3d6", None),
        ("Roll", "11-36 41-66", "d66", None),
        ("Roll", "1-30 31-66", "dice(1, 66)", None),
        ("Roll", "01-50 51-00", "d100", None),
        ("Roll (1D8+1)", "2-5 6-9", "d8 + 1", None),
        ("d%", "00-49 50-99", "d100 - 1", "0-49 50-99"),
        ("d6 – Weather", "1-3 4-6", "d6", None),
        ("d6 - depth", "1-3 4-6", "d6 - depth", None),
        ("d10", "1-8 9-0", "d10", "1-8 9-10"),
        ("d100", "1-60 61-99 0", "d100", "1-60 61-99 100"),
        ("Roll", "1-95 96-0", "d100", "1-95 96-100"),
        ("d6 + Terrain modifier", "1-3 4+", "d6 + Terrain_modifier", None),
        ("Roll (2d6 + party level - 1)", "1-3 4+", "2d6 + party_level - 1", None),
        ("d10", "0-4 5-9", "d10 - 1", None),
    ],
)
def test_the_die(header, keys, die, written):
    found = table(f"{header},Sky\n" + "".join(f"{key},x\n" for key in keys.split()), "a.csv")
    assert (found["die"], list(found["rows"])) == (die, (written or keys).split())


def test_weights():
    assert table("Weight,Stone\n3,white\n1,black\n", "a.csv") == {"weights": {"white": "3", "black": "1"}}
    found = table("Chance,Stone,Worth\n30%,white,1\n70%,black,2\n", "a.csv")
    assert (found["die"], found["rows"]) == ("d100", {"1-30": ["white", "1"], "31-100": ["black", "2"]})


def test_rows_that_are_words():
    assert table("Beast,HP,Bite\nrat,1,D4\nwolf,-,2d6×2\n", "a.csv") == {
        "die": "any",
        "columns": ["hp", "bite"],
        "rows": {"rat": ["1", "d4"], "wolf": ["n/a", "2d6 * 2"]},
    }


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        ("2d6 bottles", "{2d6} bottles"),
        ("1d4+1 wolves, 1d4 of them old", "{1d4 + 1} wolves, 1d4 of them old"),
        ("2d6 x 1,000 coins", "{2d6 * 1000} coins"),
        ("1d6*10 coins and 1d4*10 gems", "{1d6 * 10} coins and 1d4*10 gems"),
        ("Sleep for [[1d6]] hours, or [[/r 1d4]]", "Sleep for {1d6} hours, or 1d4"),
        ("Find `dice: 2d4` pearls", "Find {2d4} pearls"),
        ("A {brace} and }", "A {{brace}} and }}"),
        ("Ask <name> a \\| b", "Ask <name> a | b"),
        ("n/a", {"text": "n/a"}),
        ("", ""),
    ],
)
def test_cells_of_text(cell, written):
    assert table(f"|d2|Find|\n|-|-|\n|1|{cell}|\n|2|Dust|\n")["rows"]["1"] == written


def test_numbers():
    assert table("d2\tCoins\n1\t1,200\n2\t−5\n")["rows"] == {"1": "1200", "2": "-5"}
    assert table("d2\tCoins\n1\t1,25\n2\t+5\n")["rows"] == {"1": "1.25", "2": "5"}


def test_a_cell_that_spans_rows():
    page = "<table><tr><th>d2<th>Sky<th>Road<tr><td>1<td rowspan=2>Rain<td>Mud<tr><td>2<td>Ice</table>"
    assert table(page)["rows"] == {"1": ["Rain", "Mud"], "2": ["Rain", "Ice"]}


def test_what_is_left_out_is_said():
    assert "Roll daily" in imported("- Ash\n- Elm\n\nRoll daily.\n").notes[0]
    notes = imported(f"Made,2024-05-01\n{CSV}Roll daily.\n", "a.csv").notes
    assert ["2024-05-01" in notes[0], "Roll daily" in notes[1]] == [True, True]


@pytest.mark.parametrize(
    ("text", "file", "cause"),
    [
        ("3,white\n1,black\n7,red\n", "a.csv", "weights or keys"),
        ("white,3\nblack,1\n", "a.csv", "could be a weight"),
        ("Stone,Chance\nwhite,0.3\nblack,0.7\n", "a.csv", "not a whole number"),
        *((f"d6,Sky\n{date},Rain\n4,Fog\n", "a.csv", "date") for date in ("3-Jan", "1/3/2024", "2024-01-03", "45294")),
        ("Roll,Sky\n6 or less,Rain\n7+,Sun\n", "a.csv", "does not tell the die"),
        (CSV.replace('"', ""), "a.csv", "more cells"),
        (PIPES.replace("Fog,", "Fog |"), "a.md", "more cells"),
        (CSV.replace('thick"', "thick"), "a.csv", "line 3"),
        (CSV.replace("4-5", "four"), "a.csv", "`four | Fog, thick` (line 3) does not start"),
        ("d2;Coins\n1;1.200\n2;5\n", "a.csv", "decimals, or be thousands"),
        ("d2,Sky\n1,Grésil\n".encode("cp1252"), "a.csv", "Line 2 is not UTF-8"),
        (CSV.replace("Rain", "Rain\x1b[2J"), "a.csv", "control character"),
        (b"PK\3\4", "a.xlsx", "workbook"),
        (json.dumps({"name": "x"}), "", "not a RollTable"),
        ("Beast,HP\nrat,1\nwolf,9\nTotal,12\n", "a.csv", "or a total"),
        ("d2,d6,Find\n,1-3,Ash\n1,4-6,Elm\n", "a.csv", "`1-3 | Ash` (line 2) has no number or range that its `d2`"),
        ("d6,Sky\n", "a.csv", "no rows under"),
        ("Ash\nElm, old\nYew\nOak\n", "a.csv", "`Elm | old`"),
        (CSV.replace("4-5", "1d4"), "a.csv", "`1d4 | Fog, thick` (line 3) does not start"),
        (CSV.replace("1-3", "low"), "a.csv", "`low | Rain` (line 2) does not start"),
        ("\n", "", "No table"),
    ],
)
def test_what_cannot_be_told_is_refused(text, file, cause):
    with pytest.raises(UsageError) as refusal:
        imported(text, file)
    assert cause in str(refusal.value)
