"""Rolls, odds and differences as JSON."""

import json
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from rulewright.notation.numbers import show_fraction
from rulewright.odds.result import EffectOdds, Odds
from rulewright.reports.places import is_a_length
from rulewright.running.result import Result
from rulewright.working.lines import Line

if TYPE_CHECKING:
    from rulewright.comparing.changes import Difference
    from rulewright.reports.differences import Comparison
    from rulewright.reports.odds import Sweep

Data = dict[str, Any]
_LARGEST_FLOAT = 10**300


def plain_number(number: Fraction) -> int | float:
    return round(number) if number.denominator == 1 or abs(number) > _LARGEST_FLOAT else float(number)


def to_json(data: object) -> str:
    return json.dumps(data, default=plain_number)


def roll_as_data(result: Result) -> Data:
    keys = "action", "inputs", "seed", "dice", "answers", "outcome", "path", "effects", "text", "changes", "newcomers"
    return {key: getattr(result, key) for key in keys} | {"working": list(map(_line, result.working))}


def _line(line: Line) -> Data:
    place = {"file": line.span.source.name, "line": line.span.line + 1} if line.span else {"file": None, "line": None}
    return {key: value for key, value in line._asdict().items() if key != "span"} | place


def odds_as_data(sweep: "Sweep") -> Data:
    cells = list(map(cell_as_data, sweep.cells))
    for place, figures in (pair for cell in cells for pair in cell["after"].items()):
        figures |= {"is_length": True} if is_a_length(sweep.analysis, place) else {}
    return {"action": sweep.cells[0].action, "cells": cells}


def cell_as_data(odds: Odds) -> Data:
    paths = (
        None if odds.paths is None else [{"path": path} | _chance(odds, share) for path, share in odds.paths.items()]
    )
    return {
        "inputs": odds.inputs,
        "error_bound": odds.error_bound,
        **({"samples": odds.samples} if odds.samples else {}),
        **({"shortfall": odds.shortfall._asdict()} if odds.shortfall else {}),
        "outcomes": {name: _chance(odds, chance) | _certainty(odds, name) for name, chance in odds.outcomes.items()},
        "paths": paths,
        "effects": {name: _effect(odds, effect) for name, effect in odds.effects.items()},
        "after": {place: _effect(odds, effect) for place, effect in odds.after.items()},
        **_best_play(odds),
    }


def _best_play(odds: Odds) -> Data:
    if not (goal := odds.goal):
        return {}
    return {
        "goal": {"name": goal.name, "value": goal.value, "usual": goal.usual},
        "questions": {name: {"answers": question.answers} for name, question in odds.questions.items()},
        "next": odds.next and {key: value for key, value in odds.next._asdict().items() if key != "side"},
    }


def _chance(odds: Odds, chance: Fraction) -> Data:
    return {"chance": chance} | ({"margin": odds.margin(chance)} if odds.samples else {"exact": show_fraction(chance)})


def _certainty(odds: Odds, figure: str | EffectOdds) -> Data:
    """Only where the chance alone does not tell."""
    certainty = None if odds.is_complete else odds.certainty(figure)
    return {} if certainty is None else {"certain" if certainty else "impossible": True}


def _effect(odds: Odds, effect: EffectOdds) -> Data:
    values = [{"value": value} | _chance(odds, chance) for value, chance in effect.listed.items()]
    return {
        "chance": effect.chance,
        **_certainty(odds, effect),
        "mean": effect.mean,
        **({"mean_margin": odds.margin_of_mean(effect)} if odds.samples else {}),
        **({} if effect.mean_survives(odds.error_bound) else {"mean_unknown": True}),
        "mean_when_set": effect.mean_when_set,
        "values": None if effect.values is None else values,
        **({"cut": effect.cut} if effect.cut else {}),
        **{
            end: True
            for end, is_open in zip(("may_be_less", "may_be_more"), odds.open_ends(effect), strict=True)
            if is_open
        },
    }


def estimated_changes_as_data(comparison: "Comparison") -> Data:
    """Exact odds have none, as the one side can be taken from the other."""
    cells = [
        [
            {"of": one.counted.kind if one.is_effect else one.kind, "name": one.name}
            | {"figure": one.kind if one.is_effect else "chance"}
            | ({"value": one.value} if one.kind == "value" else {})
            | dict(zip(("change", "margin"), comparison.change(one, cell), strict=True))
            for one in comparison.measures
            if comparison.is_known(one, cell)
        ]
        for cell in range(len(comparison.cells) if comparison.is_estimated else 0)
    ]
    return {"differences": cells} if cells else {}


def difference_as_data(difference: "Difference", old: "Sweep | None" = None, new: "Sweep | None" = None) -> Data:
    """With an action's odds before and after, if given. `old` is None where the old rules cannot have them."""
    changes = [{"path": one.path, "kind": one.kind, "old": one.old, "new": one.new} for one in difference.changes]
    sides = {"old": odds_as_data(old) if old else None, "new": odds_as_data(new)} if new else {}
    return {"changes": changes, "actions": difference.actions} | sides
