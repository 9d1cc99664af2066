"""What comes of an action: one row for each outcome."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rulewright.model.forms import When
from rulewright.model.rules import Action, Outcome
from rulewright.model.values import Definition
from rulewright.notation.syntax import Compare, Dice, Logic, Unary
from rulewright.problems.wording import all_of
from rulewright.reports.blocks import Block, Cell, Grid, Paragraph
from rulewright.reports.handout.changes import changes_in_words
from rulewright.reports.handout.notes import assumed, in_a_cell, mark, stacked
from rulewright.reports.handout.steps import in_an_outcome
from rulewright.reports.handout.wording import Wording
from rulewright.reports.links import MARK, capitalised, unlinked
from rulewright.reports.outcome_ranges import range_of
from rulewright.reports.overview import assumptions
from rulewright.reports.rich_text import Rich

_COMBINED = {
    "sum": "add them up",
    "highest": "only the highest counts",
    "lowest": "only the lowest counts",
    "last": "only the last counts",
    "list": "all of them hold",
}


def outcomes(action: Action, wording: Wording) -> Iterator[Block]:
    shared = _shared_assumptions(action)
    rows = [(name_of(one), _when(action, one, wording), what_happens(action, one, wording)) for one in action.outcomes]
    if not action.has_outcomes:
        what = rows[0][2]
        yield from map(Paragraph, what.splitlines()) if isinstance(what, str) else [what]
    elif all(when.lower() == name.lower() for name, when, _ in rows):
        yield Grid(["Outcome", "What happens"], [row[::2] for row in rows], "l")
    else:
        if any(outcome.test for outcome in action.outcomes):
            yield Paragraph("Take the first outcome that applies.", "lead")
        cells = [(name + f"\n({when})" * (when.lower() != name.lower()), what) for name, when, what in rows]
        yield Grid(["Outcome, and when", "What happens"], cells, "l")
    for text, titles in shared.items():
        yield Paragraph(f"Assumption, for {all_of(titles)}: {text}", "assumption")
    yield from (block for text in assumptions(action.effects.values()) for block in assumed(text))
    if action.is_a_chain:
        rules, names = wording.analysis.rules, wording.analysis.results[action].effects
        ways = [f"{rules.effect_title(name)}, {_COMBINED[how]}" for name in names if (how := rules.combine_of(name))]
        if ways:
            yield Paragraph(f"If one comes more than once: {'; '.join(ways)}.", "aside")


def what_happens(action: Action, outcome: Outcome, wording: Wording) -> Cell:
    rule = wording.rule_of(outcome)
    words = stacked(rule, what_is_named(action, outcome, wording)) if rule else _what(action, outcome, wording)
    return in_a_cell(words, outcome, *action.own_effects(outcome), but=_shared_assumptions(action))


def what_is_named(action: Action, outcome: Outcome, wording: Wording) -> Cell:
    """Beside a `rule`: the steps and effects that it names by their titles, or that have a `rule` of their own."""
    named = {key for other in action.outcomes for key, one in other.effects.items() if one in wording.mentioned}
    effects = [one for one in outcome.effects.values() if one.key in named and not one.notes.rule]
    wording.turn_to((action, outcome))
    listed = "; ".join(filter(None, (_effect(one, wording) for one in effects)))
    steps: list[Cell] = []
    for step in reversed(outcome.steps):
        steps[:0] = in_an_outcome([step], wording) if step.notes.rule or step in wording.mentioned else []
    wording.turn_to(None)
    return stacked(*steps, listed and f"{capitalised(listed)}.", *_rules_of_effects(action, outcome, wording))


def _rules_of_effects(action: Action, outcome: Outcome, wording: Wording) -> Iterator[Rich]:
    for effect in action.own_effects(outcome):
        if rule := wording.rule_of(effect):
            yield rule.led_by(f"{capitalised(wording.analysis.rules.effect_title(effect.name))}.")


def _shared_assumptions(action: Action) -> dict[str, list[str]]:
    """Each that several outcomes make, with their titles."""
    made_by = defaultdict(list)
    for outcome in action.outcomes:
        for text in assumptions([outcome, *action.own_effects(outcome)]):
            made_by[text].append(capitalised(outcome.title))
    return {text: titles for text, titles in made_by.items() if len(titles) > 1}


def name_of(outcome: Outcome) -> str:
    effects = (effect.value for effect in outcome.effects.values())
    changed = mark(outcome, *outcome.formulas(), *effects) or MARK * bool(outcome.at and outcome.at.house_rule)
    is_reworded = outcome.notes.rule and outcome.notes.rule.span.house_rule
    return capitalised(outcome.title) + (changed or MARK * bool(is_reworded))


def _when(action: Action, outcome: Outcome, wording: Wording) -> str:
    parts = [range_of(wording.analysis, action, outcome), f"if {wording.say(outcome.test)}" if outcome.test else None]
    return ", ".join(filter(None, parts)) or ("otherwise" if action.outcomes[1:] else outcome.title)


def _what(action: Action, outcome: Outcome, wording: Wording) -> Cell:
    wording.turn_to((action, outcome))
    unworded = (one for one in outcome.effects.values() if not wording.rule_of(one))
    effects = [_effect(one, wording) for one in unworded if wording.needs_its_own_line(one)]
    listed = "; ".join(filter(None, effects))
    done = [f"{capitalised(one)}." for one in (listed, changes_in_words(outcome.changes, wording)) if one]
    told = [wording.say(outcome.text) if outcome.text else None, outcome.notes.about]
    is_a_report = outcome.text and wording.reports_on(outcome, outcome.text)
    lines: list[Cell | None] = [
        *in_an_outcome(outcome.steps, wording),
        *([*done, *told] if is_a_report else [*told, *done]),
    ]
    for call, test, times in outcome.follow_ups:
        often, condition = times and f", {wording.say(times)} times", test and f", if {wording.say(test)}"
        lines.append(f"Then: {wording.say(call)}{often or ''}{condition or ''}.")
    if outcome.again is not None:
        anew = ", ".join(f"{wording.say(name)} now {wording.as_a_value(value)}" for name, value in outcome.again)
        lines.append(f"Go again, with {anew}." if anew else "Go again.")
    wording.turn_to(None)
    return stacked(*lines, *_rules_of_effects(action, outcome, wording))


def _effect(effect: Definition, wording: Wording) -> str | None:
    rules = wording.analysis.rules
    node = wording.in_place(effect.value) if isinstance(effect.value, When) else effect.value
    if isinstance(node, When):
        words = _effect(replace(effect, value=node.value), wording)
        return words and f"if {wording.part(node.test)}, then {words}"
    title, unit, value = rules.effect_title(effect.name), rules.effect_unit(effect.name), wording.constant(node)
    if isinstance(value, bool):
        return title if value else None
    if isinstance(node, Unary) and isinstance(node.op, ast.Not):
        return f"{title}, unless {wording.say(node.operand)}"
    said = wording.say(node)
    if isinstance(node, Compare | Logic):
        return f"{title}, if {said}"
    figure = wording.figures.get(wording.references.get(node))
    if unlinked(said).removesuffix(f" [{figure}]").lower() == title.lower():
        return None  # It only reports a value, which is printed under the same title.
    if unit and (value is not None or isinstance(node, Dice)):
        return f"{title}: {said} {unit.after(value)}"
    return f"{title}, in {unit}: {said}" if unit else f"{title}: {said}"
