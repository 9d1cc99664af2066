"""Bestiaries in every form that they are kept in, by themselves and into a game. The creatures are our own."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import rulewright
from rulewright.loading.parsing import plain_yaml

IMP, HAG = {"ac": 13, "hp": 9}, {"ac": 15, "hp": 45}
LISTED = [{"name": "Bog Imp", **IMP}, {"name": "Mire Hag", **HAG}]
SCORES = {"STR": 18, "DEX": 8, "CON": 16, "INT": 5, "WIS": 11, "CHA": 7}
TWICE = "The brute makes two maul attacks."
SPIT = "Ranged Weapon Attack: +2 to hit, range 30 ft., one target. Hit: 3 (1d6) acid damage."
MAUL = (
    "Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 13 (2d8 + 4) piercing damage. "
    "The target must succeed on a DC 14 Strength saving throw or be knocked prone."
)
BRUTE = {
    "AC": "14",
    "max_HP": "52",
    "speed": "40",
    "CR": "1/2",
    **{key: str(score) for key, score in SCORES.items()},
    "attacks": "2",
    "attack_bonus": "7",
    "damage_dice": "2d8 + 4",
    "damage_type": "piercing",
    "inflicts": "prone",
    "save_DC": "14",
    "saves": ["CON", "WIS"],
    "resistances": ["cold", "fire"],
    "condition_immunities": ["poisoned"],
    "traits": ["undead", "pack tactics"],
}
MARKDOWN = f"""## Fen Brute
*Large undead, neutral evil*

- **Armor Class** 14 (natural armor)
- **Hit Points:** 52 (7d8 + 21)
- **Speed** 40 ft., swim 20 ft.

|STR|DEX|CON|INT|WIS|CHA|
|:-:|:-:|:-:|:-:|:-:|:-:|
|18 (+4)|8 (−1)|16 (+3)|5 (−3)|11 (+0)|7 (−2)|

**Saving Throws** Con +5, Wis +2
**Damage Resistances** cold and fire from spells
**Condition Immunities** charmed, poisoned
**Challenge** 1/2 (100 XP)

***Pack Tactics.*** It hunts best beside its kin.

## Actions
***Multiattack.*** {TWICE}

**_Spit_**. {SPIT}

