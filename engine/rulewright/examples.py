"""Runs a ruleset's examples."""

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import starmap
from typing import NamedTuple

from rulewright import limits
from rulewright.model.rules import Example, PlainValue
from rulewright.model.showing import show_as_typed
from rulewright.model.values import Value
from rulewright.model.written_lists import written_entries, written_entry
from rulewright.notation.numbers import Number, parse_figure, show_number
from rulewright.notation.words import fold_name, fold_word, parse_flag
from rulewright.odds.result import Odds
from rulewright.problems import Code, Mistake, Problem, RuleError, Span, UsageError
from rulewright.problems.wording import counted, listed, quoted
from rulewright.ruleset import Ruleset
from rulewright.running.players import answers_as_typed
from rulewright.running.result import Result
from rulewright.sheets.gathering import ACTOR, Actor


class _Miss(NamedTuple):
    """Where an example says something, and what is amiss. `now` would be right there, if that can be told."""

    span: Span
    what: str
    now: str = ""


class Tested(NamedTuple):
    example: Example
    problems: list[Problem]
    # What it would have to say, and where, to hold again.
    updates: Sequence[tuple[Span, str]] = ()


def run_examples(ruleset: Ruleset, only: Iterable[Example] | None = None) -> Iterator[Tested]:
    for example in ruleset.analysis.rules.examples if only is None else only:
        misses = []
        name = f"The example {quoted(example.name)}"
        try:
            misses = list(_misses(ruleset, example))
            problems = [Problem.at(one.span, Code.FAILED_EXAMPLE, f"{name} {one.what}.", hint) for one, hint in misses]
        except UsageError as error:
            message, hint = f"{name} cannot be run. {error.message}", error.hint and _as_keys(error.hint)
            problems = [Problem.at(example.span, Code.FAILED_EXAMPLE, message, hint)]
        except RuleError as error:
            problems = [
                problem._replace(message=f"{problem.message} {name} ran into this.") for problem in error.problems
            ]
        yield Tested(example, problems, [(one.span, one.now) for one, _ in misses if one.now])


def _as_keys(hint: str) -> str:
    """What is an option on the command line is a key in an example."""
    return re.sub(r"`--(answers|best|least|for|against)\b", r"`\1:", hint)


def _misses(ruleset: Ruleset, example: Example) -> Iterator[tuple[_Miss, str | None]]:
    inputs = {key.text: value.text for key, value in example.inputs} | example.characters
    if example.sheet is not None:
        inputs[ACTOR] = Actor([example.sheet])
    if example.expect or example.path or example.after:
        result = ruleset.roll(example.action.text, inputs, dice=example.dice, answers=example.answers)
        yield from ((miss, _how_to_see(result)) for miss in _of_roll(example, result))
        yield from ((miss, _how_to_see(result)) for miss in _of_places(ruleset, example, result))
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
        yield from ((miss, None) for miss in _of_odds(example, odds))


def _how_to_see(result: Result) -> str:
    options = ["--dice", ",".join(map(str, result.dice))] if result.dice else []
    options += ["--answers", answers_as_typed(result.answers)] if result.answers else []
    return "`rulewright roll`" + f" with `{shlex.join(options)}`" * bool(options) + " shows the working."


def _of_roll(example: Example, result: Result) -> Iterator[_Miss]:
    effects = {fold_name(name): value for name, value in result.effects.items()}
    if example.path and [fold_word(word.text) for word in example.path] != list(map(fold_word, result.path)):
        expected = ", ".join(word.text for word in example.path)
        yield _Miss(example.path[0], f"expects the path `{expected}`, but it is `{', '.join(result.path)}`")
    for key, stated in example.expect:
        name = fold_name(key.text)
        if name == "text":
            if result.text != stated.text.rstrip("\n"):
                now = result.text if result.text and "\n" not in result.text + stated.text else ""
                yield _Miss(stated, f"expects another text than the roll gives: {result.text!r}", now)
        elif not _matches(stated.text, found := result.outcome if name == "outcome" else effects.get(name)):
            what = f"expects `{key.text}` to be {quoted(stated.text)}, but it is {_shown(found)}"
            yield _Miss(stated, what, _as_stated(found))


