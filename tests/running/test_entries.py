"""Rolls against a model of lists in which each entry is a mutable object, as the docs describe it."""

import json
from collections import Counter
from dataclasses import dataclass
from random import Random

import pytest

import rulewright
from support import seeds, showing

WITH_USES, PLAIN = ["pack", "chest", "pal.pack"], ["marks", "pile"]
FRESH = 5


@dataclass(eq=False)
class Thing:
    word: str
    uses: int


class Refused(Exception):
    pass


class Model:
    """A formula's entry is a pair: the thing, and the uses that it had when it was picked."""

    def __init__(self, rng, counts):
        self.rng, self.counts, self.dice = rng, counts, []
        self.lists = {
            name: [Thing(rng.choice("ab"), rng.randint(1, 3)) for _ in range(4)] for name in WITH_USES + PLAIN
        }

    def plain(self, name):
        return [{"name": one.word, "uses": one.uses} if name in WITH_USES else one.word for one in self.lists[name]]

    def is_on_a_sheet(self, thing):
        return any(thing in things for things in self.lists.values())

    def uses(self, entry):
        return entry[0].uses if self.is_on_a_sheet(entry[0]) else entry[1]

    def read(self, name):
        return [(thing, thing.uses) for thing in self.lists[name]]

    def one_of(self, name):
        if not self.lists[name]:
            raise Refused
        self.dice.append(self.rng.randint(1, len(self.lists[name])))
        return self.read(name)[self.dice[-1] - 1]

    def formula(self, names, entries):
        """Its text, and its entries or None if it takes out what is not there."""
        rng = self.rng
        found = self.read(text := names[0] if rng.random() < 0.8 else rng.choice(names))
        for _ in range(rng.randint(0, 2)):
            word, name, other = rng.choice("ab"), rng.choice(list(entries)), rng.choice(names)
            written, part = rng.choice(
                [(repr(word), [(Thing(word, FRESH), FRESH)]), (other, self.read(other))] + [(name, [entries[name]])] * 4
            )
            # Neighbours that are only words pass for one another, which a second `-` could tell by the order.
            sign = "+" if written in names or (names[0] in PLAIN and "-" in text) else rng.choice("+-")
            text += f" {sign} {written}"
            found = found if found is None else found + part if sign == "+" else self.without(found, part[0][0])
        return text, found

    def without(self, entries, gone):
        very = [at for at, (thing, _) in enumerate(entries) if thing is gone]
        alike = [at for at, (thing, _) in enumerate(entries) if thing.word == gone.word]
        self.counts["the very one, past the first of its word"] += bool(very) and very[0] != alike[0]
        return entries[: (at := (very or alike)[0])] + entries[at + 1 :] if alike else None

    def set(self, lists, uses):
        """One that stays on its list is the original, and else the first that comes to another."""
        if not all(map(self.is_on_a_sheet, uses)) or None in lists.values():
            raise Refused
        now = {name: [(one[0], uses.get(one[0], self.uses(one))) for one in new] for name, new in lists.items()}
        homes = {thing: name for name, things in self.lists.items() for thing in things}
        staying = {thing for thing, name in homes.items() if name not in now or thing in dict(now[name])}
        placed = set()
        for name, entries in now.items():
            self.lists[name] = []
            for thing, value in entries:
                is_a_copy = thing in placed or (thing in staying and homes[thing] != name)
                self.counts["a copy" if is_a_copy else "a move" if homes.get(thing, name) != name else "no move"] += 1
                self.counts["changed as it moves"] += thing in uses and homes[thing] != name
                self.lists[name].append(thing := Thing(thing.word, value) if is_a_copy else thing)
                thing.uses = value
                placed.add(thing)
        for thing, value in uses.items():
            thing.uses = value