***Maul.*** {MAUL.replace("Hit:", chr(10) * 2 + "*Hit:*")}
"""
PASTED = f"""Fen Brute
Large undead, neutral evil
Armor Class 14 (natural armor)
Hit Points 52 (7d8 + 21)
Speed 40 ft., swim 20 ft.
SCORES
Saving Throws Con +5, Wis +2
Damage Resistances cold,
fire
Condition Immunities charmed, poisoned
Challenge ½ (100 XP)
Pack Tactics. It hunts best beside its kin.
Actions
Multiattack. {TWICE}
Spit. {SPIT}
Maul. {MAUL.replace("(2d8 + 4) ", "(2d8 +" + chr(10) + "4) ")}
"""
HTML = f"""<h2>Fen Brute</h2><p><em>Large undead, neutral evil</em></p>
<p><b>Armor Class</b> <s>12</s>14<br><b>Hit Points</b> 52 (7d8 + 21)<br><b>Speed</b> 40 ft.</p>
<table><tr>{"".join(f"<th>{key}" for key in SCORES)}<tr>{"".join(f"<td>{one}" for one in SCORES.values())}</table>
<ul><li><b>Saving Throws</b> Con +5, Wis +2<li><b>Damage Resistances</b> cold, fire
<li><b>Condition Immunities</b> poisoned<li><b>Challenge</b> 1/2</ul>
<p><i><b>Pack Tactics.</b></i> It hunts best beside its kin.<h3>Actions</h3>
<p><b>Multiattack.</b> {TWICE}<p><b>Spit.</b> {SPIT}<p><b>Maul.</b> {MAUL}"""
NESTED = {
    "name": "Fen Brute",
    "type": "undead",
    "armorClass": [{"type": "natural", "value": 14}],
    "hit_points": {"formula": "7d8+21", "average": 52},
    "speed": {"swim": "20 ft.", "walk": "40 ft."},
    "abilities": {key.lower(): {"mod": (score - 10) // 2, "value": score} for key, score in SCORES.items()},
    "save": {"con": "+5", "wis": "+2"},
    "damage_resistances": ["cold", "fire"],
    "condition_immunities": [{"name": "Poisoned", "url": "/poisoned"}],
    "challenge_rating": "1/2",
    "special_abilities": [{"name": "Pack Tactics", "desc": "It hunts in packs.", "spellcasting": {"level": 3}}],
    "actions": [
        {"name": "Multiattack", "desc": TWICE, "attack_bonus": 0},
        {"name": "Spit", "desc": SPIT, "attack_bonus": 2, "damage_dice": "1d6"},
        {"name": "Maul", "desc": MAUL, "attack_bonus": 7, "damage_dice": "2d8", "damage_bonus": 4},
    ],
}
FLAT = {
    "name": "Fen Brute",
    "meta": "Large undead, neutral evil",
    "Armor Class": "14 (Natural Armor)",
    **SCORES,
    "Hit Points": "52 (7d8 + 21)",
    "Speed": "40 ft. ",
    "Saving Throws": "CON +5, WIS +2",
    "Challenge": "1/2 (100 XP)",
    "Damage Resistances": "Cold; Fire",
    "Condition Immunities": "Poisoned",
    "Traits": "<p><em><strong>Pack Tactics.</strong></em> It hunts best beside its kin.</p>",
    "Actions": f"<p><b>Multiattack.</b> {TWICE}</p><p><b>Spit.</b> {SPIT}</p><p><b>Maul.</b> {MAUL}</p>",
}


@pytest.fixture
def imported(run, write):
    def characters(text, file, *options):
        status, out, err = run("import", write(text, file), *(options or ["--characters"]))
        assert status == 0, err
        return plain_yaml(out)["characters"], err

    return characters


def figures(sheet):
    return {key: value for key, value in sheet.items() if key != "notes"}


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.json", json.dumps(LISTED)),
        ("a.json", json.dumps({"Bog Imp": IMP, "Mire Hag": HAG})),
        ("a.json", json.dumps({"imp": LISTED[0], "hag": LISTED[1]})),
        ("a.json", json.dumps({"count": 2, "next": None, "results": LISTED})),
        ("a.json", json.dumps({"_meta": {"by": "us"}, "data": {"monsters": LISTED}})),
        ("a.json", json.dumps({"name": "The fens", "monsters": LISTED})),
        ("a.yaml", "- {name: Bog Imp, ac: 13, hp: 9}\n- name: Mire Hag\n  ac: 15\n  hp: 45\n"),
        ("a.yml", "Bog Imp: {ac: 13, hp: 9}\nMire Hag: {ac: 15, hp: 45}\n"),
        ("a.md", "```statblock\nname: Bog Imp\nac: 13\nhp: 9\n```\n\n```yaml\nname: Mire Hag\nac: 15\nhp: 45\n```\n"),
        ("a.md", "# Fens\n## Bog Imp\n**ac** 13\n\n**hp** 9\n## Mire Hag\n### Stats\n**ac** 15, **hp** 45\n"),
        ("a.md", "# Bog Imp\n| | |\n|-|-|\n|ac|13|\n|hp|9|\n# Mire Hag\n| | |\n|-|-|\n|ac|15|\n|hp|45|\n"),
        ("a.txt", "Bog Imp\nac: 13\nhp: 9\n\nMire Hag\nac: 15\nhp: 45\n"),
        ("a.txt", "Name,ac,hp\nBog Imp,13,9\nMire Hag,15,45\n"),
        ("a.csv", "name;ac;;hp\nBog Imp;13 (mud);;9 (2d6 + 2)\nMire Hag;15;;45 (7d8 + 14)\n"),
    ],
)
def test_every_shape_gives_the_same_characters(imported, file, text):
    found, _ = imported(text, file)
    expected = {"Bog Imp": {"ac": "13", "hp": "9"}, "Mire Hag": {"ac": "15", "hp": "45"}}
    assert {name: figures(sheet) for name, sheet in found.items()} == expected


def test_what_is_in_brackets_is_kept(imported):
    found, account = imported("name,hp,cr\nImp,9 (2d6 + 2),1/4\n", "a.csv")
    assert found == {"Imp": {"hp": "9", "cr": "1/4", "notes": "hp: 9 (2d6 + 2)"}}
    assert "hp: integer\n    cr: number" in account


def test_nested_objects_are_columns_and_passages_are_notes(imported):
    imp = {"name": "Imp", "pace": {"run": 6}, "hp": {"average": 9}, "acts": [{"name": "Nip", "desc": "It nips."}]}
    assert imported(json.dumps(imp), "a.json")[0] == {
        "Imp": {"pace_run": "6", "hp": "9", "notes": "acts: Nip: It nips."}
    }


def test_front_matter_goes_with_its_page(imported):
    found, _ = imported("---\nac: 13\nhp: 9\n---\n# Bog Imp\n\n**Pace** 6\n", "a.md")
    assert found == {"Bog Imp": {"ac": "13", "hp": "9", "Pace": "6"}}


def test_a_name_that_json_has_twice_is_two_characters(imported):
    assert list(imported('{"Rat": {"hp": 1}, "Rat": {"hp": 2}}', "a.json")[0]) == ["Rat", "Rat_2"]


@pytest.mark.parametrize(
    "text",
    [
        "Newt\n3hp, STR 9, WIL 8, nip (d6)\nWants a damp stone.\n\nHeron\n12hp, STR 15, WIL 10, Armour 1\n",
        "# Newt\n3 hp, 9 STR, 8 WIL, nip (d6)\n- Wants a damp stone.\n# Heron\n12 hp, 1 Armour, 15 STR, 10 WIL\n",
        "Newt: 3hp, STR 9, WIL 8, nip (d6)\nHeron (12hp; STR 15; WIL 10; Armour 1)\n",
    ],
)
def test_stat_blocks_of_one_line(imported, text):
    found, _ = imported(text, "a.txt")
    assert figures(found["Newt"]) == {"hp": "3", "STR": "9", "WIL": "8"}
    assert found["Heron"] == {"hp": "12", "STR": "15", "WIL": "10", "Armour": "1"}
    assert "nip (d6)" in found["Newt"]["notes"]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.md", MARKDOWN),
        ("a.md", "".join(f"> {line}\n" for line in MARKDOWN.splitlines())),
        ("a.txt", PASTED.replace("SCORES", "STR DEX CON INT WIS CHA\n18 (+4) 8 (−1) 16 (+3) 5 (−3) 11 (+0) 7 (−2)")),
        ("a.txt", PASTED.replace("SCORES", "\n".join(f"{key}\n{score} (+0)" for key, score in SCORES.items()))),
        ("a.txt", PASTED.replace("SCORES", " ".join(f"{key} {score} (+0)" for key, score in SCORES.items()))),
        ("a.html", HTML),
        ("a.json", json.dumps(NESTED)),
        ("a.json", json.dumps([FLAT])),
    ],
    ids=["markdown", "quoted", "row", "column", "line", "html", "nested", "flat"],
)
def test_a_stat_block_fits_the_skirmish(imported, file, text):
    found, account = imported(text, file, "--into", "d20-skirmish")
    sheet = figures(found.pop("Fen Brute"))
    assert ({**sheet, "traits": sorted(sheet["traits"], reverse=True)}, found) == (BRUTE, {})
    assert "Fen Brute (Maul)" in account


def test_they_fight_at_once_beside_their_namesakes(run, write):
    Path("pack").mkdir()
    file = write(MARKDOWN + MARKDOWN.replace("Fen Brute", "Goblin"), "a.md")
    status, out, _ = run("import", file, "--into", "d20-skirmish", "-o", "pack/beasts.yaml")
    assert (status, "`Goblin` is called `Goblin_2`" in out, "cannot hold `charmed`" in out) == (0, True, True)
    assert SPIT in Path("pack/beasts.yaml").read_text("utf-8")
    game = rulewright.load("pack/beasts.yaml")
    # A critical hit is 4d8 + 4, and the ogre then makes its save.
    hit = game.roll("attack", {"me": "fen brute", "target": "ogre"}, dice=[20, 1, 2, 3, 4, 19])
    assert hit.effects["damage"] == 14
    # +7 misses the ogre's 11 on 1 to 3.
    assert game.odds("attack", {"me": "Goblin_2", "target": "ogre"}).outcomes["miss"] == Fraction(3, 20)


def test_an_old_line_gives_its_ascending_figures(imported):
    line = "Fen Rat: AC 7 [12], HD 1 (4hp), Att 2 × bite (1d3), THAC0 18 [+1], ML 8\n"
    found, _ = imported(line, "a.txt", "--into", "d20-skirmish")
    expected = {"AC": "12", "max_HP": "4", "attacks": "2", "attack_bonus": "1", "damage_dice": "1d3"}
    assert figures(found["Fen Rat"]) == expected


def test_a_bonus_never_counts_twice(imported):
    text = "Name,HP,Damage,Damage Bonus\nA,5,13 (2d8+4),+4\nB,5,2d8,4\nC,5,1d4-1,-1\n"
    found, account = imported(text, "a.csv", "--into", "d20-skirmish")
    blows = [(sheet["max_HP"], sheet["damage_dice"], sheet.get("damage_bonus")) for sheet in found.values()]
    assert blows == [("5", "2d8 + 4", None), ("5", "2d8", "4"), ("5", "1d4 - 1", None)]
    assert "already has it: `A` and `C`" in account


GAME = """
inputs:
  hit_points: integer
  strength: {type: integer, max: 20, default: 1}
  pace: {type: number, default: 1, printed_as: "runs {} paces"}
  flies: flag
  tongues: {list: text}
  nerve: integer
