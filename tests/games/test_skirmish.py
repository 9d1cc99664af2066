"""Every expected figure is worked out from the rules of the SRD."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

import pytest
import yaml

import rulewright

HEROES = ("fighter", "rogue", "cleric", "wizard")
PARTY = "party=" + ",".join(f"{hero}.yaml" for hero in HEROES)


def sheet(hero):
    return yaml.safe_load(Path(f"{hero}.yaml").read_text("utf-8"))


def test_an_evening_with_nothing_on_paper(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def play(command, *moments):
        """A moment is its dice and its answers."""
        options = []
        for option, parts in zip(("--dice", "--answers"), zip(*moments, strict=True), strict=False):
            if any(parts):
                options += [option, ",".join(filter(None, parts))]
        finished = run("roll", "d20-skirmish", *command.split(), *options, "--quiet")
        assert finished.status == 0, finished.err
        return finished.out

    for hero in HEROES:
        play(f"long_rest party=me --sheet {hero} --save-as {hero}.yaml")

    told = play(
        f"encounter {PARTY} --save",
        ("2,1", ""),  # Three goblins.
        ("10,9,5,12,18,17,1", ""),  # Initiative: goblins 1 and 2, wizard, rogue, fighter, cleric, goblin 3.
        ("1,15,5", ""),  # 19 hits the fighter for 7.
        ("4,10", "yes"),  # 14 would hit the wizard, but for shield.
        ("3,3,3,3,3", "cast,sleep"),  # 15 points are enough for two goblins.
        ("4,11,1,1,1,1", "attack,goblin 1,rapier"),  # A critical hit on a sleeper: 2d8 + 2d6 + 3 is 7.
        ("10,4", "nothing,attack,goblin 3"),  # 15 hits for 7.
        ("10,2,2,2,2,2", "nothing,cast,guiding bolt"),  # With advantage, and from afar no critical hit: 8.
    )
    assert told.startswith("won\n")
    assert [(sheet(hero)["HP"], sheet(hero)["XP"]) for hero in HEROES] == [(5, 37), (10, 37), (10, 37), (8, 37)]
    assert (sheet("cleric")["slots"], sheet("wizard")["slots"], sheet("wizard")["conditions"]) == ([1], [], [])

    play("drink --sheet fighter.yaml --save", ("1,1", ""))
    assert (sheet("fighter")["HP"], sheet("fighter")["pack"]) == (9, ["longsword", "chain mail", "shield"])

    told = play(
        "fight party=rogue.yaml,cleric.yaml foes=orc --save",
        ("2,1,15", ""),  # Initiative: orc, rogue, cleric.
        ("1,9,8", ""),  # 14 hits the rogue for 11.
        ("5", ""),  # A failed death save.
        ("2", "healing word,Tam"),  # 5 HP, for the last slot.
        ("20,6,6", "attack"),  # 14 leaves the orc on 1.
        ("2,1", ""),  # It misses the cleric.
        ("8,1,1", "attack,shortbow"),  # 13 hits.
    )
    assert "Tam is sinking." in told
    assert (sheet("rogue")["HP"], sheet("rogue").get("failures", 0), sheet("rogue")["XP"]) == (5, 0, 87)
    assert sheet("cleric")["slots"] == []

    play(f"short_rest {PARTY} --save", ("", "no"), ("2", "yes"))
    assert [(sheet(hero)["HP"], sheet(hero)["hit_dice_left"]) for hero in HEROES[:2]] == [(9, 1), (9, 0)]

    play(f"long_rest {PARTY} --save")
    assert [sheet(hero)["HP"] for hero in HEROES] == [12, 10, 10, 8]
    assert sheet("rogue")["hit_dice_left"] == 1

    play("cast spell=shield --sheet wizard.yaml --save")
    assert sheet("wizard")["slots"] == [1]


def blows(bonus, armor_class, sides, extra):
    """The chance of each amount of damage from one attack."""
    chances = Counter()
    for die in range(1, 21):
        dice = 2 if die == 20 else 1 if die > 1 and die + bonus >= armor_class else 0
        for faces in product(range(1, sides + 1), repeat=dice):
            chances[sum(faces) + extra if dice else 0] += Fraction(1, 20 * sides**dice)
    return chances


def test_a_duel_agrees_with_a_recurrence():
    by_goblin, by_kobold = blows(4, 12, 6, 2), blows(4, 15, 4, 2)

    @cache
    def goblin_wins(goblin, kobold):
        """With the goblin to strike."""
        onward = sum(
            chance * (1 if dealt >= kobold else after_kobold(goblin, kobold - dealt, by_kobold))
            for dealt, chance in by_goblin.items()
            if dealt
        )
        only_kobold_hits = after_kobold(goblin, kobold, {taken: by_kobold[taken] for taken in by_kobold if taken})
        return (onward + by_goblin[0] * only_kobold_hits) / (1 - by_goblin[0] * by_kobold[0])

    def after_kobold(goblin, kobold, chances):
        return sum(chance * goblin_wins(goblin - taken, kobold) for taken, chance in chances.items() if taken < goblin)

    goblin_first = Fraction(210, 400)  # Both add 2, and the party wins ties.
    expected = goblin_first * goblin_wins(7, 5) + (1 - goblin_first) * after_kobold(7, 5, by_kobold)
    odds = rulewright.load("d20-skirmish").odds("fight", {"party": ["goblin"], "foes": ["kobold"]})
    assert float(odds.outcomes["won"]) == pytest.approx(float(expected), abs=1e-8)
