"""Compiled code against the roller, on the same dice."""

import ast
import re
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

import generated_loops
import rulewright
from generated import Generator, Rereader
from generated_medleys import with_everything
from generated_questions import with_questions
from odds.test_characters import generated as with_characters
from odds.test_hands_and_circles import rules_with_circles, rules_with_hands
from plausible import plausible
from rulewright import RuleError, limits
from rulewright.problems import Mistake
from rulewright.running.answering import NoUsualAnswer, Standing
from rulewright.running.compiler import module
from rulewright.running.compiler.compiled import Compiled
from rulewright.running.result import Game, plain
from rulewright.running.roller import Roller
from rulewright.running.sampling import Sampler
from support import CASES, ROOT, RULESETS, seeds, showing


def as_shown(path, effects, world):
    """With their types and in their order, so that `yes` is not 1."""
    sheets = world and [[one if isinstance(one, Standing | None) else plain(one) for one in sheet] for sheet in world]
    return repr((list(map(str, path)), {name: plain(value) for name, value in effects.items()}, sheets))


def compare(rules, action="main", inputs=None, streams=12):
    """Counts the rolls that were `answered`, which compiled code must do by itself, and those that were `refused`."""
    run, participants = rules.prepared(action, inputs)
    world, game, rng, counts = participants and participants.world, Game(rules.analysis), Random(), Counter()
    compiled = Compiled(game.programs, rng.random)
    for stream in range(streams):
        rng.seed(stream)
        roller = Roller(game.lowered, game.programs, lambda die: die.faces[int(rng.random() * len(die.faces))])
        try:
            played = roller.play(run, world)
        except NoUsualAnswer as expected:
            with pytest.raises(NoUsualAnswer, match=re.escape(str(expected))):
                Sampler(game).sample(run, world, stream)
            counts["unanswered"] += 1
            continue
        except Mistake as expected:
            with pytest.raises(Mistake) as raised:
                Sampler(game).sample(run, world, stream)
            found = raised.value
            assert (found.code, found.message, found.span) == (expected.code, expected.message, expected.span)
            counts["refused"] += 1
            continue
        next_chance = rng.random()
        rng.seed(stream)
        assert as_shown(*compiled.play(run, world)) == as_shown(played.path, played.effects, played.world), stream
        assert rng.random() == next_chance, "it threw another number of dice"
        counted = compiled._runtime
        assert counted.fuel <= roller.fuel and counted.passes >= roller.passes
        assert counted.thrown + len(counted.dice) >= len(roller.dice) and counted.text_made >= roller.text_made
        counts["answered"] += 1
    return counts


def compare_generated(load, generate, cases):
    counts = Counter()
    for seed in seeds(cases):
        text, inputs = generate(Random(seed))
        # A few do not pass the check.
        with showing(f"{inputs}\n{text}"), suppress(RuleError):
            counts += compare(load(text), "main", inputs)
    return counts


def characters(rng):
    inputs = {"other": rng.choice(["me", {"cap": 3, "weapon": "d2"}]), "all": [rng.choice(["me", {}]), {"HP": 1}]}
    return with_characters(rng), inputs


GENERATORS = {
    "formulas": lambda rng: (Generator(rng).ruleset(), {"f": rng.random() < 0.5}),
    "rereading": lambda rng: (Rereader(rng).ruleset(), {"n": rng.randint(0, 3)}),
    "loops": lambda rng: (str(rng.choice([*generated_loops.FINITE, generated_loops.infinitely_many_states])(rng)), {}),
    "characters": characters,
    "hands": lambda rng: (rules_with_hands(rng), {}),
    "circles": lambda rng: (rules_with_circles(rng), {}),
}


@pytest.mark.parametrize("kind", GENERATORS)
def test_generated_rules(load, monkeypatch, kind):
    # Some of the loops never end.
    monkeypatch.setattr(limits, "PASSES", 200)
    assert compare_generated(load, GENERATORS[kind], 40)["answered"] > 8 * len(seeds(40))


def test_generated_rules_with_every_construct_and_with_mistakes():
    counts = Counter()
    for seed in seeds(40):
        rng = Random(seed)
        files = with_everything(rng)
        inputs = {"foe": rng.choice(["me", {"HP": 2, "kind": "orc"}]), "side": [{"HP": 3}, "me", {}]}
        with showing(f"{inputs}\n{files}"):
            counts += compare(rulewright.load("rules.yaml", ["house.yaml"] * (seed % 2), files=files), "main", inputs)
    assert counts["answered"] > 8 * len(seeds(40)) and counts["refused"] > len(seeds(40)) / 4


