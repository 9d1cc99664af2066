"""What house rules have done, and taken away."""

from collections.abc import Iterable, Iterator

from rulewright.checking.analysis import Analysis
from rulewright.comparing.needs import rests_on
from rulewright.comparing.places import parts_of
from rulewright.model.questions import choices_from
from rulewright.model.rules import Action
from rulewright.model.values import Definition, Thing
from rulewright.problems.wording import all_of
from rulewright.reports.blocks import Block, Paragraph
from rulewright.reports.characters import name_of
from rulewright.reports.handout.notes import changers, paragraphs
from rulewright.reports.handout.wording import Wording
from rulewright.reports.links import MARK, capitalised, link


def chapter(usual: Analysis, wording: Wording, printed: Iterable[Thing]) -> Iterator[Block]:
    rules = wording.analysis.rules
    for layer in rules.layers[1:]:
        yield from (one._replace(kind="house rule") for one in paragraphs(f"{layer.title}. {layer.notes.about or ''}"))
    changed = [link(wording.anchors[thing], thing.title) for thing in printed if changers(thing)]
    changed += [name_of(entry) for entry in rules.characters.values() if changers(entry)]
    if changed:
        yield Paragraph(f"Changes are marked{MARK}. Look under {all_of(list(map(capitalised, changed)))}.", "aside")
    if gone := list(removed(usual, wording.analysis)):
        yield Paragraph(f"No longer in play: {'; '.join(gone)}.", "aside")


def removed(usual: Analysis, now: Analysis) -> Iterator[str]:
    for before, after in ((usual.rules.names, now.rules.names), (usual.rules.characters, now.rules.characters)):
        for key, thing in before.items():
            yield from _removed_from(thing, after[key]) if key in after else [thing.title]


def _removed_from(before: Thing, after: Thing) -> Iterator[str]:
    if isinstance(before, Definition) and isinstance(after, Definition) and type(before.value) is not type(after.value):
        return  # It has a new formula, which is printed.
    kept = {part.key: part for part in _parts(after)}
    for part in _parts(before):
        gone = _removed_from(part, kept[part.key]) if part.key in kept else [part.title]
        yield from (f"{title}, from {before.title}" for title in gone)


def _parts(thing: Thing) -> list[Thing]:
    parts = dict(parts_of(thing))
    if isinstance(thing, Action):
        # Each outcome has the action's effects too.
        parts |= {"effects": (), "roll": list(filter(None, [thing.roll]))}
    return [part for under_a_key in parts.values() for part in under_a_key]


def no_longer_used(usual: Analysis, now: Analysis) -> set[Thing]:
    """The values, tables and hidden actions that only served what has been changed."""
    keys = _in_use(usual) - _in_use(now)
    idle = {thing for key, thing in now.rules.names.items() if key in keys}
    return idle - {need for thing in now.rules.names.values() if thing not in idle for need in rests_on(now, thing)}


def _in_use(analysis: Analysis) -> set[str]:
    names = analysis.rules.names
    actions = (action for action in analysis.rules.actions.values() if not action.hidden)
    needs = [need for action in actions for need in rests_on(analysis, action)]
    needs += [source for need in needs if (source := choices_from(need))]
    return {need.key for need in needs if names.get(need.key) is need}
