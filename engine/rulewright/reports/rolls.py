"""A roll, for a person at a table."""

from collections.abc import Iterator

from rulewright.evaluation.result import Result
from rulewright.evaluation.showing import say
from rulewright.evaluation.working import Line
from rulewright.model.facts import Facts
from rulewright.model.rules import DONE, Action
from rulewright.reports.labels import effects_in_words, headline, house_rules_in_words
from rulewright.reports.terminal import Paint


def path_in_words(path: list[str] | tuple[str, ...]) -> str:
    return " → ".join(map(say, path))


def verdict(result: Result) -> str:
    """The path, less the links that only say that an action is done."""
    return path_in_words([outcome for outcome in result.path if outcome != DONE])


def roll_as_text(facts: Facts, action: Action, result: Result, paint: Paint) -> Iterator[str]:
    yield paint(headline(facts, action, result.inputs), "bold")
    if house_rules := house_rules_in_words(facts):
        yield paint(house_rules, "yellow")
    yield from ["", *(_painted(line, paint) for line in result.working)] if result.working else ()
    yield ""
    lines = [(verdict(result), "bold"), *((line, "") for line in result.text.splitlines())]
    lines.append((effects_in_words(facts, result.effects), "green"))
    if list(result.effects) == ["value"] and not result.text:
        lines[-1] = say(result.effects["value"]), "green"
    bare_roll = result.working[-1].value if action.roll and result.working else DONE
    (first, _), *rest = [line for line in lines if line[0]] or [(bare_roll, "")]
    yield paint(f"Result: {first}", "bold")
    yield from (paint(f"  {line}", style) for line, style in rest)
    if result.dice and result.seed is not None:
        yield paint(f"Repeat this roll with --seed {result.seed}", "dim")


def _painted(line: Line, paint: Paint) -> str:
    styles = None, "cyan" if line.kind == "dice" else "bold", "dim", "yellow"
    return "  " + "".join(map(paint, line.parts(), styles))


def roll_in_one_line(facts: Facts, result: Result, paint: Paint) -> str:
    parts = [paint(verdict(result), "bold"), paint(" ".join(result.text.split()))]
    return "  ".join(filter(None, [*parts, paint(effects_in_words(facts, result.effects), "green")]))
