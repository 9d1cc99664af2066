"""Builds what borrowed rules need, and ties each name in them to what it means at home."""

from collections.abc import Iterable, Iterator

from rulewright.loading.libraries import Library, Slot, Workshop
from rulewright.model.passages import Passage
from rulewright.model.rules import Action, Borrowed, Effect, Input, Layer
from rulewright.model.settings import passages_in
from rulewright.model.values import Notes, Thing
from rulewright.notation.syntax import Name, Node, head_of
from rulewright.problems import Report


def build_borrowed(library: Library, workshop: Workshop, effects: Iterable[Effect], report: Report) -> Borrowed:
    start = [Slot(library, key) for key in library.stock.entries if key in library.stock.loaned]
    loans = _Loans(library, workshop)
    with report.catching(library.stock.root.span):
        loans.take(start)
        needed = len(loans.unseen)
        loans.tie_passages(effects)
        return Borrowed(tuple(loans.unseen), loans.meanings, loans.lenders, frozenset(loans.unseen[needed:]))
    return Borrowed(tuple(loans.unseen), loans.meanings, loans.lenders)


class _Loans:
    def __init__(self, library: Library, workshop: Workshop) -> None:
        self.library = library
        self.workshop = workshop
        self.unseen: list[Thing] = []
        self.meanings: dict[Node, Thing | None] = {}
        self.lenders: dict[Thing, Layer] = {}
        self.taken: set[Slot] = set()
        # Those whose passages are yet to be tied.
        self.waiting: list[Slot] = []

    def built(self, slot: Slot | None) -> Thing | None:
        """An input that is not ours has been removed."""
        thing = self.workshop[slot] if slot else None
        return None if slot and slot.library is not self.library and isinstance(thing, Input) else thing

    def take(self, start: list[Slot]) -> None:
        for slot, names in self.workshop.reach(start):
            if slot not in self.taken:
                self.taken.add(slot)
                self.waiting.append(slot)
                home, thing = slot.library.home_of(slot.key, None), self.built(slot)
                if thing and home is not self.library:
                    self.lenders[thing] = home.stock.layer
                    self.unseen += [thing] * (slot.library is not self.library)
                self.meanings.update({name: self.built(need) for name, at, need in names if at is not self.library})

    def tie_passages(self, effects: Iterable[Effect]) -> None:
        homes = {file: home for home in self._homes() for file in home.stock.files}
        for name in (name for effect in effects for name in _names_in(effect.notes.rule)):
            self._tie(name, homes.get(name.span.source, self.library))
        for slot in self.waiting:
            for passage, _ in passages_in(thing) if (thing := self.built(slot)) else ():
                for name in _names_in(passage):
                    self._tie(name, slot.library.home_of(slot.key, name.span.source))

    def _homes(self) -> list[Library]:
        return [*(slot.library.home_of(slot.key, None) for slot in self.waiting), self.library]

    def _tie(self, name: Name, home: Library) -> None:
        if home is not self.library:
            slot = home.find(name.key)
            self.meanings[name] = slot and self._mentioned(slot)

    def _mentioned(self, slot: Slot) -> Thing | None:
        """A `rule` brings along figures and tables, but no input and no action: of those, only the title."""
        if slot.library is self.library or slot in self.taken:
            return self.built(slot)
        reached = [self.workshop[one] for one, _ in self.workshop.reach([slot])]
        if reached[0] and any(isinstance(thing, Action | Input) for thing in reached):
            return Thing(reached[0].name, reached[0].span, Notes(reached[0].title))
        self.take([slot])
        return reached[0]


def _names_in(passage: Passage | None) -> Iterator[Name]:
    for node in (node for placeholder in (passage.placeholders if passage else ()) for node in placeholder.walk()):
        names = [head_of(node), *(name for name, _ in getattr(node, "keywords", ()))]
        yield from (name for name in names if isinstance(name, Name))
