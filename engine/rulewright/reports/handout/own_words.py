"""What has a `rule`, as it is printed."""

import re
from collections.abc import Iterable, Iterator

from rulewright.model.rules import Action, Input
from rulewright.model.values import Definition, Kind, Thing
from rulewright.reports.blocks import Block, Cell
from rulewright.reports.handout import entries, outcomes
from rulewright.reports.handout.notes import changers, in_a_cell
from rulewright.reports.handout.wording import Wording
from rulewright.reports.links import MARK, capitalised
from rulewright.reports.outcome_ranges import range_of
from rulewright.reports.overview import parts_of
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
    return [titled(part, wording) for part in parts_of(value) if part is not value and part.notes.rule]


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
    if rows:
        roll = capitalised(action.roll.title) if action.roll else ""
        yield entries.without_empty_columns(["Outcome", roll, "What happens"], rows)


def inputs(wanted: Iterable[Input], wording: Wording) -> Rich:
    """A paragraph for each, and for each value of its entries."""
    each = (
        _input(one, title, wording)
        for holder in wanted
        for title, one in (
            (holder.title, holder),
            *((f"{holder.title}: {own.title}", own) for own in holder.each.values()),
        )
    )
    return Rich.joined(*each)._replace(style="passage listed")


def needs_telling(wanted: Input, wording: Wording) -> bool:
    """Of an action's own input: whether there is more to it than the action's `rule` can be trusted to say."""
    notes = wanted.notes
    has_a_default = wanted.default and wording.constant(wanted.default) is not False
    has_limits = wanted.min or wanted.max is not None or wanted.moving_bounds or wanted.each
    is_explained = wanted in wording.mentioned and (notes.about or wanted.choices or wanted.source)
    return bool(notes.rule or has_a_default or has_limits or is_explained or changers(wanted))


def _input(wanted: Input, title: str, wording: Wording) -> Rich:
    is_a_flag = wanted.type.kind is Kind.FLAG
    facts = [
        wanted.unit and f"in {wanted.unit}",
        "yes or no" if is_a_flag else _ANY_NUMBER.sub("", entries.described(wanted, wording)),
        "stopping at its limits" * wanted.stops,
        "the same for everyone" * wanted.shared,
    ]
    is_usually_no = is_a_flag and wanted.default and wording.constant(wanted.default) is False
    usual = f"{wording.say(wanted.default)} if not stated" if wanted.default and not is_usually_no else ""
    yours = f"yours is {wording.figures[wanted]}" if wanted in wording.given else ""
    said = "; ".join(filter(None, [", ".join(filter(None, facts)), usual, yours]))
    words = wording.passage(wanted) if wanted.notes.rule else Rich.joined(wanted.notes.about)
    said = said or ("" if words.elements else entries.described(wanted, wording))
    words = Rich.joined(in_a_cell(words, wanted))
    return words.led_by(capitalised(title) + MARK * bool(changers(wanted)), f" ({said})." if said else ".")
