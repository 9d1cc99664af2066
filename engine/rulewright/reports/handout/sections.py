"""Sets each rule together with what only it uses."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cached_property

from rulewright.built_ins.record import BuiltIn, Takes
from rulewright.comparing.needs import direct_needs
from rulewright.model.core import with_inner_things
from rulewright.model.ladders import Ladder
from rulewright.model.rules import Action
from rulewright.model.values import Definition, Table, Thing
from rulewright.problems.wording import all_of
from rulewright.reports.blocks import Block, Folded, Heading, Paragraph, words_in
from rulewright.reports.handout import entries, own_words
from rulewright.reports.handout.notes import about, assumed, changers
from rulewright.reports.handout.paper import Folds, Paper, values_of
from rulewright.reports.links import MARK, capitalised, link, pieces

_FROM_A_DECK = "To draw several: after each, skip what was drawn as you count down, and roll a die with one side fewer."
_UNTIL_NEW = "To draw several: roll again whenever a row has already come."
_EXACTLY = "The exact working"


class Sections:
    """`free` are the things on paper that go with no one action. Each has a section."""

    def __init__(self, paper: Paper, folds: Folds, things: Collection[Thing], is_full: bool) -> None:
        self.paper, self.folds, self.is_full = paper, folds, is_full
        self.wording, self.analysis = paper.wording, paper.wording.analysis
        self.things = things
        users = defaultdict(list)
        for action in (one for one in things if isinstance(one, Action) and one in paper.words):
            for need in self._needs(action, lambda one: not isinstance(one, Action) or one not in paper.words):
                users[need].append(action)
        self.owned: dict[Action, list[Thing]] = defaultdict(list)
        self.free: list[Thing] = []
        for thing in (one for one in things if one in paper.words):
            is_owned = len(users[thing]) == 1 and not isinstance(thing, Action) and thing not in paper.placed
            (self.owned[users[thing][0]] if is_owned else self.free).append(thing)
        # What is not on paper goes with the first section that needs it.
        self.waiting = {one for one in things if one not in paper.words}
        self._pointed_to: set[tuple[str, Thing]] = set()
        self.by_anchor = {self.wording.anchors[one]: one for one in things}

    def _needs(self, thing: Thing, goes_through: Callable[[Thing], bool]) -> list[Thing]:
        found, seen = [thing], {thing}
        for one in found:
            if one is thing or goes_through(one):
                found += (new := [need for need in direct_needs(self.analysis, one) if need not in seen])
                seen.update(new)
        return found

    def of(self, thing: Thing, chapters: Mapping[Thing, str], has_a_heading: bool = False) -> list[Block]:
        """`chapters` says where each free thing is."""
        owned = self.owned[thing] if isinstance(thing, Action) else []
        needs = self._needs(thing, lambda one: one in owned or one not in self.things or one not in self.paper.words)
        helpers = [one for one in needs if one in self.waiting]
        self.waiting.difference_update(helpers)
        blocks = list(self._action(thing) if isinstance(thing, Action) else self._entry(thing))
        if has_a_heading and not isinstance(thing, Action):
            blocks = self._headed(thing, blocks)
        for helper in helpers:
            blocks += self._left_of(helper)
        blocks += list(self._lost_notes([thing, *owned, *helpers], blocks))
        own = (thing, *thing.parts()) if isinstance(thing, Action) else (thing,)
        tables = [one for part in own for one in self.analysis.needs.get(part, ()) if isinstance(one, Table | Ladder)]
        blocks += self.pointers(blocks, tables, [thing, *owned], chapters[thing], chapters)
        return blocks + self._folded([thing, *owned, *helpers])

    def _headed(self, thing: Thing, blocks: list[Block]) -> list[Block]:
        first, *rest = blocks
        if isinstance(first, Heading):
            return [first._replace(level=3), *rest]
        figure = f" [{self.wording.figures[thing]}]" if thing in self.wording.figures else ""
        heading = Heading(capitalised(thing.title) + figure, 3, self.wording.anchors[thing], is_listed=False)
        return [heading, self.wording.passage(thing), *rest]

    def _entry(self, thing: Thing) -> Iterator[Block]:
        if thing not in self.paper.words:
            yield from self._left_of(thing)
            return
        yield from self.paper.words[thing]
        marks = (
            self.paper.marks.under_the_outcomes(thing) if isinstance(thing, Action) else self.paper.marks.beside(thing)
        )
        yield from marks
        if isinstance(thing, Table) and thing.rolling and thing in self._decks:
            yield Paragraph(_FROM_A_DECK if thing.rolling.copies else _UNTIL_NEW, "aside")
        if thing in self.things and not (marks or self.paper.marks.beside(thing)) and (names := changers(thing)):
            titles = {layer.name: layer.title for layer in self.analysis.rules.layers}
            changed_by = ", ".join(titles.get(name, name) for name in names)
            yield Paragraph(f"{MARK.strip()} House rule: {changed_by}", "house rule")

    def _left_of(self, thing: Thing) -> Iterator[Block]:
        """What paper still has of a value that it leaves out."""
        if thing in self.wording.figures and not thing.hidden:
            yield Paragraph(f"{capitalised(thing.title)}: {self.wording.figures[thing]}", "rule")
        if isinstance(thing, Definition) and (parts := own_words.of_parts(thing, self.wording)):
            yield from parts
            yield from self.paper.marks.beside(thing)

    @cached_property
    def _decks(self) -> set[object]:
        """The tables that are drawn from."""
        references = self.analysis.references
        return {
            references[node]
            for call, arguments in self.analysis.calls.items()
            for position, node in arguments
            if isinstance(function := references[call.name], BuiltIn) and function.takes(position) is Takes.DECK
        }

    def _action(self, action: Action) -> Iterator[Block]:
        wording, paper = self.wording, self.paper
        is_listed = action in paper.placed or not (action.hidden or action in paper.unseen)
        yield Heading(capitalised(action.title), 3, wording.anchors[action], is_listed)
        yield from [paper.marks.flagged(action, wording.passage(action))] if action.notes.rule else about(action)
        yield from paper.marks.beside(action)
        wanted = list(filter(paper.shows, paper.inputs_of(action)))
        effects = [own_words.titled(one, wording) for one in action.effects.values() if one.notes.rule]
        if action.notes.rule:
            for value in values_of(action):
                yield from self._entry(value)
            yield from effects
            if wanted:
                yield own_words.inputs(wanted, wording)
            # The outcomes have no heading, so come before all that has one, and before a value that only they name.
            later = set(self._linked(paper.words[action])) - set(self._linked([wording.passage(action)]))
            places = {one: 2 * (one in later) if isinstance(one, Definition) else 3 for one in self.owned[action]}
            places[action] = 1
            for thing in sorted(places, key=places.__getitem__):
                yield from self._entry(thing)
            return
        yield from assumed(action.notes.assumption)
        yield from entries.inputs(wanted, wording)
        yield from _before_the_outcomes(action, paper, self._entry)
        yield from effects
        for thing in (action, *self.owned[action]):
            yield from self._entry(thing)

    def _lost_notes(self, things: Iterable[Thing], printed: list[Block]) -> Iterator[Block]:
        """The assumptions and sources that have no line or cell of their own on paper."""
        text, (first, *_) = "\n".join(words_in(printed)), (things := list(things))
        lost: dict[tuple[str, str], list[str]] = defaultdict(list)
        for thing in things:
            inner = thing.parts() if isinstance(thing, Action) else ()
            for part in (part for one in (thing, *inner) for part in with_inner_things(one)):
                for kind, note in (("Assumption", part.notes.assumption), ("Source", part.notes.source)):
                    if note and not all(line.strip() in text for line in note.splitlines()):
                        lost[kind, note] += (
                            [capitalised(part.title)] if part is not first and part.title in text else []
                        )
        for (kind, note), titles in lost.items():
            about_what = f", for {all_of(list(dict.fromkeys(titles)))}" if titles else ""
            yield Paragraph(f"{kind}{about_what}: {note}", "assumption" if kind == "Assumption" else "aside")

    def pointers(
        self, blocks: list[Block], used: Iterable[Thing], here: list[Thing], chapter: str, chapters: Mapping[Thing, str]
    ) -> list[Block]:
        """Paper has no links, so a chapter says once where to find what is neither in it nor in the contents."""
        places: dict[str, list[str]] = defaultdict(list)
        for thing in (one for one in (*used, *self._linked(blocks)) if one in self.paper.words and one not in here):
            place, title = chapters.get(thing) or capitalised(self._owners[thing].title), capitalised(thing.title)
            is_listed = isinstance(thing, Action) and (not thing.hidden or thing in self.paper.placed)
            if not is_listed and place not in (chapter, title) and (chapter, thing) not in self._pointed_to:
                self._pointed_to.add((chapter, thing))
                places[place].append(link(self.wording.anchors[thing], title))
        said = "; ".join(f"{all_of(titles)}, under “{place}”" for place, titles in places.items())
        return [Paragraph(f"See {said}.", "pointer")] if said else []

    def _linked(self, blocks: Iterable[Block]) -> list[Thing]:
        anchors = (anchor for words in words_in(blocks) for anchor, _ in pieces(words))
        return [self.by_anchor[anchor] for anchor in anchors if anchor in self.by_anchor]

    @cached_property
    def _owners(self) -> dict[Thing, Action]:
        return {thing: action for action, things in self.owned.items() for thing in things}

    def rest(self) -> list[Block]:
        """The fold for what no section has needed."""
        return self._folded(one for one in self.things if one in self.waiting)

    def _folded(self, things: Iterable[Thing]) -> list[Block]:
        blocks = [block for thing in things if thing in self.folds.words for block in self._generated(thing)]
        if not blocks:
            return []
        return [Heading(_EXACTLY, 4), *blocks] if self.is_full else [Folded(_EXACTLY, blocks)]

    def _generated(self, thing: Thing) -> Iterator[Block]:
        folds, is_on_paper = self.folds, thing in self.paper.words
        blocks = list(folds.words.get(thing, ()))
        if isinstance(thing, Action):
            heading = Heading(capitalised(thing.title), 4, self.wording.anchors[thing], is_listed=False)
            is_new = thing.notes.rule or not is_on_paper
            blocks = [
                *[heading] * (not is_on_paper),
                *(about(thing) if is_new else ()),
                *entries.inputs(filter(self.paper.shows, thing.inputs.values() if is_new else ()), folds.wording),
                *_before_the_outcomes(thing, folds, self._generated),
                *blocks,
            ]
        for block in blocks:
            if not isinstance(block, Paragraph):
                yield block
            elif block.kind != "assumption":
                yield block._replace(anchor="") if is_on_paper else block


def _before_the_outcomes(
    action: Action, pages: Paper | Folds, entry: Callable[[Thing], Iterator[Block]]
) -> Iterator[Block]:
    rolled = [value for value in action.values.values() if value in pages.words and pages.wording.throws_dice(value)]
    if rolled and not action.roll and any(outcome.test for outcome in action.outcomes):
        titles = all_of([value.title for value in rolled])
        asker = "a step or an outcome" if action.steps else "an outcome"
        yield Paragraph(f"Roll {titles} only if and when {asker} first asks.", "aside")
    for value in action.values.values():
        yield from entry(value)
    yield from pages.steps[action]
    yield from entry(action.roll) if action.roll else ()
