"""Reads each outcome's `at` as its action's roll needs: as numbers, steps or words. Can each be reached?"""

import re
from collections.abc import Iterator

from rulewright.checking.conditions import ConditionReader
from rulewright.checking.guards import can_hold, conditions_of, guards_of, index_for, plain_ranges
from rulewright.checking.keys import Search, rows_found
from rulewright.domains.types import SCALAR, Type
from rulewright.model.index import Index
from rulewright.model.rules import Action, Outcome, Rules
from rulewright.model.values import Definition
from rulewright.notation.ranges import RANGE_HINT
from rulewright.notation.words import fold_name
from rulewright.problems import Code, Report, Span
from rulewright.problems.hints import Adding, Hint
from rulewright.problems.wording import quoted

_AGAINST_A_TARGET = "To roll against a number with a name, subtract it in `roll`, or write `if: roll >= target`."


def check_outcomes(
    rules: Rules, reader: ConditionReader, report: Report
) -> tuple[dict[Action | Outcome, Index], list[Search]]:
    """Gives the index of each action's outcomes, and the lookups whose coverage is still to be checked."""
    indexes: dict[Action | Outcome, Index] = {}
    searches = []
    for action in (action for action in rules.every(Action) if action.whole and action.has_outcomes):
        roll = reader.types.get(action.roll) if action.roll else None
        own = {}
        if action.roll and roll and roll.kind in SCALAR:
            own = dict(_searches(action, action.roll, roll.or_blank() if roll.optional else roll, rules, report))
        indexes |= {owner: search.keys for owner, search in own.items()}
        searches += [search for search in own.values() if not search.keys.mistakes]
        if not action.roll or (own and not any(search.keys.mistakes for search in own.values())):
            _check_order(action, own.get(action), reader, report)
    return indexes, searches


def _check_order(action: Action, plain: Search | None, reader: ConditionReader, report: Report) -> None:
    conditions = conditions_of(action, reader)
    always_found = plain is not None and None not in (rows_found(plain.keys, plain.key) or [None])
    last = max(plain.keys.keys) if plain and always_found else len(action.outcomes)
    for position, (outcome, guard) in enumerate(guards_of(conditions).items()):
        # One that can never match at all is reported with the coverage of the roll.
        if position > last or (can_hold(conditions[outcome], reader.types) and not can_hold(guard, reader.types)):
            message = f"{quoted(outcome.name)} is never reached, as an outcome above it matches whenever it does."
            report.warning(outcome.span, Code.UNREACHABLE, message, "Outcomes are tried from the top: move it up.")
            return


def _searches(
    action: Action, roll: Definition, key: Type, rules: Rules, report: Report
) -> Iterator[tuple[Action | Outcome, Search]]:
    yield action, Search(action, _index(action, plain_ranges(action), key, rules, report), key, roll.value.span)
    for outcome in action.outcomes:
        if outcome.at and outcome.test:
            yield outcome, Search(outcome, _index(action, {0: outcome.at}, key, rules, report), key, outcome.at)


def _index(action: Action, keys: dict[int, Span], roll: Type, rules: Rules, report: Report) -> Index:
    index = index_for(keys, roll)
    for mistake in index.mistakes:
        if mistake.hint == RANGE_HINT and mistake.span:
            words = map(fold_name, re.findall(r"\w+", mistake.span.text))
            if any(outcome.span is mistake.span for outcome in action.outcomes):
                mistake.hint = f"Give the outcome an `at:` or an `if:`. {RANGE_HINT}"
                if len(index.mistakes) == 1 and index.otherwise is None:
                    mistake.hint = Hint.of(mistake.hint, Adding("at: otherwise"))
            elif any(word in names for word in words for names in (rules.names, action.inputs, action.values)):
                mistake.hint = f"{_AGAINST_A_TARGET} {RANGE_HINT}"
        report.note(mistake, action.span)
    return index
