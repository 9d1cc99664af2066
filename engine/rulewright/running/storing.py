"""Puts lists on the sheets, with a tag on each entry."""

from collections.abc import Container, Iterator, Mapping
from itertools import count
from typing import Any, NamedTuple

from rulewright.evaluation.frames import Frame, Runner
from rulewright.evaluation.holding import check_length, completed_entry
from rulewright.evaluation.lists import go_through
from rulewright.model.characters import Place, Scores, World, entry_with
from rulewright.model.inputs import admit, with_its_word
from rulewright.model.lists import Entries, ListEntry, Tag
from rulewright.model.rules import ME, Input, Rules
from rulewright.model.values import Value
from rulewright.problems import Code, Mistake, Span
from rulewright.problems.wording import quoted


class Tagging(NamedTuple):
    """A roll keeps each tag, and never gives one twice. For odds, lists with the same future must come out equal."""

    # For odds: the tags that the rest of the run holds. All others are given anew, from the lowest.
    held: Container[Tag] | None = None
    sorts: bool = False


def as_a_sheet(rules: Rules, sheet: int, values: Mapping[Input, Value], is_scene: bool = False) -> Scores:
    """With its lists tagged, as a character's first is."""
    own = [values.get(wanted) if wanted.shared == is_scene else None for wanted in rules.inputs.values()]
    for slot, wanted in enumerate(rules.inputs.values()) if rules.lists else ():
        if wanted.contents and (entries := own[slot]) is not None:
            tagged = (entry.with_tag(Tag(sheet, wanted, serial)) for serial, entry in enumerate(entries))
            own[slot] = Entries(tagged if wanted.each else _tagged_in_runs(entries, sheet, wanted))
    return tuple(own)


def _tagged_in_runs(entries: Any, sheet: int, wanted: Input) -> Iterator[ListEntry]:
    runs: dict[Value, int] = {}
    latest = None
    for entry in entries:
        if latest is None or entry.key != latest.key:
            runs[entry.key] = runs.get(entry.key, -1) + 1
            tag = Tag(sheet, wanted, runs[entry.key])
            latest = entry if entry.tag == tag else ListEntry(entry.word, (), None, tag)
        yield latest


def place_of_entry(rules: Rules, world: World, entry: ListEntry, own: Input, span: Span) -> tuple[Place, Input]:
    """Where it is now, and that list."""
    holders = [wanted for wanted in rules.inputs.values() if own.key in wanted.each]
    for sheet in (entry.tag.sheet, *range(len(world))) if entry.tag else ():
        for wanted in holders:
            if (
                entries := (place := Place(sheet, rules.slots[wanted])).value_in(world)
            ) and entry.tag in entries.by_tag:
                return place, wanted
    hint = "Change it while it is on a list of a sheet, or give it that value with `entry(...)`."
    raise Mistake(
        Code.BAD_CHANGE, f"{quoted(entry.name)} is on no sheet, so its `{own.name}` cannot be set.", hint, span
    )


def lists_after(
    run: Runner,
    world: World,
    lists: Mapping[Place, Input],
    new: Mapping[Place, Value],
    of_entries: Mapping[Tag | None, Mapping[Input, Value]],
    tagging: Tagging,
) -> dict[Place, Entries]:
    """Each entry as it now is, with its changes. One that comes to a second place is a copy, with a tag of its own."""
    slots, found = run.analysis.rules.slots, {}
    for place, wanted in lists.items():
        entries: list[ListEntry] = list(new[place] if place in new else place.value_in(world))
        run.spend(len(entries) * (2 if wanted.each else 0) + len(entries) // 4)
        if wanted.each:
            entries = [(one.values and one.tag and entry_with(one.tag, world, slots)) or one for one in entries]
            entries = [one.with_values(of_entries[one.tag]) if one.tag in of_entries else one for one in entries]
        found[place] = sorted(entries, key=_order) if tagging.sorts else entries
    with_values = {place: entries for place, entries in found.items() if lists[place].each}
    tagged = _tagged_one_by_one(run, world, with_values, lists, tagging.held) if with_values else {}
    return {place: Entries(tagged.get(place, entries)) for place, entries in found.items()}


def _order(entry: ListEntry) -> tuple[bool, Value]:
    return isinstance(entry.key, str), entry.key


def _tagged_one_by_one(
    run: Any,
    world: World,
    found: Mapping[Place, list[ListEntry]],
    lists: Mapping[Place, Input],
    held: Container[Tag] | None,
) -> dict[Place, list[ListEntry]]:
    homes: dict[Tag | None, Place] = {}
    for sheet, scores in enumerate(world):
        for slot, entries in (pair for pair in enumerate(scores) if type(pair[1]) is Entries and pair[1].size):
            stays = {entry.tag for entry in found[sheet, slot]} if (sheet, slot) in found else entries.by_tag  # type: ignore[index]
            homes |= {tag: Place(sheet, slot) for tag in entries.by_tag if tag in stays}
    taken = {tag for tag, home in homes.items() if home not in found}
    tagged: dict[Place, list[ListEntry]] = {}
    for place, entries in found.items():
        serials = run.serials if held is None else count()
        fresh = (Tag(place.sheet, lists[place], serial) for serial in serials)
        tagged[place] = []
        for entry in entries:
            tag = entry.tag if entry.values and homes.get(entry.tag, place) == place else None
            if not tag or tag in taken or not (held is None or tag in held):
                tag = next(one for one in fresh if one not in taken and one not in (held or ()))
            taken.add(tag)
            tagged[place].append(entry.with_tag(tag))
    return tagged


def held_list(frame: Frame, wanted: Input, entries: Entries, before: Entries | None) -> Entries:
    """With the words, the length and the values that the input allows. `frame` is that of its owner."""
    check_length(frame, wanted, entries)
    if not wanted.each:
        sheet = frame.run.analysis.rules.place_of(frame[ME], wanted).sheet
        return Entries(_tagged_in_runs(admit(wanted, entries), sheet, wanted))
    settled = before.by_tag if before and len(wanted.all_moving_bounds) == len(wanted.moving_bounds) else {}
    each = [
        one
        if settled.get(one.tag) is one
        else completed_entry(frame, wanted, with_its_word(wanted, one), may_stop=True)
        for one in go_through(frame, entries)
    ]
    return Entries(each)