"""


def test_the_account_of_any_game(imported, write):
    text = 'Beast,HP,Str,Wings,Tongues,Lair,Lore\nImp,9,25,Yes,"Bog, Fen",Mud,It runs three paces.\nHag,1-4,7,no,,,\n'
    found, account = imported(text, "a.csv", "--into", write(GAME, "game.yaml"), "--map", "Wings=flies")
    assert figures(found["Imp"]) == {"hit_points": "9", "pace": "3", "flies": "yes", "tongues": ["Bog", "Fen"]}
    assert found["Hag"] == {"strength": "7", "flies": "no", "notes": "HP: 1-4"}
    assert found["Imp"]["notes"] == ["Str: 25", "Lair: Mud", "Lore: It runs three paces."]
    said = ["hit_points: from `HP`", "only in `notes`: `Lair`.", "missing for `Hag`", "needs `nerve`", "`Imp (25)`"]
    assert [words for words in said if words not in account] == []


def test_a_column_can_be_kept_out_or_give_the_names(imported):
    options = ["--into", "d20-skirmish", "--map", "Level=notes", "--map", "Beast=name"]
    found, _ = imported("Level,Beast,HP\n3,Imp,9\n", "a.csv", *options)
    assert found == {"Imp": {"max_HP": "9", "notes": "Level: 3"}}


@pytest.mark.parametrize(
    ("file", "text", "options", "cause"),
    [
        ("a.csv", "name,cr\nImp,4-Jan\nHag,2 (450 XP)\n", [], "a date"),
        ("a.csv", "name,cr\nImp,4-Jan\n", [], "a date"),
        ("a.csv", "name,cr\nImp,2024-01-04\n", ["--into", "d20-skirmish"], "a date"),
        ("a.csv", "name,hp\nImp,4\n", ["--map", "hq=life"], "no column called `hq`"),
        ("a.csv", "name,hp\nImp,4\n", ["--into", "d20-skirmish", "--map", "hp=maxHP"], "`max_HP`"),
        ("a.json", '[{"name": "Imp", "hp": 4}, {"hp": 5}]', [], "`hp 5` has no name"),
        ("a.json", '[{"name": "Imp",]', [], "Line 1"),
        ("a.json", "[" * 5000 + "]" * 5000, [], "nested"),
        ("a.yaml", "Imp: {hp: 4}\nImp: {hp: 5}\n", [], "Imp"),
        ("a.txt", "Imp\nAC 13, HP 9\nAC 15, HP 45\n", [], "no name between"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(run, write, file, text, options, cause):
    status, out, err = run("import", write(text, file), "--characters", *options)
    assert (status, out) == (2, "")
    assert cause in err


@pytest.mark.parametrize(
    "rules",
    ['inputs: {a: {type: text, printed_as: "{} or {}"}}', "actions: {go: {inputs: {a: {type: text, printed_as: b}}}}"],
)
def test_printed_as_is_checked(load, rules):
    with pytest.raises(rulewright.RuleError, match=r"phrase has one|only for a top-level"):
        load(rules)


def test_attacks_of_two_kinds_are_added_and_a_stray_label_is_not_taken(imported):
    actions = [
        "Multiattack. The brute makes two Claw attacks and one Tail attack.",
        "Tail. Melee Attack Roll: +4, reach 10 ft. 3 (1d6) Bludgeoning damage.",
    ]
    brute = {"name": "Brute", "hp": 9, "lair": {"level": 2}, "actions": actions}
    found, _ = imported(json.dumps(brute), "a.json", "--into", "d20-skirmish")
    assert figures(found["Brute"]) == {
        "max_HP": "9",
        "attacks": "3",
        "attack_bonus": "4",
        "damage_dice": "1d6",
        "damage_type": "bludgeoning",
    }


def test_a_name_may_start_with_a_label(imported):
    text = "Pack Mule\nMedium beast, unaligned\nHit Points 9\nImmunities Cold\nSpeed 40 ft.\n"
    found, _ = imported(text, "a.txt", "--into", "d20-skirmish")
    assert figures(found["Pack Mule"]) == {"max_HP": "9", "speed": "40", "immunities": ["cold"]}
