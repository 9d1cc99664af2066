"""Odds with lists and newcomers, against every roll of generated rules."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

import pytest

import rulewright
from game_trees import answers_on_offer, worth
from generated import TooManyRolls, every_roll
from generated_lists import with_lists
from rulewright import RuleError, UsageError
from running.test_compiler import compare
from support import seeds, showing

FEATURES = {
    "an entry that is set": r'"(s\d|item|spare)\.uses":',
    "every entry set": r'pack\.uses":',
    "a lent list": r"inner\(.*pack=",
    "a loop": r'"again"',
    "a question": r'"ask"',
    "`take`": r'"take"',
    "newcomers": r"new\(",
    "a list or a group as an effect": r'"named": "',
    "a hand": r"draw\((gear|cards)",
    "a draw": r"min\(2, count",
    "a pick by a measure": r"by=it\.",
}


def generated(quick, asks=1):
    for seed in seeds(quick):
        text, inputs = with_lists(Random(seed), asks)
        try:
            rules = rulewright.load("rules.yaml", files={"rules.yaml": text})
        except RuleError:  # A few do not pass the check.
            continue
        yield f"{seed} {inputs}\n{text}", rules, inputs


def tallied(rolls):
    """The chance of each value of each figure."""
    found = defaultdict(Counter)
    for result, chance in rolls:
        after = {place: len(value) if type(value) is list else value for place, value in result.after.items()}
        for name, value in {
            "(outcome)": result.outcome,
            "(path)": tuple(result.path),
            **result.effects,
            **after,
        }.items():
            found[name][value] += chance
    return found


def figures_of(odds):
    assert odds.error_bound == 0
    found = {name: one.values for name, one in (odds.effects | odds.after).items() if one.values}
    return found | {"(outcome)": {name: one for name, one in odds.outcomes.items() if one}, "(path)": odds.paths}


def test_exact_odds_and_compiled_code_agree_with_rolls():
    counts = Counter()
    for text, rules, inputs in generated(90):
        with showing(text), suppress(TooManyRolls, UsageError):
            counts += compare(rules, "main", inputs, streams=4)
            try:
                expected = tallied(every_roll(rules, "main", inputs, most=60))
            except RuleError as error:
                # Odds word no outcome's text, so they do not meet a mistake in one.
                if "It is {" not in text.splitlines()[error.problems[0].line]:
                    with pytest.raises(RuleError):
                        rules.odds("main", inputs)
                continue
            try:
                assert figures_of(rules.odds("main", inputs)) == expected
            except UsageError as error:
                pytest.fail(str(error))
            counts.update(name for name, pattern in FEATURES.items() if re.search(pattern, text))
            counts[rules.analysis.minds_order(rules.find_action("main"))] += 1
    assert all(counts[one] for one in FEATURES) and min(counts[True], counts[False]) > len(seeds(90)) / 10, counts


def test_best_play_and_the_odds_from_any_point_on():
    counts = Counter()
    for text, rules, inputs in generated(60, asks=4):
        rng, events = Random(text), []
        goal = rng.choice(["x", "x", "seen"])

        def die(wanted, rng=rng, events=events):
            events.append(("die", rng.choice(wanted.die.faces)))
            return events[-1][1]

        def choose(question, rng=rng, events=events):
            events.append(("answer", rng.choice(answers_on_offer(question))) if is_ours(question) else ("usual", None))
            return events[-1][1]

        def best(history, rules=rules, inputs=inputs, goal=goal):
            pick = lambda question: max if is_ours(question) else None  # noqa: E731
            return worth(rules, "main", inputs, lambda result: result.effects.get(goal, 0), pick, history, most=80)

        try:
            rules.roll("main", inputs, ask=die, choose=choose)
            so_far = events[: rng.randint(0, len(events))]
            expected = best([value for kind, value in so_far if kind != "usual"])
        except (RuleError, UsageError, TooManyRolls):
            continue
        dice = [value for kind, value in so_far if kind == "die"]
        answers = [value if kind == "answer" else "usual" for kind, value in so_far if kind != "die"]
        with showing(f"{goal} {so_far}\n{text}"):
            try:
                odds = rules.odds("main", inputs, dice=dice, answers=answers, best=goal)
                counts["best", bool(so_far)] += 1
                assert odds.goal.value == expected
            except UsageError as error:
                assert re.search("No question is left|asks no question|no outcome, effect", error.message)
                effect = rules.odds("main", inputs, dice=dice, answers=answers).effects.get(goal)
                counts["usual", bool(so_far)] += 1
                assert sum(value * chance for value, chance in (effect.values if effect else {}).items()) == expected
    assert len(counts) == 4 and counts.total() > len(seeds(60)) / 3, counts


def is_ours(question):
    return question.who == "the actor"


@pytest.mark.parametrize(
    "main",
    [
        "effects: {x: 'pool(draw(deck, 3))'}",
        "do: {hand: 'draw(deck, 2)'}, set: {deck: deck - hand}, then: note(n=pool(deck) * pool(hand))",
        "do: {hand: 'draw(deck, 2)'}, effects: {x: 'first(hand) * 10 + pool(hand)'}",
        "then: wear(these=pack)",
    ],
)
def test_what_generated_rules_seldom_come_to(load, main):
    rules = load(f"""
        inputs:
          deck: {{list: integer, default: [2, 1, 2, 3, 2]}}
          pack: {{list: text, each: {{uses: {{type: integer, default: 3}}}}, default: [axe, axe]}}
        actions:
          note: {{inputs: {{n: integer}}, effects: {{x: n}}}}
          wear:
            inputs: {{these: {{list: text, each: {{uses: integer}}}}}}
            values: {{late: these.uses}}
            do: {{item: one_of(these)}}
            set: {{item.uses: d2}}
            then: note(n=late * 10 + item.uses)
          main: {{{main}}}
    """)
    assert figures_of(rules.odds("main")) == tallied(every_roll(rules, "main"))
