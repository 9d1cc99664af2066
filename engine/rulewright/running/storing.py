"""Puts lists on the sheets, with a tag on each entry."""

from collections.abc import Mapping, Set
from itertools import count
from operator import is_
from typing import NamedTuple

from rulewright.evaluation.frames import Frame, Runner
from rulewright.evaluation.holding import check_length, completed_entry
from rulewright.model.characters import Place, Scores, World, as_it_is_in, lists_in, with_values
from rulewright.model.inputs import with_its_word
from rulewright.model.lists import Entries, ListEntry, Stack, Tag
from rulewright.model.rules import ME, Input, Rules
from rulewright.model.values import Value
from rulewright.problems import Code, Mistake, Span
from rulewright.problems.wording import quoted


class Tagging(NamedTuple):
    """A roll keeps each tag, and never gives one twice. For odds, lists with the same future must come out equal."""

    # For odds: the tags that the rest of the run holds. All others are given anew, from the lowest.
    held: Set[Tag] | None = None
    sorts: bool = False


def as_a_sheet(rules: Rules, sheet: int, values: Mapping[Input, Value], is_scene: bool = False) -> Scores:
    """With its lists tagged, as a character's first is."""
    own = [values.get(wanted) if wanted.shared == is_scene else None for wanted in rules.inputs.values()]
    for slot, wanted in enumerate(rules.inputs.values()) if rules.lists else ():
        if wanted.contents and (entries := own[slot]) is not None:
            tagged = (entry.with_tag(Tag(sheet, wanted, serial)) for serial, entry in enumerate(entries))
            own[slot] = Entries(tagged) if wanted.each else _tagged_in_stacks(entries, sheet, wanted)
    return tuple(own)


def _tagged_in_stacks(entries: Entries, sheet: int, wanted: Input) -> Entries:
    """Without values of their own, and as that list spells them."""
    serials: dict[Value, int] = {}
    stacks, latest = [], None
    for stack in entries.stacks:
        entry, copies = stack
        if latest is None or entry.key != latest.key:
            serial = serials[entry.key] = serials.get(entry.key, -1) + 1
            latest = entry
            if entry.tag != (sheet, wanted, serial):
                latest = ListEntry(with_its_word(wanted, entry).word, tag=Tag(sheet, wanted, serial))
        # The many lists of odds share their stacks, to save memory.
        stacks.append(stack if latest is entry else (latest, copies))
    return Entries(stacks=stacks)


def place_of_entry(rules: Rules, world: World, entry: ListEntry, own: Input, span: Span) -> tuple[Place, Input]:
    """Where it is now, and that list."""
    holders = [wanted for wanted in rules.lists if wanted.top_level and own.key in wanted.each]
    for sheet in (entry.tag.sheet, *range(len(world))) if entry.tag else ():
        for wanted in holders:
            entries = (place := Place(sheet, rules.slots[wanted])).value_in(world)
            if entries and entry.tag in entries.by_tag:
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
    """Each entry as it now is, with its changes."""

    def changed(entry: ListEntry) -> ListEntry:
        entry = as_it_is_in(world, run.analysis.rules.slots, entry)
        return entry.with_values(of_entries[entry.tag]) if entry.tag in of_entries else entry

    found = {}
    for place, wanted in lists.items():
        entries: Entries = new[place] if place in new else place.value_in(world)
        run.spend(2 * entries.size if wanted.each else len(entries.stacks) // 2)
        entries = entries.map(changed) if wanted.each else entries
        found[place] = Entries(stacks=sorted(entries.stacks, key=_order)) if tagging.sorts else entries
    to_tag = {place: (wanted, found[place]) for place, wanted in lists.items() if wanted.each}
    return found | _tagged(world, to_tag, tagging.held) if to_tag else found


def _order(stack: Stack) -> tuple[bool, Value]:
    return isinstance(key := stack[0].key, str), key


def retagged(rules: Rules, world: World, held: Set[Tag]) -> World:
    """For odds, after `put_back` may have copied entries."""
    inputs = list(rules.slots)
    lists = {place: (inputs[place.slot], entries) for place, entries in lists_in(world) if entries.by_tag}
    return with_values(world, _tagged(world, lists, held).items())


def _tagged(world: World, lists: Mapping[Place, tuple[Input, Entries]], held: Set[Tag] | None) -> dict[Place, Entries]:
    """An entry that comes to a second place is a copy, with a tag of its own."""
    taken, staying = set[Tag | None](), dict[Tag | None, Place]()
    each = [(place, place.value_in(world)) for place in lists]
    are_at_home = held is None and all(
        before and lists[place][1].by_tag.keys() <= before.by_tag.keys() for place, before in each
    )
    # Most often no entry has come from elsewhere, and then a roll need not look at the other lists.
    for place, before in each if are_at_home else lists_in(world):
        if place in lists:
            staying |= dict.fromkeys(before.by_tag.keys() & lists[place][1].by_tag, place)
        else:
            taken.update(before.by_tag)
    found = {}
    for place, (wanted, entries) in lists.items():
        lowest = (Tag(place.sheet, wanted, serial) for serial in count())
        tagged = []
        for entry in entries:
            tag = entry.tag if entry.values and entry.tag not in taken else None
            if held is None and not (tag and staying.get(tag, place) == place):
                tag = Tag.unused(place.sheet, wanted)
            elif held is not None and not (tag in held and staying.get(tag, place) == place):
                tag = next(one for one in lowest if one not in taken and one not in held)
            taken.add(tag)
            tagged.append(entry.with_tag(tag))
        found[place] = entries if all(map(is_, tagged, entries)) else Entries(tagged)
    return found


def held_list(frame: Frame, wanted: Input, entries: Entries, before: Entries | None) -> Entries:
    """With the words, the length and the values that the input allows. `frame` is that of its owner."""
    check_length(frame, wanted, entries)
    if not wanted.each:
        return _tagged_in_stacks(entries, frame.run.analysis.rules.place_of(frame[ME], wanted).sheet, wanted)
    # Those that are alike come out alike, and those that were there stay as they are unless a bound can move.
    has_fixed_bounds = not any(own.moving_bounds for own in wanted.each.values())
    settled = {(one.word, one.values): one for one in before} if before and has_fixed_bounds else {}

    def held(entry: ListEntry) -> ListEntry:
        if (key := (entry.word, entry.values)) not in settled:
            settled[key] = completed_entry(frame, wanted, with_its_word(wanted, entry), may_stop=True)
        return entry if settled[key].values is entry.values else settled[key].with_tag(entry.tag)

    return entries.map(held)
