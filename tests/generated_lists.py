"""Small rules with lists and newcomers. Some of them go wrong in play, on purpose."""

import json

WORDS = ["axe", "bow", "cup"]
# What each kind of list is called on the sheets. Entries of `kit` have values of their own, and those of `tags` none.
SHEETS = {
    "kit": ["pack", "pack", "pack", "pal.pack", "chest"],
    "tags": ["marks", "marks", "pal.marks", "pile"],
    "cards": ["deck", "deck", "held"],
}


class Pass:
    """Writes one action. Each step adds to the `entries`, `lists`, `numbers` and `groups` that later formulas read."""

    def __init__(self, rng, kinds, is_ordered, asks, lends, calls):
        """Where it `lends`, `main` gives `inner` a `pack`, which that may then not change."""
        self.rng, self.kinds, self.is_ordered, self.asks = rng, kinds, is_ordered, asks
        self.lends, self.calls = lends, calls
        self.entries, self.lists = ({kind: [] for kind in SHEETS} for _ in range(2))
        self.numbers, self.groups = [], []

    def either(self, usual, *ordered):
        return self.rng.choice([*usual, *(ordered if self.is_ordered else ())])

    def kind(self):
        return self.rng.choice(self.kinds)

    def sheet(self, kind):
        newcomers = [f"first({one} + me).pack" for one in self.groups if kind == "kit"]
        return self.rng.choice(SHEETS[kind] + newcomers)

    def word(self, kind):
        return str(self.rng.randint(1, 3)) if kind == "cards" else repr(self.rng.choice(WORDS))

    def test_of_it(self, kind):
        tests = [f"it != {self.word(kind)}", "it > 1" if kind == "cards" else "it.weight > 1"]
        tests += ["it.uses > 1", "it.uses > 0", "it.uses < 2"] * (kind == "kit")
        return self.rng.choice(tests * 3 + ["d2 == 1"] + ["it.luck > 1"] * (kind != "cards"))

    def list(self, kind):
        one = self.rng.choice([self.sheet(kind), self.sheet(kind), *self.lists[kind]])
        chance = self.rng.random()
        if chance < 0.12:
            return f"(({one} where {self.test_of_it(kind)}) + {self.sheet(kind)})"
        return f"in_order({one}, by={self.measure(kind)})" if chance < 0.2 and self.is_ordered else one

    def measure(self, kind):
        return self.rng.choice({"kit": ["it.uses", "it.weight"], "tags": ["it.weight"], "cards": ["it", "0"]}[kind])

    def pick(self, kind):
        source = self.list(kind)
        by = [f"{end}({source}, by={self.measure(kind)})" for end in ("lowest", "highest")]
        return self.either([f"one_of({source})"] * 2, f"first({source})", f"first({source})", *by)

    def entry(self, kind):
        return self.rng.choice(self.entries[kind]) if self.entries[kind] else self.pick(kind)

    def several(self, kind):
        source, table = self.list(kind), "cards" if kind == "cards" else "gear"
        made = [f"draw({source}, min(2, count({source})))", f"({source} where {self.test_of_it(kind)})", source]
        return self.rng.choice(made * 2 + [f"draw({table}, 2)"] * (kind != "kit"))

    def addition(self, kind):
        made = [self.entry(kind)] * 4 + [self.word(kind), *self.lists[kind] * 2]
        if kind == "kit":
            made += ["gear", "entry('cup', uses=d2)", "draw(gear, 2)", *self.entries["tags"], *self.lists["tags"]]
        return self.rng.choice([*made, self.several(kind)])

    def number(self):
        kind = self.kind()
        made = [f"count({self.list(kind)})", f"(0 + ({self.word(kind)} in {self.list(kind)}))", *self.numbers]
        made += [f"count({self.list(kind)} where {self.test_of_it(kind)})"]
        if kind == "kit":
            made += [f"{self.entry(kind)}.uses"] * 3 + [f"{self.list(kind)}.uses"] * 2
            made += [f"{one}.{self.rng.choice(['uses', 'uses', 'luck'])}" for one in self.entries[kind] * 2]
        elif kind == "tags":
            made += [f"{self.entry(kind)}.weight", f"{self.list(kind)}.weight"]
        else:
            made += [self.entry(kind), f"pool({self.list(kind)})"]
        for group in self.groups:
            made += [f"{group}.HP", f"count({group} + pal - me)", f"count({group} where count(it.pack) > 1)"]
        return self.rng.choice(made)

    def test(self):
        return f"{self.number()} {self.rng.choice(['> 1', '> 2', '< 2', '!= 1'])}"

    def changes(self):
        rng, made = self.rng, {}
        for _ in range(rng.randint(1, 2)):
            kind = self.kind()
            one, other = (rng.choice(SHEETS[kind]) for _ in range(2))
            moved = rng.choice([self.entry(kind)] * 2 + self.lists[kind])
            has_it = f"{moved} in {one}" if moved in self.entries[kind] else f"count({one}) > 1"
            options = [
                {one: f"{one} + {self.addition(kind)}"},
                {one: f"{other} + {self.addition(kind)}"},
                {one: {"if": has_it, "value": f"{one} - {moved}"}},
                {other: f"{other} + {moved}", one: {"if": has_it, "value": f"{one} - {moved}"}},
                {one: f"{one} + {(word := self.word(kind))} - {word}"},
                {one: f"({one} where {self.test_of_it(kind)}) + {self.word(kind)}"},
                {one: other, other: one},
                {"HP": self.number()},
            ]
            if kind == "kit":
                options += [
                    {f"{entry}.uses": f"{entry}.uses {rng.choice(['- 1', '+ 1', '+ d2'])}"}
                    for entry in self.entries[kind]
                ] * 4
                options += [{f"{one}.uses": rng.choice(["it.uses - 1", "it.uses + it.weight"])}] * 2
            for group in self.groups:
                options += [{f"{group}.HP": "it.HP - d2"}, {f"{group}.pack": f"it.pack + {self.addition('kit')}"}]
            if self.lends and not self.calls:
                options = [{"chest": f"chest + {self.addition('kit')}"}]
            made |= rng.choice(options)
        return made

    def call(self):
        rng, name = self.rng, self.rng.choice(list(self.calls))
        kind = self.calls[name]
        actor, pal = rng.choice(
            [("", "pal"), ("", "pal"), ("pal.", "me"), *((f"first({one} + me).", "pal") for one in self.groups)]
        )
        given = [f"pal={pal}", f"own={self.list(kind)}" + rng.choice(["", f" + {self.addition(kind)}"])]
        given += [f"item={self.entry(kind)}"] * (rng.random() < 0.5)
        given += [f"pack={self.list('kit')}"] * (self.lends and rng.random() < 0.7)
        return f"{actor}{name}({', '.join(given)})"

    def step(self, name):
        rng, kind = self.rng, self.kind()
        sort = rng.choice(
            ["entry"] * 3 + ["list", "number", "new"] + ["call"] * 3 * bool(self.calls) + ["ask"] * self.asks
        )
        if sort == "call":
            step = self.call()
            self.numbers.append(f"{name}.x")
        elif sort == "new":
            step = self.newcomers()
            self.groups.append(name)
        elif sort == "number":
            step = self.number()
            self.numbers.append(name)
        elif sort == "ask":
            source, takes = self.list(kind), rng.random() < 0.4
            step = {
                "ask": f"Of {{{source}}}?",
                "from": source,
                "default": self.either([f"one_of({source})"], f"first({source})"),
            }
            if takes:
                step |= {"take": rng.choice(["any", "0-1"]), "default": rng.choice(["none", f"draw({source}, 1)"])}
            (self.lists if takes else self.entries)[kind].append(name)
        else:
            step = self.pick(kind) if sort == "entry" else self.several(kind)
            (self.entries if sort == "entry" else self.lists)[kind].append(name)
        return step

    def newcomers(self):
        rng = self.rng
        given = [rng.choice(["'rat'", "'imp'", "beasts"]), *rng.choice([[], ["2"], ["d2"], ["d2 - 1"]])]
        given += rng.choice([[], [], ["HP=d2"], [f"pack={self.list('kit')}"]])
        call = f"new({', '.join(given)})"
        return {"if": self.test(), "value": call} if rng.random() < 0.25 else call

    def outcome(self):
        rng, kind = self.rng, self.kind()
        made = {"effects": {"x": f"0 + {self.number()}"}}
        told = self.either([self.entry(kind), *self.groups], self.list(kind), self.several(kind))
        made["effects"] |= {"told": {"text": f"<{{{told}}}>"}} if rng.random() < 0.3 else {}
        if named := self.groups + [self.list(kind), self.several(kind)] * (self.is_ordered and rng.random() < 0.2):
            made["effects"]["named"] = rng.choice(named)
        made |= {"set": self.changes()} if rng.random() < 0.85 else {}
        made |= {"text": f"It is {{{self.number()}}}."} if rng.random() < 0.15 else {}
        follow_ups = [f"note(n={self.number()})", self.call() if self.calls else "survey()"]
        follow_ups += ["survey()", "pal.survey()", *(f"{one}.survey()" for one in self.groups)]
        return made | {"then": rng.sample(follow_ups, rng.randint(1, 3))}

    def action(self, own):
        """`own` is the kind of its own list."""
        rng = self.rng
        inputs = {"pal": "character", "own": {"list": "cards" if own == "cards" else "gear"}}
        inputs["own"] |= {"each": {"uses": {"type": "integer", "default": 1}}} if own == "kit" else {}
        source = rng.choice([*SHEETS[own], "own"])
        inputs["item"] = {
            "from": source,
            "default": self.either([f"highest({source}, by=it)" if own == "cards" else "'axe'"], f"first({source})"),
        }
        self.lists[own].append("own")
        self.entries[own].append("item")
        values = {"late": self.number(), "spare": self.pick(kind := self.kind())}
        self.numbers.append("late")
        self.entries[kind].append("spare")
        do = {name: self.step(name) for name in ("s0", "s1", "s2")[: rng.randint(0, 3 if self.calls else 1)]}
        outcomes = {}
        if rng.random() < 0.25:
            again = rng.choice([{}, {"own": self.several(own)}, {"item": self.entry(own)}])
            outcomes["more"] = {"if": "passes < 1", "set": self.changes(), "again": again}
        outcomes |= {"good": {"if": self.test(), **self.outcome()}, "bad": self.outcome()}
        return {"inputs": inputs, "values": values, **({"do": do} if do else {}), "outcomes": outcomes}


