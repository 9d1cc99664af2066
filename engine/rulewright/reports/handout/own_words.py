"""What has a `rule`, as it is printed."""

import re
from collections.abc import Iterable, Iterator

from rulewright.model.characters import Group
from rulewright.model.core import with_inner_things
from rulewright.model.lists import Entries
from rulewright.model.rules import ME, Action, Input
from rulewright.model.values import Definition, Kind, Thing
from rulewright.notation.syntax import Dice, Node
from rulewright.reports.blocks import Block, Cell
from rulewright.reports.handout import entries, outcomes
from rulewright.reports.handout.notes import changers, has_notes, in_a_cell, stacked
from rulewright.reports.handout.wording import Wording
from rulewright.reports.links import MARK, capitalised
from rulewright.reports.outcome_ranges import range_of
from rulewright.reports.rich_text import Rich

_ANY_NUMBER = re.compile(r"^a (whole )?number,? ?")


def titled(thing: Thing, wording: Wording) -> Rich:
    """Its `rule`, with its title run in."""
    is_an_effect = isinstance(thing, Definition) and thing.role == "effect" and not thing.notes.title
    title = capitalised(wording.analysis.rules.effect_title(thing.name) if is_an_effect else thing.title)
    figure = f" [{wording.figures[thing]}]" if thing in wording.figures else ""
    stop = "" if title.endswith(("?", "!", ".")) and not figure else "."
    return wording.passage(thing).led_by(title + figure + stop)._replace(anchor=wording.anchors.get(thing, ""))


def of_parts(value: Definition, wording: Wording) -> list[Rich]:
    """The rules of its terms and rows."""
    return [titled(part, wording) for part in with_inner_things(value) if part is not value and part.notes.rule]


def outcomes_of(action: Action, wording: Wording) -> Iterator[Block]:
    """The action's `rule` says when each comes, but for its range."""
    if not action.has_outcomes:
        named = outcomes.what_is_named(action, action.outcomes[0], wording)
        yield from [Rich.joined(named)] if named else []
        return
    rows: list[list[Cell]] = []
    for outcome in (one for one in action.outcomes if one.notes.rule or not one.hidden):
        rolled = range_of(wording.analysis, action, outcome, in_words=True) or ""
        rolled = "" if rolled.lower() == outcome.title.lower() else rolled.removesuffix(" roll")
        if (what := outcomes.what_happens(action, outcome, wording)) or rolled:
            rows.append([outcomes.name_of(outcome), rolled, what])
    if sum(bool(rolled) for _, rolled, _ in rows) * 2 < len(rows):
        rows = [[stacked(name, rolled), "", what] for name, rolled, what in rows]  # Too few for a column of their own.
    if rows:
        roll = capitalised(action.roll.title) if action.roll else ""
        yield entries.without_empty_columns(["Outcome", roll, "What happens"], rows)


def inputs(wanted: Iterable[Input], wording: Wording) -> Rich:
    """A paragraph for each, and for each value of its entries that its `rule` does not stand in for."""
    each = []
    for holder in wanted:
        own = (one for one in holder.each.values() if not holder.notes.rule or has_notes([one]) or changers(one))
        each += [
            _input(holder, holder.title, wording),
            *(_input(one, f"{holder.title}: {one.title}", wording) for one in own),
        ]
    return Rich.joined(*each)._replace(style="passage listed")


def needs_telling(wanted: Input, action: Action, wording: Wording, is_named: bool) -> bool:
    """Of an action's own input: whether there is more to it than the action's `rule` can be trusted to say."""
    notes, default = wanted.notes, wanted.default
    has_a_default = isinstance(default, Dice) or (
        default and _usual(wanted, wording) and wording.constant(default) not in (None, 0, wanted.min)
    )
    has_limits = wanted.min not in (None, 0, 1) or wanted.moving_bounds or wanted.each
    is_explained = is_named and (notes.about or wanted.choices or _usual(wanted, wording))
    return bool(notes.rule or has_a_default or (has_limits and not action.hidden) or is_explained or changers(wanted))


def _usual(wanted: Input, wording: Wording) -> Node | None:
    """Its default, unless that goes without saying, or is a formula that its `rule` is there to tell."""
    if not (default := wanted.default) or changers(wanted):
        return default
    if (value := wording.constant(default)) is None:
        is_told = wanted.notes.rule and not isinstance(default, Dice)
        return None if is_told or wording.references.get(default) is ME else default
    return None if value is False or isinstance(value, Group) or value == Entries() else default


def _input(wanted: Input, title: str, wording: Wording) -> Rich:
    words = wording.passage(wanted) if wanted.notes.rule else Rich.joined(wanted.notes.about)
    usual = _usual(wanted, wording)
    is_from_zero = (
        usual
        and not wanted.stops
        and wanted.min == 0 == wording.constant(usual)
        and wanted.max is None
        and not wanted.max_from
    )
    is_hard_to_word = wanted.source or wanted.moving_bounds or wanted.contents
    is_left_to_its_rule = wanted.notes.rule and is_hard_to_word and not changers(wanted)
    is_told = is_from_zero or is_left_to_its_rule or wanted.type.is_rolled
    kind = "" if is_told or wanted.type.kind is Kind.FLAG else _ANY_NUMBER.sub("", entries.described(wanted, wording))
    facts = [
        wanted.unit and f"in {wanted.unit}",
        kind,
        f"at most {wanted.max}" if is_left_to_its_rule and wanted.contents and wanted.max else "",
        "stopping there" * (wanted.stops and bool(kind) and (not wanted.notes.rule or bool(changers(wanted)))),
        "the same for everyone" * wanted.shared,
    ]
    parts = [
        ", ".join(filter(None, facts)),
        f"{wording.say(usual)} if not stated" if usual else "",
        f"yours is {wording.figures[wanted]}" if wanted in wording.given else "",
    ]
    said = "; ".join(filter(None, parts))
    if not (said or words.elements):
        said = "yes or no" if wanted.type.kind is Kind.FLAG else entries.described(wanted, wording)
    name = capitalised(title) + MARK * bool(changers(wanted))
    return Rich.joined(in_a_cell(words, wanted)).led_by(name, f" ({said})." if said else ".")
