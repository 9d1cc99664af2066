from pathlib import Path

import pytest

from rulewright.loading.parsing import plain_yaml

BEASTS = {
    "Cave bat": {"max_HP": "1", "Flies": "yes", "Bite": "d4", "Pace": "1.5", "Cry": "2d6 {eek}: #1"},
    "Wolf dire": {"name": "Wolf, dire", "max_HP": "9", "Bite": "2d6 + 1", "Pace": "2", "Notes": "Hunts"},
}


@pytest.mark.parametrize(
    ("file", "text"),
    [
        (
            "a.csv",
            "Beast,max HP,Flies,Bite,Pace,Cry,Notes\nCave bat,1,TRUE,d4,1.5,2d6 {eek}: #1,\n"
            '"Wolf, dire",9,,2d6+1,2,-,Hunts\n',
        ),
        (
            "a.csv",
            "Beasts;;\n\nmax HP;Name;Flies;Bite;Pace;Cry;Notes\n1;Cave bat;Yes;D4;1,5;2d6 {eek}: #1;\n"
            "Large ones\n+9;Wolf, dire;–;2D6 + 1;2;;Hunts\n",
        ),
        (
            "a.md",
            "# Small\n\nName|max HP|Flies|Bite|Pace|Cry\n-|-|-|-|-|-\n**Cave bat**|1|yes|d4|1.5|2d6 {eek}: #1\n\n"
            "# Large\n\nName|max HP|Bite|Pace|Notes\n-|-|-|-|-\nWolf, dire|9|2d6+1|2|Hunts\n",
        ),
    ],
)
def test_a_bestiary_and_the_inputs_that_it_needs(run, write, file, text):
    status, out, err = run("import", write(text, file), "--characters")
    assert (status, plain_yaml(out)) == (0, {"characters": BEASTS})
    assert "max_HP: integer\n    Flies: flag\n    Bite: dice\n    Pace: number\n    Cry: text\nnote:" in err


def test_namesakes_are_both_kept(run, write):
    status, out, err = run("import", write("Name,HP\nRat,1\nrat,2\n", "a.csv"), "--characters")
    assert (status, plain_yaml(out)["characters"]) == (0, {"Rat": {"HP": "1"}, "rat_2": {"name": "rat", "HP": "2"}})
    assert "`rat_2`" in err


@pytest.mark.parametrize(
    ("text", "more", "cause"),
    [
        ("", [], "No table of characters"),
        ("Rat\nBat\n", [], "No table of characters"),
        ("Rat,1\nBat,2\n", [], "needs a header"),
        ("Name,HP,AC\nRat,1,2\n,3,4\n", [], "has no name"),
        ("Name,HP\nRat,1\nBat,2\nTotal,4\n", [], "a total"),
        ("Name,HP\nRat,1\n", ["--name", "rats"], "`--name` is for a table"),
    ],
)
def test_refusals(run, write, text, more, cause):
    status, _, err = run("import", write(text, "a.csv"), "--characters", "-o", "a.yaml", *more)
    assert (status, Path("a.yaml").exists()) == (2, False)
    assert cause in err


def test_columns_keep_their_order_and_both_of_one_name(run, write):
    _, out, _ = run("import", write("Name,Notes,Max. HP,AC,AC\nImp/Quasit,Sly,9,2,2\n", "a.csv"), "--characters")
    assert out == "characters:\n  Imp/Quasit:\n    Notes: Sly\n    max_hp: 9\n    AC: 2\n    AC_2: 2\n"