def with_lists(rng, asks=1):
    """The text of the rules, and the inputs of `main`. Where nothing `is_ordered`, odds may sort the lists."""
    kinds = rng.choice([["kit"], ["kit"], ["kit", "tags"], ["tags"], ["cards"], list(SHEETS)])
    is_ordered, inner, outer = rng.random() < 0.5, rng.choice(kinds), rng.choice(kinds)
    lends = "kit" in kinds and rng.random() < 0.2
    uses = {"type": "integer", "min": 0, "max": rng.choice([4, 4, "2 + HP"]), "stops": True, "default": "it.weight"}
    shown = {"kit": "{pack} {chest}", "tags": "{marks} {pile}", "cards": "{deck} {held}"}
    seen = {
        "kit": "pack.uses + 10 * chest.uses + 100 * count(pack where it.uses == it.weight)",
        "tags": "marks.weight + 10 * pile.weight",
        "cards": "pool(deck) + 10 * pool(held)",
    }
    survey = {"seen": " + ".join(seen[kind] for kind in kinds)}
    survey |= {"told": {"text": " ".join(shown[kind] for kind in kinds)}} if is_ordered else {}
    rules = {
        "inputs": {
            "HP": {"type": "integer", "min": 0, "max": 2, "stops": True, "default": 2},
            "pack": {"list": "gear", "each": {"uses": uses}},
            "chest": {"list": "gear", "each": {"uses": uses | {"max": 3}}, "shared": True, "default": ["cup", "axe"]},
            "marks": {"list": "gear", "default": ["bow", "axe", "bow"]},
            "pile": {"list": "gear", "shared": True, "default": "all(gear)"},
            "deck": {"list": "cards", "shared": True, "default": "all(cards)"},
            "held": {"list": "cards", "default": [3, 1]},
        },
        "tables": {
            "gear": {
                "die": "any",
                "columns": ["weight", "luck"],
                "rows": {"axe": [2, 1], "bow": [1, "d2"], "cup": [2, 2]},
            },
            "cards": {"weights": {"2": 2, "1": 1, "3": 1}},
            "beasts": {"cells": "text", "rows": ["rat", "imp"]},
        },
        "characters": {"rat": {"HP": 1, "pack": ["cup"]}, "imp": {"pack": ["bow", "axe"], "marks": ["cup"]}},
        "effects": {"x": {"combine": "sum"}, "seen": {"combine": "sum"}, "told": {"combine": "list"}}
        | {"named": {"combine": "last"}},
        "actions": {
            "note": {"inputs": {"n": "integer"}, "effects": {"x": "3 * n"}},
            "survey": {"effects": survey},
            "inner": Pass(rng, kinds, is_ordered, asks, lends, {}).action(inner),
            "main": Pass(rng, kinds, is_ordered, asks, lends, {"inner": inner}).action(outer),
        },
    }
    pal = rng.choice(["me", *[{"name": "Pal", "pack": ["bow", {"axe": {"uses": 3}}], "marks": ["cup", "axe"]}] * 3])
    own = [2, 1, 2] if outer == "cards" else ["cup", "axe"]
    inputs = {"pal": pal, "own": own, "pack": [{"axe": {"uses": 1}}, "bow", "axe"]}
    return json.dumps(rules, indent=1), inputs