def _of_places(ruleset: Ruleset, example: Example, result: Result) -> Iterator[_Miss]:
    action = ruleset.find_action(example.action.text)
    steps = {step.key for step in action.all_steps if ruleset.analysis.call_of_new(step)}
    made = _newcomers_of(result, steps)
    after = {f"{prefix}.{fold_name(name)}": value for prefix, sheet in made.items() for name, value in sheet.items()}
    after |= {fold_name(place): value for place, value in result.after.items()}
    lists = {place: value for place, value in after.items() if isinstance(value, list)}
    for place, entries in lists.items():
        for number, entry in enumerate(entries, 1):
            own = written_entry(entry).values
            after |= {f"{place}.{number}.{fold_name(name)}": value for name, value in own.items()}
    missed = set[str]()
    for key, stated in example.after:
        place = fold_name(key.text)
        holder, (step, *rest) = place.rsplit(".", 2)[0], place.split(".")
        if holder in missed:
            continue  # With other entries, their values are beside the point.
        if place in after:
            if not _matches(stated.text, found := after[place]):
                missed.add(place)
                expected = quoted(stated.text or "nothing")
                what = f"expects `{key.text}` to end as {expected}, but it is {_shown(found)}"
                yield _Miss(stated, what, _as_stated(found))
        elif holder in lists:
            yield _Miss(key, f"expects something of `{key.text}`, but `{holder}` ends as {_shown(lists[holder])}")
        elif step in steps and rest and f"{step}.{rest[0]}" not in made:
            came = counted(sum(prefix.startswith(f"{step}.") for prefix in made), "newcomer")
            yield _Miss(key, f"expects something of `{key.text}`, but `{step}` brings in {came}")
        else:
            yield _Miss(key, f"expects something of `{key.text}`, but the roll can only change {listed(result.after)}")


def _newcomers_of(result: Result, steps: set[str]) -> dict[str, dict[str, Value]]:
    """The sheets of those whom these steps brought in, by how their places start."""
    everyone = result.participants.individuals if result.participants else ()
    prefixes = (fold_name(one.prefix).removesuffix(".") for one in everyone if one.is_new)
    pairs = zip(prefixes, result.newcomers, strict=True)
    return {prefix: one["inputs"] for prefix, one in pairs if prefix.partition(".")[0] in steps}


def _shown(value: PlainValue | None) -> str:
    return "not set" if value is None else quoted(show_as_typed(value))


def _as_stated(value: PlainValue | None) -> str:
    return "" if value is None or isinstance(value, list) else show_as_typed(value)


def _matches(stated: str, found: Value) -> bool:
    if isinstance(found, list):
        with suppress(Mistake):
            words = [str(word) for word, _, times in written_entries(stated) for _ in range(times)]
            pairs = zip(words, (written_entry(entry).word for entry in found), strict=False)
            return len(words) == len(found) and all(starmap(_matches, pairs))
        return False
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
            yield _Miss(
                stated,
                f"expects a chance of {stated.text} for `{key.text}`, but it is {show_number(100 * chance, 4)}%",
                f"{show_number(100 * chance, 4)}%",
            )
    effects = {fold_name(name): effect for name, effect in odds.effects.items()}
    for key, stated in example.means:
        effect = effects[fold_name(key.text)]
        # What was cut off would have been about as large as the largest value that was kept.
        largest = max((abs(Fraction(value)) for value in effect.listed if not isinstance(value, str | list)), default=0)
        if not _is_near(stated.text, effect.mean or 0, 2 * odds.error_bound * largest):
            yield _Miss(
                stated,
                f"expects a mean of {stated.text} for `{key.text}`, but it is {show_number(effect.mean or 0, 4)}",
                show_number(effect.mean or 0, 4),
            )
