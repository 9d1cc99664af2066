"""A rename is proven right, or refused."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from rulewright.api import Loaded, read
from rulewright.editing.answers import Edit, Position
from rulewright.editing.drafts import Draft
from rulewright.editing.fixes import replaced
from rulewright.editing.names.finding import Mention, NameIndex
from rulewright.editing.names.in_examples import upset_examples
from rulewright.editing.names.links import Game, Spot
from rulewright.editing.names.score_words import tables_in_doubt
from rulewright.loading.build_values import checked_name
from rulewright.loading.locations import display_name
from rulewright.loading.sheets import FOR_READERS
from rulewright.loading.storage import BUNDLED, Overlaid
from rulewright.loading.tree import Dropped
from rulewright.notation.words import fold_name
from rulewright.problems import Problem, Source, Span, UsageError
from rulewright.ruleset import as_usage_error

# If it cannot be given this name either, the new name is not to blame.
_UNUSED = "a_name_that_no_game_has"
_BY_HAND = "Rename it by hand, and `check` the rules."


class Names(NameIndex):
    """It can also rename what it finds."""

    def renamable(self, path: Path, at: Position) -> Mention:
        if not (spans := self._written(spots := self._spots_of(path, at))):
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
        spelling = next(spot.key for spot in spots if spot in self._links.definitions)
        _require_sound(one for one in self._loaded if not one.analysis and self._may_have(one.files, spelling))
        self._require_plain(spots, spelling)
        return next(one for one in spans if one.holds(self._storage.resolve(path), at))

    def rename(self, path: Path, at: Position, new_name: str) -> dict[Path, list[Edit]]:
        self.renamable(path, at)
        with as_usage_error():
            new_name = checked_name(Span(Source("", b""), 0, 0, new_name.strip()))
        spans = self._written(spots := self._spots_of(path, at))
        old_name = next(span.written for one, span in spans.items() if one.is_definition)
        try:
            if fold_name(new_name) in FOR_READERS and self._is_on_sheets(spots, fold_name(old_name)):
                raise UsageError("That already means something else on a sheet.")
            return self._proven_edits(spans, old_name, new_name)
        except UsageError as error:
            reason = error.message
        try:
            self._proven_edits(spans, old_name, _UNUSED)
        except UsageError as error:
            message = f"`{old_name}` cannot be renamed, as one of its uses cannot be followed. {error.message}"
            raise UsageError(message.replace(_UNUSED, new_name), _BY_HAND) from None
        raise UsageError(f"It cannot be called `{new_name}`. {reason}", "Choose another name.")

    def _proven_edits(self, spans: dict[Mention, Span], old_name: str, new_name: str) -> dict[Path, list[Edit]]:
        """The rules are read again with them, and must mean the same."""
        edits = dict[Path, list[Edit]]()
        for one in sorted(spans):
            edits.setdefault(one.path, []).append(Edit(one.start, one.end, new_name))
        lines = {one.path: span.source.lines for one, span in spans.items()}
        storage = Overlaid(self._storage, {file: Draft(lines[file]).with_edits(edits[file]).encode() for file in edits})
        touched = self._reading_any(edits)
        after = [read(loaded.files[0], files=storage) for loaded in touched]
        for problem in _errors_of(after):
            raise UsageError(f"{problem.message} ({problem.file}:{problem.line})")
        # One more or one fewer, and a name has come to stand for something else.
        path, start, _, _ = min(one for one in spans if one.is_definition)
        earlier = (one for one in edits[path] if one.start.line == start.line and one.start < start)
        start = Position(
            start.line, start.column + sum(len(new_name) - one.end.column + one.start.column for one in earlier)
        )
        others = [one for one in self._loaded if one not in touched]
        if len(NameIndex([*after, *others], self._yaml_files).mentions(path, start)) != len(spans):
            raise UsageError("That already means something else where it is used.")
        for old, new in zip(touched, after, strict=True):
            assert old.ruleset and new.ruleset
            for upset in upset_examples(old.ruleset, new.ruleset):
                span, now = upset.reworded(old_name, new_name) or (None, "")
                if not (span and (edit := replaced(Draft(span.source.lines), span, now))):
                    raise UsageError(upset.after.problems[0].message)
                file = Game(old, old.ruleset.analysis).spot(span).path
                edits[file] = sorted({*edits.get(file, ()), edit})
        return edits

    def _require_plain(self, spots: dict[Spot, Span], name: str) -> None:
        """That it means nothing more than is seen."""
        if self._is_on_sheets(spots, name):
            if name == "name":
                raise UsageError("A character goes by the `name` on its sheet, so that cannot be renamed.")
            for file in self._yaml_files:
                if self._may_have([file], f"{name}:") and isinstance(self._tree(file), Dropped | None):
                    raise UsageError(f"{display_name(file)} may be a sheet, but is not good YAML.", "Mend that first.")
        for table in tables_in_doubt(self._games, spots.keys() - self._links.spans.keys()):
            message = f"`{name}` is a word in several columns of `{table.name}`, and not all may stand for the score."
            raise UsageError(message, _BY_HAND)

    def _is_on_sheets(self, spots: dict[Spot, Span], name: str) -> bool:
        return any(game.spot(one.span) in spots for game in self._games if (one := game.rules.inputs.get(name)))

    def _reading_any(self, files: Iterable[Path]) -> list[Loaded]:
        paths = set(files)
        return [loaded for loaded in self._loaded if not paths.isdisjoint(map(self._storage.resolve, loaded.files))]

    def _may_have(self, files: Iterable[Path], spelling: str) -> bool:
        sources = filter(None, map(self._source, files))
        return any(spelling in fold_name(line) for source in sources for line in source.lines)


def _require_sound(games: Iterable[Loaded]) -> None:
    for problem in _errors_of(games):
        message = f"While {problem.file} has a mistake, on line {problem.line}, some uses of a name may be hidden."
        raise UsageError(message, "Mend that first.")


def _errors_of(games: Iterable[Loaded]) -> Iterator[Problem]:
    return (problem for loaded in games for problem in loaded.problems if problem.severity == "error")