def test_generated_rules_with_steps_and_questions(load):
    counts, cases = compare_generated(load, with_questions, 80), len(seeds(80))
    assert counts["answered"] > 6 * cases and counts["refused"] > cases / 4 and counts["unanswered"] > cases / 20


BUNDLED = [
    *(path.parent for path in sorted(RULESETS.glob("*/ruleset.yaml"))),
    *sorted([*RULESETS.glob("gallery/*.yaml"), *RULESETS.glob("house-rules/*.yaml")]),
    *(CASES / "games" / f"{name}.yaml" for name in ("heist", "magic", "wilds")),
]


@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.stem)
def test_every_bundled_action(path):
    rules = rulewright.load(path)
    for action in rules.analysis.rules.actions.values():
        me, inputs = plausible(rules.analysis, action)
        with showing(action.name):
            assert compare(rules, action.name, inputs | ({"me": me} if me else {}), 20)["answered"]


PARTY = {"party": ["fighter", "rogue", "cleric", "wizard"], "foes": ["ogre", *["goblin"] * 5]}


@pytest.mark.parametrize("file", ["party.yaml", "party-asking.yaml"])
def test_a_party_fight(file):
    assert compare(rulewright.load(ROOT / "benchmarks" / file), "fight", PARTY, 30) == {"answered": 30}


def test_a_fight_with_lists():
    rules = rulewright.load("d20-skirmish")
    assert compare(rules, "fight", PARTY, 30) == {"answered": 30}
    run, participants = rules.prepared("fight", PARTY)
    sampler = Sampler(Game(rules.analysis))
    first, again = ([sampler.sample(run, participants.world, stream).work for stream in range(10)] for _ in range(2))
    assert first == again


def test_a_change_that_comes_up_again_makes_another_entry(load):
    rules = load("""
        inputs:
          bag: {list: [coin], each: {worth: {type: integer, default: 1}}}
        actions:
          fill: {set: {bag: bag + 'coin'}}
          empty: {set: {bag: "[]"}}
          raise: {set: {bag.worth: 5}}
          main:
            do: {a: fill(), earlier: first(bag), b: empty(), c: fill(), d: raise()}
            effects: {lost: earlier.worth, held: first(bag).worth}
    """)
    run, participants = rules.prepared("main", {"me": {}})
    sampler = Sampler(Game(rules.analysis))
    for stream in range(3):
        assert sampler.sample(run, participants.world, stream).effects == {"lost": 1, "held": 5}


def test_a_value_is_missed_on_other_sheets_and_on_a_newcomers(load):
    rules = load("""
        inputs: {HP: integer}
        characters: {hale: {HP: 3}, blank: {}}
        effects: {n: {combine: sum}}
        actions:
          look: {inputs: {other: character}, effects: {n: other.HP}}
          bring: {do: {made: "new('blank', 1)"}, then: made.guess()}
          guess: {effects: {n: "if_given(HP, 7)"}}
          main: {then: bring()}
    """)
    sampler = Sampler(Game(rules.analysis))
    run, participants = rules.prepared("look", {"other": "hale"})
    assert sampler.sample(run, participants.world, 0).effects == {"n": 3}
    without = (*participants.world[:-1], (None, *participants.world[-1][1:]))
    with pytest.raises(Mistake, match="`HP` has no value"):
        sampler.sample(run, without, 0)
    run, participants = rules.prepared("main", {"me": "hale"})
    assert sampler.sample(run, participants.world, 0).effects == {"n": 7}


def doubling(first, each, levels):
    later = (f'f{level + 1}(x): "{each.replace("@", f"f{level}(x)")}"' for level in range(levels))
    return f"values: {{f0(x): {first}, {', '.join(later)}}}\nactions: {{main: {{effects: {{n: f{levels}(1)}}}}}}"


