"""Runs a ruleset's examples."""

import re
import shlex
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from rulewright import limits
from rulewright.model.rules import Example, PlainValue
from rulewright.model.showing import show_as_typed
from rulewright.model.values import Value
from rulewright.notation.numbers import Number, parse_figure, show_number
from rulewright.notation.words import fold_name, fold_word, parse_flag
from rulewright.odds.result import Odds
from rulewright.problems import Code, Problem, RuleError, Span, UsageError
from rulewright.problems.wording import listed, quoted
from rulewright.ruleset import Ruleset
from rulewright.running.players import answers_as_typed
from rulewright.running.result import Result
from rulewright.sheets.gathering import ACTOR, Actor

# Where an example says something, and what was found there instead.
_Miss = tuple[Span, str]


class Tested(NamedTuple):
    example: Example
    problems: list[Problem]


def run_examples(ruleset: Ruleset) -> Iterator[Tested]:
    for example in ruleset.analysis.rules.examples:
        name = f"The example {quoted(example.name)}"
        try:
            problems = [
                Problem.at(span, Code.FAILED_EXAMPLE, f"{name} {what}.", hint)
                for span, what, hint in _misses(ruleset, example)
            ]
        except UsageError as error:
            message, hint = f"{name} cannot be run. {error.message}", error.hint and _as_keys(error.hint)
            problems = [Problem.at(example.span, Code.FAILED_EXAMPLE, message, hint)]
        except RuleError as error:
            problems = [
                problem._replace(message=f"{problem.message} {name} ran into this.") for problem in error.problems
            ]
        yield Tested(example, problems)


def _as_keys(hint: str) -> str:
    """What is an option on the command line is a key in an example."""
    return re.sub(r"`--(answers|best|least|for|against)\b", r"`\1:", hint)


def _misses(ruleset: Ruleset, example: Example) -> Iterator[tuple[Span, str, str | None]]:
    inputs = {key.text: value.text for key, value in example.inputs} | example.characters
    if example.sheet is not None:
        inputs[ACTOR] = Actor([example.sheet])
    if example.expect or example.path or example.after:
        result = ruleset.roll(example.action.text, inputs, dice=example.dice, answers=example.answers)
        yield from ((span, what, _how_to_see(result)) for span, what in _of_roll(example, result))
    if example.odds or example.means:
        odds = ruleset.odds(
            example.action.text,
            inputs,
            only=[key.text for key, _ in example.means],
            best=example.best.text if example.best else None,
            least=example.least.text if example.least else None,
            for_=[name.text for name in example.for_],
            against=[name.text for name in example.against],
        )
        yield from ((span, what, None) for span, what in _of_odds(example, odds))


def _how_to_see(result: Result) -> str:
    options = ["--dice", ",".join(map(str, result.dice))] if result.dice else []
    options += ["--answers", answers_as_typed(result.answers)] if result.answers else []
    return "`rulewright roll`" + f" with `{shlex.join(options)}`" * bool(options) + " shows the working."


def _of_roll(example: Example, result: Result) -> Iterator[_Miss]:
    effects = {fold_name(name): value for name, value in result.effects.items()}
    if example.path and [fold_word(word.text) for word in example.path] != list(map(fold_word, result.path)):
        expected = ", ".join(word.text for word in example.path)
        yield example.path[0], f"expects the path `{expected}`, but it is `{', '.join(result.path)}`"
    for key, stated in example.expect:
        name = fold_name(key.text)
        if name == "text":
            if result.text != stated.text.rstrip("\n"):
                yield stated, f"expects another text than the roll gives: {result.text!r}"
        elif not _matches(stated.text, found := result.outcome if name == "outcome" else effects.get(name)):
            yield stated, f"expects `{key.text}` to be {quoted(stated.text)}, but it is {_shown(found)}"
    after = {fold_name(place): value for place, value in result.after.items()}
    for key, stated in example.after:
        if fold_name(key.text) not in after:
            yield key, f"expects something of `{key.text}`, but the roll can only change {listed(result.after)}"
        elif not _matches(stated.text, found := after[fold_name(key.text)]):
            yield stated, f"expects `{key.text}` to end as {quoted(stated.text)}, but it is {_shown(found)}"


def _shown(value: PlainValue | None) -> str:
    return "not set" if value is None else quoted(show_as_typed(value))


def _matches(stated: str, found: Value) -> bool:
    if isinstance(found, str):
        return fold_word(stated) == fold_word(found)
    if (flag := parse_flag(stated)) is not None:
        return flag is (found or False)
    return _is_near(stated, found or 0, 0) if stated else found is None


def _is_near(stated: str, found: Number, bound: Number) -> bool:
    figure = parse_figure(stated) if len(stated) < limits.DIGITS else None
    return figure is not None and abs(Fraction(found - figure.value)) <= figure.leeway + bound


def _of_odds(example: Example, odds: Odds) -> Iterator[_Miss]:
    for key, stated in example.odds:
        chance = sum(
            (chance for name, chance in odds.outcomes.items() if fold_word(name) == fold_word(key.text)), Fraction(0)
        )
        if not _is_near(stated.text, chance, odds.error_bound):
            yield (
                stated,
                f"expects a chance of {stated.text} for `{key.text}`, but it is {show_number(100 * chance, 4)}%",
            )
    effects = {fold_name(name): effect for name, effect in odds.effects.items()}
    for key, stated in example.means:
        effect = effects[fold_name(key.text)]
        # What was cut off would have been about as large as the largest value that was kept.
        largest = max((abs(Fraction(value)) for value in effect.listed if not isinstance(value, str | list)), default=0)
        if not _is_near(stated.text, effect.mean or 0, 2 * odds.error_bound * largest):
            yield (
                stated,
                f"expects a mean of {stated.text} for `{key.text}`, but it is {show_number(effect.mean or 0, 4)}",
            )
