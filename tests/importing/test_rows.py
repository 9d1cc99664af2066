"""No row is lost, and nothing else becomes one."""

import csv
import io
import re
import shlex
from collections import Counter
from itertools import product
from random import Random

import pytest
import yaml

from rulewright.importing.conversion import import_tables
from rulewright.importing.options import File, Options
from support import seeds, showing

GEAR = "Name,Cost,Load\nRope,5,2\nLamp,12,1\nTent,20,9\n"
GEAR_ROWS = {"Rope": ["5", "2"], "Lamp": ["12", "1"], "Tent": ["20", "9"]}
SKY = "d6,Sky,Miles\n1-3,Rain,5\n4-6,Sun,9\n"


def imported(text, file="a.csv", **options):
    found = import_tables([File(file, text.encode())], Options(**options))
    return list(yaml.load(found.yaml, yaml.BaseLoader)["tables"].values()), found


def under_the_header(text, row):
    return text.replace("\n", f"\n{row}\n", 1)


@pytest.mark.parametrize(
    ("clean", "text", "named"),
    [
        (GEAR, GEAR.replace(",", ";"), ""),
        (GEAR, GEAR.replace(",", ",,"), ""),
        (GEAR, GEAR.replace("\n", "\n,,\n"), ""),
        (GEAR, GEAR.replace("Tent", "Name,Cost,Load\nTent"), ""),
        (GEAR, "Name,Cost,Load,,Name,Cost,Load\nRope,5,2,,Tent,20,9\nLamp,12,1,,,,\n", ""),
        (GEAR, GEAR + "Total,37,12\n", "`Total | 37 | 12` (line 5)"),
        (GEAR, GEAR + ",37,\n", "`37` (line 5)"),
        (GEAR, GEAR + "* Prices vary by town.\n", "Prices vary"),
        (GEAR, under_the_header(GEAR, ",gp,lb"), "`gp | lb` (line 2)"),
        (GEAR, under_the_header(GEAR, "(text),(gp),(lb)"), "(gp)"),
        (GEAR, ",Shop,Pack\n" + GEAR, "Shop"),
        (GEAR, "Goods,Shop,Pack\n" + GEAR, "Shop"),
        (GEAR, GEAR.replace("Lamp", ",,\nDear things,,\nLamp"), "`Dear things` (line 4)"),
        (GEAR, GEAR.replace("Lamp", "Dear things,Cost,Load\nLamp"), "Dear things"),
        (SKY, SKY + "Total,,14\n", "Total"),
        (SKY, under_the_header(SKY, ",,a day"), "a day"),
        (SKY, under_the_header(SKY, "(roll),(text),(a day)"), "a day"),
        (SKY, "Roll,Weather,Travel\n" + SKY, "Travel"),
        (SKY, SKY.replace("4-6", "—,Fog,1\n4-6"), "`— | Fog | 1` (line 3)"),
        (SKY, under_the_header(SKY, "-,Fog,1").replace("d6", "Roll"), "Fog"),
    ],
)
def test_a_variant_gives_the_same_table_and_names_what_is_left_out(clean, text, named):
    tables, found = imported(text)
    assert tables == imported(clean)[0]
    assert tables[0]["rows"] == (GEAR_ROWS if clean == GEAR else {"1-3": ["Rain", "5"], "4-6": ["Sun", "9"]})
    assert named in "".join(found.notes)


def test_tables_with_keys_and_without_in_one_sheet():
    tables, _ = imported(f"{SKY}\nShop\n\n{GEAR}\n{SKY}")
    assert [list(table["rows"]) for table in tables] == [["1-3", "4-6"], list(GEAR_ROWS), ["1-3", "4-6"]]


def test_an_odd_name_keeps_its_text_and_costs_no_other_its_key():
    (table,), found = imported(GEAR + '"Bow, long",9,1\nrope,6,2\n10,1,1\n')
    assert list(table["rows"]) == ["Rope", "Lamp", "Tent", "Bow long", "rope_2", "row 6"]
    assert table["rows"]["Bow long"] == ["Bow, long", "9", "1"]
    assert "`Bow, long` has the key `Bow long`" in found.notes[0]


def test_names_that_are_not_first_are_offered_as_keys(run, write):
    assert "add `--key Name`" in run("import", write("Bite,Name\n1d4,Rat\n2d6,Wolf\n", "a.csv")).err


