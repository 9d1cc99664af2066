"""References and rename, across a game, its house rules, its borrowers and its sheets."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from rulewright.api import Loaded, read
from rulewright.editing.answers import Edit, Position
from rulewright.editing.drafts import Draft
from rulewright.editing.names.in_formulas import link_formulas
from rulewright.editing.names.in_keys import KeyReader
from rulewright.editing.names.links import TOP_LEVEL, Game, Links, Spot
from rulewright.editing.names.scalars import Written, scalars_of, scalars_under
from rulewright.editing.names.score_words import Reading, words_for
from rulewright.editing.neighbours import Neighbours
from rulewright.loading.build_values import checked_name
from rulewright.loading.files import read_source
from rulewright.loading.reader import Allowance, read_yaml
from rulewright.loading.sheets import is_a_sheet_for
from rulewright.loading.storage import BUNDLED, DISK, Overlaid
from rulewright.loading.tree import Element
from rulewright.notation.words import fold_name
from rulewright.problems import Error, Mistake, Problem, Report, Source, Span, UsageError
from rulewright.ruleset import as_usage_error


class Mention(NamedTuple):
    path: Path
    start: Position
    end: Position
    is_definition: bool


class Names:
    """`games` are rulesets and house rules, each read by itself from one storage. Sheets are sought in `yaml_files`."""

    def __init__(self, games: Iterable[Loaded], yaml_files: Iterable[Path] = ()) -> None:
        self._loaded, self._yaml_files = list(games), list(yaml_files)
        self._storage = self._loaded[0].storage if self._loaded else DISK
        self._readings: list[Reading] = []

    def mentions(self, path: Path, at: Position) -> list[Mention]:
        """Of the name at this position, in order."""
        return sorted(self._spans_of(path, at))

    def renamable(self, path: Path, at: Position) -> Mention:
        if not (spans := self._spans_of(path, at)):
            _require_sound(self._reading_any([self._storage.resolve(path)]))
            hint = "Inputs, values, tables, ladders, actions, steps and effects are names. Rows and outcomes are words."
            raise UsageError("There is no name here to rename.", hint)
        if bundled := next((span for one, span in sorted(spans.items()) if one.path.is_relative_to(BUNDLED)), None):
            message = f"`{bundled.written}` comes with Rulewright ({bundled.where}), so it cannot be renamed."
            raise UsageError(
                message, "A `title` changes what players see, and `use` can borrow it under your own name."
            )
        _require_sound(self._reading_any(one.path for one in spans))
        # Nothing tells what a file that cannot be read is part of.
        spelling = fold_name(next(iter(spans.values())).written.partition("(")[0])
        _require_sound(one for one in self._loaded if not one.analysis and self._may_have(one, spelling))
        return next(one for one in spans if _holds(one, self._storage.resolve(path), at))

    def rename(self, path: Path, at: Position, new_name: str) -> dict[Path, list[Edit]]:
        self.renamable(path, at)
        with as_usage_error():
            new_name = checked_name(Span(Source("", b""), 0, 0, new_name.strip()))
        spans, edits = self._spans_of(path, at), dict[Path, list[Edit]]()
        for one in sorted(spans):
            edits.setdefault(one.path, []).append(Edit(one.start, one.end, new_name))
        lines = {one.path: span.source.lines for one, span in spans.items()}
        texts = {file: Draft(lines[file]).with_edits(edits[file]).encode() for file in edits}
        storage = Overlaid(self._storage, texts)
        touched = self._reading_any(edits)
        after = [read(loaded.files[0], files=storage) for loaded in touched]
        refusal = f"It cannot be called `{new_name}`."
        for problem in _errors_of(after):
            raise UsageError(f"{refusal} {problem.message}", "Choose another name.")
        # One more or one fewer, and a name has come to stand for something else.
        first, others = min(spans), [one for one in self._loaded if one not in touched]
        if len(Names([*after, *others], self._yaml_files).mentions(first.path, first.start)) != len(spans):
            raise UsageError(f"{refusal} That already means something else where it is used.", "Choose another name.")
        return edits

    def _reading_any(self, files: Iterable[Path]) -> list[Loaded]:
        paths = set(files)
        return [loaded for loaded in self._loaded if not paths.isdisjoint(map(self._storage.resolve, loaded.files))]

    def _may_have(self, loaded: Loaded, spelling: str) -> bool:
        sources = filter(None, map(self._source, loaded.files))
        return any(spelling in line.casefold() for source in sources for line in source.lines)

    def _spans_of(self, path: Path, at: Position) -> dict[Mention, Span]:
        links, path = self._links, self._storage.resolve(path)
        nearby = {spot: span for spot, span in links.spans.items() if spot.path == path and _may_be_on(span, at.line)}
        spot = next((spot for spot, span in nearby.items() if _holds(self._mention(spot, span), path, at)), None)
        spans = links.spans_with(spot) if spot else {}
        if not spot or links.definitions.isdisjoint(spans):
            return {}
        games = [one for one in self._games if links.leader(one.meaning(TOP_LEVEL, spot.key)) == links.leader(spot)]
        spans |= words_for(spot.key, games, self._readings, links)
        return {mention: span for spot, span in spans.items() if (mention := self._mention(spot, span))}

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
                if reader.is_a_definition(written):
                    links.definitions.add(spot)

    def _as_a_sheet(self, path: Path) -> Iterator[tuple[Game, Element]]:
        """For the nearest games that it suits, of which a base comes before its house rules."""
        tree = self._tree(path)
        suited = [game for game in self._games if tree and is_a_sheet_for(tree, game.rules)]
        nearness = {game: len({*path.parents} & {*game.main.parents}) for game in suited}
        nearest = [game for game in suited if nearness[game] == max(nearness.values())]
        yield from ((game, tree) for game in nearest if tree)

    def _source(self, path: Path) -> Source | None:
        with suppress(Mistake):
            return read_source(path, Allowance(), self._storage)
        return None

    def _tree(self, path: Path) -> Element | None:
        with suppress(Error):
            if source := self._source(path):
                return read_yaml(source, Report(), Allowance())
        return None


def _require_sound(games: Iterable[Loaded]) -> None:
    for problem in _errors_of(games):
        message = f"While {problem.file} has a mistake, on line {problem.line}, some uses of a name may be hidden."
        raise UsageError(message, "Mend that first.")


def _errors_of(games: Iterable[Loaded]) -> Iterator[Problem]:
    return (problem for loaded in games for problem in loaded.problems if problem.severity == "error")


def _may_be_on(span: Span, line: int) -> bool:
    """It spares working out where most names are."""
    return span.line <= line and span.written in span.source.line(line)


def _holds(mention: Mention | None, path: Path, at: Position) -> bool:
    return bool(mention and mention.path == path and mention.start <= at <= mention.end)
