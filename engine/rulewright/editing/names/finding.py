"""Where a name stands, across a game, its house rules, its borrowers and its sheets."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from rulewright.api import Loaded, read
from rulewright.editing.answers import Position
from rulewright.editing.names.in_formulas import link_formulas
from rulewright.editing.names.in_keys import KeyReader
from rulewright.editing.names.links import TOP_LEVEL, Game, Links, Spot
from rulewright.editing.names.scalars import Written, scalars_of, scalars_under
from rulewright.editing.names.score_words import Reading, words_for
from rulewright.editing.neighbours import Neighbours
from rulewright.loading.files import read_source
from rulewright.loading.reader import Allowance, read_yaml
from rulewright.loading.sheets import is_a_sheet_for
from rulewright.loading.storage import DISK
from rulewright.loading.tree import Element, entries_of
from rulewright.notation.words import fold_name
from rulewright.problems import Error, Mistake, Report, Source, Span


class Mention(NamedTuple):
    path: Path
    start: Position
    end: Position
    is_definition: bool

    def holds(self, path: Path, at: Position) -> bool:
        return self.path == path and self.start <= at <= self.end


class NameIndex:
    """`games` are rulesets and house rules, each read by itself from one storage. Sheets are sought in `yaml_files`."""

    def __init__(self, games: Iterable[Loaded], yaml_files: Iterable[Path] = ()) -> None:
        self._loaded, self._yaml_files = list(games), list(yaml_files)
        self._storage = self._loaded[0].storage if self._loaded else DISK
        self._readings: list[Reading] = []

    def mentions(self, path: Path, at: Position) -> list[Mention]:
        """Of the name at this position, in order."""
        return sorted(self._written(self._spots_of(path, at)))

    def _spots_of(self, path: Path, at: Position) -> dict[Spot, Span]:
        links, path = self._links, self._storage.resolve(path)
        nearby = {spot: span for spot, span in links.spans.items() if spot.path == path and _may_be_on(span, at.line)}
        spot = next(
            (spot for spot, span in nearby.items() if (one := self._mention(spot, span)) and one.holds(path, at)), None
        )
        spans = self._read_together(path, links.spans_with(spot)) if spot else {}
        if not spot or links.definitions.isdisjoint(spans):
            return {}
        games = [one for one in self._games if links.leader(one.meaning(TOP_LEVEL, spot.key)) == links.leader(spot)]
        games = [game for game in games if any(one.path in game.files for one in spans)]
        return spans | words_for(spot.key, games, self._readings, links)

    def _written(self, spans: dict[Spot, Span]) -> dict[Mention, Span]:
        return {mention: span for spot, span in spans.items() if (mention := self._mention(spot, span))}

    def _read_together(self, path: Path, spans: dict[Spot, Span]) -> dict[Spot, Span]:
        """Two house rules on one game may each bring in a name, and mean nothing by spelling it alike."""
        paths, reached = {spot.path for spot in spans}, {path}
        groups = [(paths & game.files.keys()) | {one.path for one in game.keys & spans.keys()} for game in self._games]
        while more := {one for group in groups if group & reached for one in group} - reached:
            reached |= more
        return {spot: span for spot, span in spans.items() if spot.path in reached}

    def _mention(self, spot: Spot, span: Span) -> Mention | None:
        """None for a name that is only implied."""
        if not (letters := span.in_file()):
            return None
        start, end = Position(letters[0].line, letters[0].start), Position(letters[-1].line, letters[-1].end)
        return Mention(spot.path, start, end, spot in self._links.definitions)

    @cached_property
    def _games(self) -> list[Game]:
        """With all that they build on or borrow from, which come first."""
        found = {self._storage.resolve(loaded.files[0]): loaded for loaded in self._loaded if loaded.files}
        waiting = list(found.values())
        for loaded in waiting:
            rules = loaded.analysis and loaded.analysis.rules
            for layer in (*rules.layers, *rules.borrowed.lenders.values()) if rules else ():
                if layer.path and (path := self._storage.resolve(layer.path)) not in found:
                    found[path] = read(layer.path, files=self._storage)
                    waiting.append(found[path])
        in_order = sorted(waiting, key=lambda loaded: len(loaded.files))
        return [Game(loaded, loaded.analysis) for loaded in in_order if loaded.analysis]

    @cached_property
    def _links(self) -> Links:
        links = Links()
        owners = {path: game for game in reversed(self._games) for path in game.files}
        for game in self._games:
            link_formulas(game, links)
        for path, game in owners.items():
            neighbours = Neighbours(self._storage, path)

            def lender(name: str, neighbours: Neighbours = neighbours) -> Path | None:
                owner = (found := neighbours.find(name)) and owners.get(self._storage.resolve(found))
                return owner.root if owner else None

            if tree := self._tree(game.files[path]):
                self._link(links, KeyReader(game, tree, lender), list(scalars_of(tree)))
        for path in {*map(self._storage.resolve, self._yaml_files)} - owners.keys():
            for game, tree in self._as_a_sheet(path):
                self._link(links, KeyReader(game.with_sheet(path), tree), list(scalars_under(tree, ("characters", ""))))
        return links

    def _link(self, links: Links, reader: KeyReader, scalars: list[Written]) -> None:
        self._readings.append((reader, scalars))
        for written in scalars:
            for span, meaning in reader.meanings_in(written):
                links.mention(spot := reader.game.spot(span), span, meaning)
                reader.game.keys.add(spot)
                if reader.is_a_definition(written):
                    links.definitions.add(spot)

    def _as_a_sheet(self, path: Path) -> Iterator[tuple[Game, Element]]:
        """For the nearest games that know the most of it, and for the house rules on those, wherever they lie."""
        tree = self._tree(path)
        suited = [game for game in self._games if tree and is_a_sheet_for(tree, game.rules)]
        keys = {fold_name(key.text) for key, _ in entries_of(tree)}
        fit = {one: (len({*path.parents} & {*one.main.parents}), len(keys & one.rules.inputs.keys())) for one in suited}
        roots = {game.root for game in suited if fit[game] == max(fit.values())}
        yield from ((game, tree) for game in suited if tree and game.root in roots)

    def _source(self, path: Path) -> Source | None:
        with suppress(Mistake):
            return read_source(path, Allowance(), self._storage)
        return None

    def _tree(self, path: Path) -> Element | None:
        with suppress(Error):
            if source := self._source(path):
                return read_yaml(source, Report(), Allowance())
        return None


def _may_be_on(span: Span, line: int) -> bool:
    """It spares working out where most names are."""
    return span.line <= line and span.written in span.source.line(line)
