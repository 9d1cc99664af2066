"""The rolls of an estimate, against the same rules by hand. `python estimates.py WORK SIDE` times one sample."""

import sys
from collections.abc import Callable
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, variance
from typing import NamedTuple

import by_hand
from measuring import (
    HERE,
    RULEWRIGHT,
    in_turn,
    milliseconds,
    print_sample,
    ratio,
    sample,
    sampled,
    table,
    whole_process,
)


class Work(NamedTuple):
    rules: object
    action: str
    inputs: dict
    # What is compared, of a Sample.
    figure: Callable
    rolls: int
    target: int | None = None


PARTY = {"party": ["fighter", "rogue", "cleric", "wizard"], "foes": ["ogre", *["goblin"] * 5]}
SKIRMISH = PARTY | {"foes": ["ogre", *["goblin"] * 4]}
DROP = {"DEX": 18, "rank": 6, "height": 25}
WORK = {
    "fight": Work(HERE / "party.yaml", "fight", PARTY, lambda one: one.path[0] == "won", 3_000, target=5),
    "fight, asking": Work(
        HERE / "party-asking.yaml", "fight", PARTY, lambda one: one.path[0] == "won", 3_000, target=5
    ),
    "drop_down": Work("d100-acrobatics", "drop_down", DROP, lambda one: one.effects.get("damage", 0), 30_000),
    "delve": Work(HERE / "hoard.yaml", "delve", {}, lambda one: one.effects["gold"], 5_000),
}


def mean_and_variance(figures):
    figures = list(map(float, figures))
    return [fmean(figures), variance(figures) / len(figures)]


def compiled(name):
    """Compiling is timed too."""
    import rulewright
    from rulewright.running.result import Game
    from rulewright.running.sampling import Sampler

    work = WORK[name]
    rules = rulewright.load(work.rules)
    run, participants = rules.prepared(work.action, work.inputs)
    sampler, world = Sampler(Game(rules.analysis)), participants and participants.world
    return lambda: [work.figure(sampler.sample(run, world, stream)) for stream in range(work.rolls)]


def hand(name):
    roll, chance = getattr(by_hand, WORK[name].action), Random(1).random
    return lambda: [roll(chance) for _ in range(WORK[name].rolls)]


def odds_of_a_fight(rules, sides):
    inputs = [f"{side}={','.join(members)}" for side, members in sides.items()]
    return whole_process([*RULEWRIGHT, "odds", rules, "fight", *inputs])


def compare():
    def row(name):
        sides = in_turn(*(partial(sample, "estimates.py", name, side) for side in ("compiled", "hand")))
        (ours, our_variance), (theirs, their_variance) = (mean_and_variance(side["figures"]) for side in sides)
        assert abs(ours - theirs) < 4 * sqrt(our_variance + their_variance), f"{name}: {ours} against {theirs}"
        each = [1e6 * side["seconds"] / WORK[name].rolls for side in sides]
        return [name, *(f"{one:.1f} µs" for one in each), ratio(*each, WORK[name].target)]

    table(["One sampled roll of", "Rulewright", "by hand", "ratio"], map(row, WORK))
    seconds, megabytes = odds_of_a_fight(HERE / "party.yaml", PARTY)
    plain = sampled("estimates.py", "fight", "hand")["seconds"] * 10_000 / WORK["fight"].rolls
    figures = [milliseconds(seconds), milliseconds(plain), ratio(seconds, plain, 8), f"{megabytes:.0f} MB"]
    table(["One `odds` process", "CPU time", "10,000 by hand", "ratio", "Memory"], [["fight", *figures]])
    seconds, megabytes = odds_of_a_fight("d20-skirmish", SKIRMISH)
    figures = [milliseconds(seconds), ratio(seconds, 20, 1), f"{megabytes:.0f} MB"]
    table(["One `odds` process", "CPU time", "to 20 s", "Memory"], [["fight of d20-skirmish", *figures]])


if __name__ == "__main__":
    print_sample({side.__name__: side for side in (compiled, hand)}[sys.argv[2]](sys.argv[1]))
