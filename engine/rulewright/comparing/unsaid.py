"""The changes that house rules make to what a passage rests on, where that passage does not show them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from rulewright.checking.analysis import Analysis
from rulewright.comparing.places import Place, parts_of, place_at, readers_in
from rulewright.comparing.printed import has_an_entry, is_tabled, named_in, row_of_outcome, shown_by
from rulewright.model.amendments import Amendment
from rulewright.model.chapters import Chapter
from rulewright.model.forms import By
from rulewright.model.passages import Passage
from rulewright.model.rules import Action, Effect, Input, Outcome
from rulewright.model.values import Definition, Row, Table, Thing
from rulewright.notation.ranges import split_words
from rulewright.notation.words import fold_name, label_of
from rulewright.problems import Code, Report, Span
from rulewright.problems.wording import all_of

_FIGURE = re.compile(r"(?<![\w.])(?:\d*d)?\d+(?:\.\d+)?", re.IGNORECASE)
_NUMBER_IN_A_LIST = re.compile(r"^\s*\d+[.)] ", re.MULTILINE)


class Unsaid(NamedTuple):
    # A `rule`; or the thing whose `about` it is.
    words: Passage | Thing
    # What they stand in, from the top level inward. A chapter's own stand in nothing.
    holders: tuple[Thing, ...]
    amendment: Amendment


def find_unsaid(analysis: Analysis) -> list[Unsaid]:
    game = _Game(analysis)
    return [one for amendment in analysis.rules.amendments for one in _Search(game, amendment).run()]


def warn_of_unsaid(analysis: Analysis, report: Report) -> None:
    passages: dict[Amendment, list[Passage]] = defaultdict(list)
    for words, _, amendment in find_unsaid(analysis) if analysis.passages else ():
        # One with a broken placeholder has been warned of already.
        if isinstance(words, Passage) and words in analysis.passages and analysis.stale.isdisjoint(words.placeholders):
            passages[amendment].append(words)
    for amendment, ones in passages.items():
        paths = list(dict.fromkeys(f"`{analysis.passages[one].path}`" for one in ones))
        which = f"{len(paths)} passages of `rule` do" if paths[1:] else f"The `rule` at {ones[0].span.where} does"
        hint = f"Under `change`, reword {all_of(paths)}. `{{old}}` stands for the words that are there."
        files = [layer.name for layer in analysis.rules.layers]
        position = files.index(name) if (name := amendment.span.source.name) in files else len(files)
        if later := [name for name in files[position + 1 :] if any(one.span.house_rule == name for one in ones)]:
            hint += f" Put `{later[-1]}` before this file, or its own wording will win."
        report.warning(amendment.span, Code.UNSAID, f"{which} not show this change.", hint)


class _Game:
    """What every search needs, worked out when the first one does."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self._shown: dict[Passage, frozenset[Span]] = {}

    @cached_property
    def _readers(self) -> Mapping[Span, list[Place]]:
        return readers_in(self.analysis)

    def readers_of(self, thing: Thing) -> Sequence[Place]:
        if not isinstance(thing, Effect):
            return self._readers.get(thing.span, ())
        actions = self.analysis.rules.every(Action)
        return [Place((one,), ()) for one in actions if thing.key in self.analysis.results[one].effects]

    @cached_property
    def openings(self) -> Mapping[Thing, list[Passage]]:
        """A chapter's own words rest on what they name, and on what the chapter lists."""
        found: dict[Thing, list[Passage]] = defaultdict(list)
        for passage, setting in self.analysis.passages.items():
            if isinstance(owner := setting.owner, Chapter):
                for thing in (*named_in(self.analysis, passage), *owner.contents):
                    if isinstance(thing, Thing):
                        found[thing].append(passage)
        return found

    def shown_by(self, thing: Thing) -> frozenset[Span]:
        if not (passage := thing.notes.rule):
            return frozenset()
        if passage not in self._shown:
            self._shown[passage] = frozenset(value.span for value in shown_by(self.analysis, passage))
        return self._shown[passage]


class _Way(NamedTuple):
    """How a change has come to a place."""

    place: Place
    # It is on the paper already, so only words that write out what it replaced are wrong.
    is_printed: bool = False
    is_past_an_about: bool = False
    is_past_a_rule: bool = False