def test_things_to_roll_are_no_names():
    (table,), _ = imported("Meeting,Mood\n2d6 wolves,wary\nA bear,calm\nA stag,shy\n")
    assert table["rows"][0] == ["{2d6} wolves", "wary"]


@pytest.mark.parametrize(
    ("text", "die", "rows"),
    [
        ("d6,d6,Find\n1-2,1-3,Ash\n,4-6,Elm\n3,1-6,Yew\n", "d66", ["11-13, 21-23", "14-16, 24-26", "31-36"]),
        ("d2/d12,1-9,10-12\n1,Ash,Elm\n2,Yew,Oak\n", "100 * d2 + d12", ["101-109", "110-112", "201-209", "210-212"]),
        ("2d2 Trees\nAsh\nElm\nYew\n", "2d2", ["2", "3", "4"]),
    ],
)
def test_two_dice(text, die, rows):
    (table,), _ = imported(text)
    assert (table["die"], table["rows"]) == (die, dict(zip(rows, ["Ash", "Elm", "Yew", "Oak"], strict=False)))


def test_a_modifier_is_an_input(run, write):
    run("import", write("d6 + Terrain modifier,Event\n3 or less,Foe\n4+,Calm\n", "a.csv"), "-o", "a.yaml")
    assert "Calm" in run("roll", "a.yaml", "event", "terrain_modifier=3", "--dice", "1", "--quiet").out


@pytest.mark.parametrize(
    ("text", "file", "first", "second"),
    [
        ("Item,Weight\nSword,3\nAnvil,100\n", "a.csv", "weights:\n      Sword: 3", "Anvil: [100]"),
        ("Item,Chance\nSword,50%\nAxe,25%\n", "a.csv", "weights:\n      Sword: 50", "Axe: [25%]"),
        ("white,3\nblack,1\n", "a.csv", "weights:\n      white: 3", "white: [3]"),
        ("1,white\n3,black\n", "a.csv", "weights:\n      white: 1", "3: black"),
        ("| Rope | 5 |\n|-|-|\n| Lamp | 12 |\n", "a.md", "columns: [column_5]", "Rope: [5]"),
        ("d6 Trees\nAsh\nElm\n", "a.txt", "trees:\n    - Ash", "{d6} Trees"),
    ],
)
def test_each_of_two_readings_has_the_option_that_picks_it(run, write, text, file, first, second):
    asked = run("import", write(text, file))
    assert (asked.status, asked.out) == (2, "")
    for option, expected in zip(re.findall(r"add `(--.*?)`", asked.err), (first, second), strict=True):
        assert expected in run("import", file, *shlex.split(option)).out


def test_a_table_in_doubt_is_named_and_the_option_leaves_the_others_alone(run, write):
    page = write("# Sky\n\n|d4|Sky|\n|-|-|\n|1-4|Rain|\n\n# Mood\n\n|Roll|Mood|\n|-|-|\n|6-|Sour|\n|7+|Glad|\n", "a.md")
    asked = run("import", page)
    assert (asked.status, "Rain" in asked.out, "Sour" in asked.out) == (1, True, False)
    assert "Left out the table `Mood` at line 9" in asked.err
    settled = run("import", page, "--die", "2d6")
    assert (settled.status, re.findall(r"die: (.*)", settled.out)) == (0, ["d4", "2d6"])


def test_the_option_leaves_the_tables_of_other_files_alone(run, write):
    settled = run("import", write(SKY, "sky.csv"), write("Roll,Mood\n6-,Sour\n7+,Glad\n", "mood.csv"), "--die", "2d6")
    assert (settled.status, re.findall(r"die: (.*)", settled.out)) == (0, ["d6", "2d6"])


def test_several_files_of_which_one_cannot_be_read(run, write):
    finished = run("import", write(GEAR, "gear.csv"), write(b"%PDF", "book.pdf"), write("Ash\nElm\n", "trees.txt"))
    assert (finished.status, list(yaml.safe_load(finished.out)["tables"])) == (1, ["gear", "trees"])
    assert "Left out `book.pdf`" in finished.err


def test_the_key_can_be_any_column_or_none():
    text = "Rank,Title,Pay\n1,Page,2\n2,Squire,5\n"
    (table,), found = imported(text, key="title", name="t")
    assert table["rows"] == {"Page": ["1", "2"], "Squire": ["2", "5"]}
    assert found.taken["t"] == (["Rank", "Title", "Pay"], "", "Title", "", [["1", "Page", "2"], ["2", "Squire", "5"]])
    assert imported(text, key="none")[0][0]["rows"] == [["1", "Page", "2"], ["2", "Squire", "5"]]