def write_and_play(model, actions):
    """`main` picks entries and holds them. Each of its calls changes the lists, and then it reads all that it holds."""
    rng, held, readings, steps = model.rng, {}, {}, {}
    main = actions["main"] = {"inputs": {"pal": "character"}, "do": steps}
    main["effects"] = {"all": " + ".join(f"count({name})" for name in model.lists)}
    for turn in range(4):
        steps[f"e{turn}"] = f"one_of({(source := rng.choice(WITH_USES))})"
        held[f"e{turn}"] = model.one_of(source)
        kind = WITH_USES if rng.random() < 0.75 else PLAIN
        given = {name: rng.choice(list(held)) for name in "xy"}
        steps[f"c{turn}"] = f"change{turn}(pal=pal, xs=[{given['x']}], ys=[{given['y']}])"
        own = {"list": ["a", "b"], "each": {"uses": "integer"}}
        action = actions[f"change{turn}"] = {"inputs": {"pal": "character", "xs": own, "ys": own}, "set": {}}
        action["do"] = {name: f"first({name}s)" for name in given} if kind is WITH_USES else {"x": "one_of(marks)"}
        entries = {name: (held[one][0], model.uses(held[one])) for name, one in given.items()}
        entries, lists, uses = entries if kind is WITH_USES else {"x": model.one_of("marks")}, {}, {}
        for name in rng.sample(kind, rng.randint(1, 2)):
            action["set"][name], lists[name] = model.formula([name, *kind] if kind is WITH_USES else [name], entries)
        if kind is WITH_USES and rng.random() < 0.5:
            action["set"]["x.uses"], uses = "y.uses + 10", {entries["x"][0]: model.uses(entries["y"]) + 10}
        elif kind is WITH_USES and rng.random() < 0.3:
            action["set"]["pack.uses"], uses = "it.uses + 100", {one: one.uses + 100 for one in model.lists["pack"]}
        model.set(lists, uses)
        for name, entry in held.items():
            steps[f"{name}_{turn}"], readings[f"{name}_{turn}"] = f"{name}.uses", model.uses(entry)
            model.counts["read off the sheets"] += not model.is_on_a_sheet(entry[0])
    main["effects"] |= {f"read_{name}": name for name in readings}
    text, entries = model.formula(WITH_USES, held)
    main["set"] = {"pack": text}
    model.set({"pack": entries}, {})
    return readings


def test_generated_changes():
    counts = Counter()
    for seed in seeds(50):
        model, actions = Model(Random(seed), counts), {}
        given = {name: model.plain(name) for name in model.lists}
        given["pal"] = {"pack": given.pop("pal.pack")}
        try:
            readings = write_and_play(model, actions)
        except Refused:
            readings = None
        with_uses = {"list": ["a", "b"], "each": {"uses": {"type": "integer", "default": FRESH}}}
        inputs = {"pack": with_uses, "chest": with_uses | {"shared": True}}
        inputs |= {"marks": {"list": ["a", "b"]}, "pile": {"list": ["a", "b"], "shared": True}}
        text = json.dumps({"inputs": inputs, "actions": actions}, indent=1)
        with showing(f"{seed} {given} {model.dice}\n{text}"):
            rules = rulewright.load("rules.yaml", files={"rules.yaml": text})
            if readings is None:
                with pytest.raises(rulewright.RuleError, match=r"to take out|on no sheet|is empty"):
                    rules.roll("main", given, dice=model.dice)
                counts["refused"] += 1
                continue
            result = rules.roll("main", given, dice=model.dice)
            assert {name: result.effects[f"read_{name}"] for name in readings} == readings
            changed = {name: model.plain(name) for name in model.lists if name in result.after}
            assert {name: result.after[name] for name in changed} == changed
    assert len(+counts) == 7 and counts["refused"] < len(seeds(50)) / 2, counts


KIT = """
    inputs:
      pack: {list: [a, b], each: {uses: {type: integer, default: 5}}}
      chest: {list: [a, b], each: {uses: {type: integer, default: 5}}}
      marks: {list: [a, b]}
    effects: {carried: {combine: sum}}
    actions:
      stow:
        inputs: {these: {list: [a, b], each: {uses: {type: integer, default: 1}}}}
        effects: {carried: count(pack)}
        set: {chest: chest + these}
      wear: {set: {chest.uses: it.uses - 1}}
      stow_marks: {then: [stow(these=marks), stow(these=marks)]}
      stow_unseen: {then: ["stow(these=pack, pack=[])", wear()]}
      renew: {set: {pack: pack + 'a' - 'a'}}
"""


@pytest.mark.parametrize(
    ("action", "given", "place", "expected"),
    [
        ("stow_marks", {"marks": "a,b"}, "chest", [("a", 1), ("b", 1), ("a", 1), ("b", 1)]),
        ("stow_unseen", {"pack": [{"a": {"uses": 3}}]}, "chest", [("a", 2)]),
        ("renew", {"pack": [{"a": {"uses": 1}}, "b"]}, "pack", [("b", 5), ("a", 5)]),
    ],
)
def test_an_entry_is_never_taken_for_another(load, action, given, place, expected):
    assert [tuple(one.values()) for one in load(KIT).roll(action, given).after[place]] == expected