LOOP = "actions: {main: {inputs: {n: {type: integer, default: 2}}, outcomes: {done: {if: passes >= %s}, on: %s}}}"
PAST_A_LIMIT = {
    "evaluations": doubling("x", "@ + @", 40),
    "dice": LOOP % (3334, "{if: 3d6 > 0, again: {}}, never: {}"),
    "passes": LOOP % (10_000, "{again: {}}"),
    "MB of text": LOOP % (1000, f"{{text: '{{n}}{'.' * 1000}', again: {{}}}}"),
    "digits": LOOP % (12, "{again: {n: n * n}}"),
    "levels": "tables: {t: {die: d1000, rows: {1: 0, 2+: t + 1}}}\nactions: {main: {effects: {n: t}}}",
}
JUST_WITHIN = {
    "dice": LOOP % (3333, "{if: 3d6 > 0, again: {}}, never: {}"),
    "passes": LOOP % (9999, "{again: {}}"),
    "MB of text": LOOP % (990, f"{{text: '{{n}}{'.' * 1000}', again: {{}}}}"),
    "digits": LOOP % (11, "{again: {n: n * n}}"),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_every_limit_is_kept(load, monkeypatch, limit):
    if limit == "evaluations":
        monkeypatch.setattr(limits, "EVALUATIONS", 20_000)
    rules = load(PAST_A_LIMIT[limit])
    with pytest.raises(Mistake, match=f"limit of .* {limit}"):
        Sampler(Game(rules.analysis)).sample(rules.prepared("main", {})[0], None, 1)


@pytest.mark.parametrize("limit", JUST_WITHIN)
def test_no_limit_is_met_early(load, limit):
    rules = load(JUST_WITHIN[limit])
    assert Sampler(Game(rules.analysis)).sample(rules.prepared("main", {})[0], None, 1).path == ("done",)


def test_lines_without_placeholders_count_as_text(load):
    rules = load(LOOP % (1001, f"{{text: '{'.' * 1000}', again: {{}}}}"))
    with pytest.raises(RuleError, match="MB of text"):
        rules.roll("main")
    with pytest.raises(Mistake, match="MB of text"):
        Sampler(Game(rules.analysis)).sample(rules.prepared("main", {})[0], None, 1)


def test_work_does_not_depend_on_what_was_sampled_before():
    rules = rulewright.load("rules.yaml", files=with_everything(Random(3)))
    run, participants = rules.prepared("main", {"foe": {}, "side": ["me", {}]})
    game = Game(rules.analysis)

    def work(sampler, stream):
        with suppress(Mistake):
            return sampler.sample(run, participants.world, stream).work

    used = Sampler(game)
    alone = [work(Sampler(game), stream) for stream in range(20)]
    assert [work(used, stream) for stream in range(20)] == alone and len(set(alone)) > 2


SOURCE = "__import__('os').abort()"
AS_PYTHON = f"""
    inputs:
      __class__: {{type: integer, default: 7041}}
      frame: {{type: text, default: "{SOURCE}"}}
    values: {{exec(run): run + __class__, lambda: exec(d6)}}
    tables:
      globals: {{die: any, cells: text, rows: {{"{SOURCE}": "'); {SOURCE} #", "import os": "{{lambda}}\\n{SOURCE}"}}}}
    actions:
      eval:
        inputs: {{world: character}}
        effects: {{__builtins__: globals, fail: frame == 'raise SystemExit'}}
        set: {{world.__class__: lambda}}
        outcomes: {{"{SOURCE}": {{text: "{{frame}}'''; {SOURCE}"}}}}
      main: {{outcomes: {{"return": {{then: eval(world=me)}}}}}}
"""


def test_rules_that_read_as_python_are_only_data(load, monkeypatch):
    trees = []
    monkeypatch.setattr(
        module, "compile", lambda tree, *rest: trees.append(tree) or compile(tree, *rest), raising=False
    )
    assert compare(load(AS_PYTHON)) == {"answered": 12}
    own_source = "".join(path.read_text() for path in (ROOT / "engine/rulewright/running/compiler").glob("*.py"))
    own_words = set(re.findall(r"\w+", own_source))
    nodes = [node for tree in trees for node in ast.walk(tree)]
    assert len(trees) > 3
    assert {node.value for node in nodes if isinstance(node, ast.Constant)} <= {None, 0, 1}
    words = {getattr(node, field) for node in nodes for field in ("id", "attr", "arg", "name") if hasattr(node, field)}
    assert all(word in own_words or re.fullmatch(r"[cfpv]\d+", word) for word in words - {None})
    assert words.isdisjoint({"__class__", "exec", "lambda", "globals", "eval", "__builtins__", "main"})


def test_a_roll_does_not_import_the_compiler():
    script = "import sys; from rulewright.cli import main; main(['roll', '--formula', 'd6']); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "rulewright.running.roller" in modules and "rulewright.running.compiler" not in modules