@pytest.mark.parametrize(("option", "cause"), [("--key=Nmae", "Did you mean `Name`"), ("--die=six", "is no die")])
def test_an_option_that_does_not_fit_is_refused(run, write, option, cause):
    finished = run("import", write(GEAR, "a.csv"), option)
    assert (finished.status, cause in finished.err) == (2, True)


def generated(random, mark, layout):
    """Its rows, with what stands above and among them, and the text of each entry."""
    sizes = (random.randint(2, 3), random.randint(2, 4))
    entries = [f"Find{mark}{letter}" for letter in "abcdefghijkl"[: sizes[0] * sizes[1]]]
    has_figures = layout == "names" or random.random() < 0.5
    cells = [[entry, *[str(random.randint(1, 30))] * has_figures] for entry in entries]
    header = [f"Thing{mark}", *["Cost"] * has_figures]
    if layout == "two dice":
        keys = product(*(map(str, range(1, size + 1)) for size in sizes))
        header, rows = [*(f"d{size}" for size in sizes), *header], [[*a, *b] for a, b in zip(keys, cells, strict=True)]
    elif layout == "names":
        header, rows = [*header, "Bite"], [[*row, f"{random.randint(1, 3)}d6"] for row in cells]
    else:
        keys = [f"{2 * at + 1}-{2 * at + 2}" for at in range(len(cells))]
        header, rows = [f"d{2 * len(cells)}", *header], [[key, *row] for key, row in zip(keys, cells, strict=True)]
    if layout == "side by side":
        half = (len(rows) + 1) // 2
        header, rows = header * 2, [left + right for left, right in zip(rows, [*rows[half:], []][:half], strict=False)]
    if random.random() < 0.3:
        rows.insert(random.randrange(len(rows)), [f"Rare sort{mark}"])
    is_headed = layout == "two dice" or random.random() < 0.7
    return f"Hoard{mark}" if random.random() < 0.6 else "", header * is_headed, rows, entries


def as_delimited(tables, delimiter):
    file = io.StringIO()
    for title, header, rows in tables:
        csv.writer(file, delimiter=delimiter).writerows([*filter(any, [[title], header, *rows]), []])
    return file.getvalue()


def as_markdown(tables):
    parts = []
    for title, header, rows in tables:
        width = max(map(len, rows))
        lines = [header or [""] * width, ["-"] * width, *rows]
        parts += [f"## {title}\n" * bool(title), "".join(f"| {' | '.join(row)} |\n" for row in lines)]
    return "\n".join(parts)


def as_html(tables):
    return "".join(
        f"<h2>{title}</h2><table>"
        + ("<tr><th>" + "<th>".join(header)) * bool(header)
        + "".join("<tr><td>" + "<td>".join(row) for row in rows)
        + "</table>"
        for title, header, rows in tables
    )


FORMATS = {
    "a.csv": lambda tables: as_delimited(tables, ","),
    "a.tsv": lambda tables: as_delimited(tables, "\t"),
    "a.md": as_markdown,
    "a.html": as_html,
    "pasted": lambda tables: as_delimited(tables, "\t"),
}


@pytest.mark.parametrize("file", FORMATS)
@pytest.mark.parametrize("layout", ["keys", "names", "side by side", "two dice"])
def test_every_row_comes_back_once_and_nothing_else_does(file, layout):
    for seed in seeds(30):
        random = Random(seed)
        made = [generated(random, mark, layout) for mark in "xyz"[: random.randint(1, 3)]]
        text = FORMATS[file]([table[:3] for table in made])
        with showing(text):
            tables, found = imported(text, file)
            written = str([table["rows"] for table in tables])
            assert Counter(re.findall(r"Find\w+", written)) == Counter(entry for one in made for entry in one[3])
            assert not re.search("Thing|Hoard|Rare|Cost", written)
            assert all(heading in "".join(found.notes) for heading in re.findall(r"Rare sort\w", text))
            assert layout == "names" or len(tables) == len(made)


def test_every_row_of_pasted_lines_comes_back():
    for seed in seeds(60):
        random = Random(seed)
        made = [generated(random, mark, "keys") for mark in "xyz"[: random.randint(1, 3)]]
        text = as_delimited([table[:3] for table in made], "\t").replace("\t", " ")
        with showing(text):
            tables, _ = imported(text, "")
            assert [re.findall(r"Find\w+", str(table["rows"])) for table in tables] == [one[3] for one in made]