class _Search:
    """From one change outward, through all that reads it, as far as the nearest passages."""

    def __init__(self, game: _Game, amendment: Amendment) -> None:
        self.game, self.analysis, self.amendment = game, game.analysis, amendment
        self.start = place_at(game.analysis.rules, amendment.keys)
        self.found: dict[Passage | Thing, Unsaid] = {}
        # For each way, the values that the change has gone through, however it came there.
        self.trails: dict[_Way, frozenset[Span]] = {}
        self.waiting: list[_Way] = []

    def run(self) -> Iterable[Unsaid]:
        if self.start and not self._is_only_a_new_name(self.start):
            self._go(_Way(self.start, self._is_tabled(self.start)), frozenset())
        for way in self.waiting:
            self._follow(way)
        return self.found.values()

    def _is_only_a_new_name(self, place: Place) -> bool:
        """It does nothing until a formula reads it, and that is a change of its own. Nor does one that goes."""
        kind, keys, thing = self.amendment.kind, self.amendment.keys, place.things[-1]
        if kind == "removed":
            return isinstance(thing, Action) and len(keys) == 4 and fold_name(keys[2]) == "values"
        is_named = len(keys) == 2 or _is_a_value(thing) or isinstance(thing, Input)
        return kind == "added" and not place.rest and is_named

    def _is_tabled(self, place: Place) -> bool:
        """A whole outcome is, unless it has or had a condition."""
        thing, had_a_test = place.things[-1], "if" in self.amendment.was
        if isinstance(thing, Outcome) and not place.rest:
            return is_tabled(place) and not (thing.test or had_a_test)
        if isinstance(thing, Action) and len(place.rest) == 2 and fold_name(place.rest[0]) == "outcomes":
            return has_an_entry(thing) and not had_a_test
        return is_tabled(place, is_rewritten=True)

    def _go(self, way: _Way, trail: frozenset[Span]) -> None:
        if way not in self.trails or not self.trails[way] <= trail:
            self.trails[way] = trail & self.trails.get(way, trail)
            self.waiting.append(way)

    def _follow(self, way: _Way) -> None:
        (things, _), is_printed, is_past_an_about, is_past_a_rule = way
        trail = self.trails[way]
        for depth in reversed(range(len(things))):
            thing, holders = things[depth], things[: depth + 1]
            trail |= {thing.span}
            for passage in self.game.openings.get(thing, ()):
                self._judge(passage, (), is_printed=True)
            if words := thing.notes.rule or (not is_past_an_about and _shows_its_about(holders) and thing):
                self._judge(words, holders, is_printed or self._is_told_nearby(holders, trail), trail)
            if thing.notes.rule and is_past_a_rule and (depth == 0 or _is_a_value(thing)):
                return
            is_past_an_about |= bool(words)
            is_past_a_rule |= bool(thing.notes.rule)
            is_printed |= is_past_a_rule or (isinstance(thing, Action) and has_an_entry(thing))
            if isinstance(thing, Action) and has_an_entry(thing) and (words or is_past_a_rule):
                return
            if depth == 0 or _is_a_value(thing):
                for reader in filter(self._can_come_to, self.game.readers_of(thing)):
                    self._go(_Way(reader, is_printed or is_tabled(reader), is_past_an_about, is_past_a_rule), trail)
                return

    def _can_come_to(self, reader: Place) -> bool:
        """An outcome does not rest on the rows for other rolls."""
        match self.start, reader.outcome:
            case Place((Action() as action, Definition(value=By() as by), Row() as row, *_)), Outcome() as outcome:
                return reader.things[0] is not action or row_of_outcome(self.analysis, action, outcome, by) in (
                    None,
                    row,
                )
        return True

    def _is_told_nearby(self, holders: tuple[Thing, ...], trail: frozenset[Span]) -> bool:
        """Reworded or shown in a passage around these words; or, if they are an action's, shown in one of its parts."""
        if any(self._is_reworded(thing.notes.rule) for thing in holders):
            return True
        near = list(holders)
        if isinstance(action := holders[-1], Action):
            parts = (part for parts in parts_of(action).values() for part in parts)
            near += [part for part in parts if self._can_come_to(Place((action, part), ()))]
        return any(self.game.shown_by(thing) & trail for thing in near)

    def _judge(
        self, words: Passage | Thing, holders: tuple[Thing, ...], is_printed: bool, trail: frozenset[Span] = frozenset()
    ) -> None:
        if isinstance(words, Passage):
            is_true = self._is_reworded(words) or bool(holders and self.game.shown_by(holders[-1]) & trail)
            text = " … ".join(part for part in words.parts if isinstance(part, str))
        else:
            is_true, text = words.notes.about_from in self.amendment.known_to, words.notes.about or ""
        if not is_true and (not is_printed or self._is_written_out(text)):
            self.found.setdefault(words, Unsaid(words, holders, self.amendment))

    def _is_reworded(self, passage: Passage | None) -> bool:
        return bool(passage and (passage.span.source in self.amendment.known_to or self._is_reworded(passage.old)))

    def _is_written_out(self, text: str) -> bool:
        """Whether the text has a figure that the change took away, or the name of what it removed."""
        kind, keys, _, was, now, _ = self.amendment
        if kind == "removed" and _has_words(text, keys[-1]):
            return True
        # A table has many figures, so a text may well have one of them by chance, unless it names the row.
        table = self.start.things[0] if self.start else None
        if isinstance(table, Table) and table.index.words and keys[3:] and not _has_words(text, keys[3]):
            return False
        gone = _figures([*was, *keys[-1:] * (kind == "removed")]) - _figures(now)
        return bool(gone & _figures([_NUMBER_IN_A_LIST.sub("", text)]))


def _has_words(text: str, key: str) -> bool:
    return any(re.search(rf"\b{re.escape(label_of(word))}s?\b", text, re.IGNORECASE) for word in split_words(key))


def _shows_its_about(holders: tuple[Thing, ...]) -> bool:
    """That of a value is folded away with it, under a `rule`."""
    thing = holders[-1]
    return bool(thing.notes.about) and not (isinstance(thing, Definition) and any(one.notes.rule for one in holders))


def _is_a_value(thing: Thing) -> bool:
    """Unlike a step, a roll or an effect, it is no part of what its action does, unless something reads it."""
    return isinstance(thing, Definition) and thing.role == "value"


def _figures(texts: Iterable[str]) -> set[str]:
    return {re.sub("^1d", "d", figure.lower()) for text in texts for figure in _FIGURE.findall(text)}
