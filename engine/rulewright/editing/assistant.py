"""Answers an editor's questions about one state of the files."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rulewright.api import Loaded
from rulewright.checking.analysis import Analysis, Symbol
from rulewright.editing.answers import Completion, Fix, Hover, Offer, Position, Target
from rulewright.editing.descriptions import description
from rulewright.editing.drafts import Draft, escaped, kind_at, route, segments_of
from rulewright.editing.entries import EntryOptions, format_keys, format_words
from rulewright.editing.fixes import fix_of
from rulewright.editing.formulas import in_placeholder
from rulewright.editing.layout import unnested
from rulewright.editing.neighbours import Neighbours, loans_from, path_steps
from rulewright.editing.options import Option
from rulewright.editing.passages import is_a_passage, placeholder_options
from rulewright.editing.readings import sound_analysis
from rulewright.editing.scanning import Piece
from rulewright.editing.stale_examples import drop_of
from rulewright.loading.files import read_source
from rulewright.loading.locations import display_name
from rulewright.loading.paths import PLACES
from rulewright.loading.reader import Allowance
from rulewright.loading.tree import Element, Entry, Scalar
from rulewright.model.lists import AllRows, Trait
from rulewright.model.values import Notes, Thing
from rulewright.notation.syntax import Name
from rulewright.notation.words import fold_name, fold_word, join_path
from rulewright.problems import Code, Mistake, Problem, Source, Span
from rulewright.problems.hints import Hint
from rulewright.reports.handout.excerpts import Excerpts
from rulewright.reports.overview import yaml_scalar

# Typed at the cursor, so that an empty place has something in it to find.
_STAND_IN = "x"
_LAST_SEGMENT = re.compile(r"""((?:(?:"[^"]*"|'[^']*'|[^."]*+)\.)*+)["']?(.*)""", re.DOTALL)
_REST_OF_NAME = re.compile(r"\w*")
_REST_OF_KEYWORD = re.compile(r"\s*=(?!=)")


class _Choice(NamedTuple):
    """What has been `typed` of the word at the cursor, and what could stand there."""

    typed: str
    options: list[Option]
    # Where that word is less than the whole scalar: `formula` or `path`.
    within: str = ""


class _Found(NamedTuple):
    start: Position
    end: Position
    option: Option


class Assistant:
    """`last_good` is an earlier analysis, which stands in while a file cannot be read."""

    def __init__(self, loaded: Loaded, last_good: Analysis | None = None) -> None:
        self._loaded = loaded
        self._last_good = last_good
        self._excerpts = Excerpts(loaded.ruleset.analysis, loaded.storage) if loaded.ruleset else None
        self._paths = {display_name(path): path for path in reversed(loaded.files)}
        self._drafts: dict[Source, Draft] = {}
        self._sources: dict[Path, Source | None] = {}

    def fix_for(self, problem: Problem) -> Fix | None:
        hint, at = problem.hint, Position(problem.line - 1, problem.column - 1)
        draft = self._draft(problem.file) if problem.severity == "error" and problem.code != Code.YAML_SYNTAX else None
        if draft and draft.holds(at) and (fix := unnested(draft, draft.offset(at))):
            return fix
        if not (isinstance(hint, Hint) and hint.span and hint.span.source.data):
            return None
        return fix_of(problem, hint.remedy, hint.span, self._draft_of(hint.span.source))

    def drop_for(self, problem: Problem) -> Fix | None:
        """Takes away the example that the problem lies in."""
        draft = self._draft(problem.file) if problem.code != Code.YAML_SYNTAX else None
        return drop_of(draft, Position(problem.line - 1, problem.column - 1)) if draft else None

    def complete(self, file: str, at: Position) -> Completion | None:
        if not (draft := self._draft(file)) or not draft.holds(at):
            return None
        draft, cursor = draft.with_typed(_STAND_IN, at), draft.offset(at)
        if not (piece := draft.piece_at(cursor)) or cursor == piece.end:
            return None
        typed, options, within = self._choice(file, draft, piece, cursor)
        taken = set(map(fold_word, draft.keys_beside(piece))) if not within else set()
        has_colon = draft.text[piece.end + bool(piece.style) :].lstrip(" ").startswith(":")
        is_a_key = route(piece.above) == ("change",)
        offers: dict[str, Offer] = {}
        for label, kind, about, subject, text in options:
            if fold_word(label) not in taken and label not in offers:
                text = escaped(text or label, piece.style) if within or piece.style else yaml_scalar(label)
                ends_a_path = (
                    is_a_key and kind == "path" and isinstance(subject, Entry) and isinstance(subject.value, Scalar)
                )
                text += ": " * ((kind == "key" or ends_a_path) and not has_colon and not piece.style)
                offers[label] = Offer(label, text, kind, about)
        return Completion(draft.position(cursor - len(typed)), list(offers.values())) if offers else None

    def hover(self, file: str, at: Position) -> Hover | None:
        if not (found := self._found(file, at)):
            return None
        return Hover(found.start, found.end, *description(found.option, self._analysis(()), self._excerpts))

    def definition(self, file: str, at: Position) -> Target | None:
        found = self._found(file, at)
        subject = found.option.subject if found else None
        if isinstance(subject, Path) and (source := self._source(subject)):
            return Target(source, Position(0, 0), Position(0, 0))
        if isinstance(subject, Thing | Entry):
            return self._target(subject.span if isinstance(subject, Thing) else subject.key.span)
        return None

    def _target(self, span: Span) -> Target | None:
        if not span.source.data:
            return None
        line, column, width = span.locate()
        source = self._source(self._path(span.source.name))
        if not source or source.data == span.source.data:
            return Target(span.source, Position(line, column), Position(line, column + width))
        # It comes from before the file was changed.
        old, new = self._draft_of(span.source), self._draft_of(source)
        was = old.piece_at(old.offset(Position(line, column)))
        now = next((piece for piece in new.pieces if was and piece.keys == was.keys), None)
        return Target(source, new.position(now.start), new.position(now.end)) if now else None

    def _found(self, file: str, at: Position) -> _Found | None:
        """The option that is written at this position."""
        if not (draft := self._draft(file)) or not draft.holds(at):
            return None
        if not (piece := draft.piece_at(cursor := draft.offset(at))):
            return None
        typed, options, within = self._choice(file, draft, piece, cursor)
        start, end = cursor - len(typed), piece.end
        if within == "formula":
            in_quotes = (quote := draft.text[start - 1]) in "'\"" and start > piece.start
            rest = (re.compile(f"[^{quote}]*") if in_quotes else _REST_OF_NAME).match(draft.text, cursor, end)
            end = rest.end() if rest else end
        elif within == "path":
            spans = [(piece.start + one.start, piece.start + (one.end or 0)) for one in segments_of(piece.text)]
            start, end = next((span for span in spans if span[0] <= cursor <= span[1]), (start, start))
        written, first, last = draft.text[start:end], draft.position(start), draft.position(end)
        if written and (option := self._bound(file, first, written) or self._file(file, piece)):
            return _Found(first, last, option)
        written += "=" * bool(within == "formula" and _REST_OF_KEYWORD.match(draft.text, end))
        option = next((one for one in options if fold_word(one.label) == fold_word(written.partition("(")[0])), None)
        option = option or next((one for one in options if one.label == written), None)
        return _Found(first, last, option) if option else self._defined(file, first, last)

    def _bound(self, file: str, at: Position, written: str) -> Option | None:
        """A name that checking has bound, which is surer than a reading of the text."""
        key = fold_name(written)
        for node, symbol in self._loaded.analysis.references.items() if self._loaded.analysis else ():
            if isinstance(node, Name) and node.key == key and _starts_at(node.span, file, at):
                return _option_for(symbol)
        return None

    def _defined(self, file: str, start: Position, end: Position) -> _Found | None:
        """A name at the place where it is defined."""
        rules = self._loaded.analysis and self._loaded.analysis.rules
        for thing in (*rules.things(), *(own for one in rules.lists for own in one.each.values())) if rules else ():
            if thing.span.line == start.line and _starts_at(thing.span, file, start):
                return _Found(start, end, Option(thing.name, "name", subject=thing))
        return None

    def _file(self, file: str, piece: Piece) -> Option | None:
        names_a_file = route(piece.above) in ((("use",),) if piece.is_key else (("include",), ("extends",)))
        path = self._neighbours(file).find(piece.text) if names_a_file else None
        return Option(piece.text, "file", display_name(path), path) if path else None

    def _choice(self, file: str, draft: Draft, piece: Piece, cursor: int) -> _Choice:
        before, keys, neighbours = draft.text[piece.start : cursor], route(piece.above), self._neighbours(file)
        may_be_key = piece.is_key or piece.is_alone
        match keys:
            case ("include",):
                return _Choice(before, neighbours.files())
            case ("extends",) | ("use",):
                return _Choice(before, neighbours.rulesets())
            case ("use", name, *_):
                return _Choice(before, loans_from(neighbours.rules_of([name])))
            case ("change" | "add" | "remove" as verb,):
                return self._path_choice(file, before, verb == "add")
        analysis = self._analysis(keys)
        entries = EntryOptions(analysis, draft, piece) if analysis else None
        if is_a_passage(keys) and not piece.is_key:
            return _passage_choice(analysis, keys, before.replace("''", "'") if piece.style == "'" else before)
        if may_be_key and entries and keys[-1:] == ("set",) and "." in piece.text:
            return _Choice(*entries.formulas.options(before), "formula")
        if may_be_key:
            options = format_keys(keys, draft.keys_beside(piece)) + (entries.keys() if entries else [])
            if piece.is_key or not re.search(r"\W", before):
                return _Choice(before, options)
        words = format_words(keys) + (entries.values() if entries else [])
        if words or not entries:
            return _Choice(before, words)
        kind, before = kind_at(keys), before.replace("''", "'") if piece.style == "'" else before
        is_formula = PLACES[kind].holds == "formula" and not draft.has_text_cells(piece.above)
        formula = in_placeholder(before) if kind != "note" and len(keys) > 1 else None
        if formula is None and not is_formula:
            return _Choice(before, [])
        typed, options = entries.formulas.options(before if formula is None else formula)
        if typed == before:
            options = entries.answers() + options
        if piece.above[:1] == ("change",):
            options.append(Option("old", "name", "The value that this replaces."))
        return _Choice(typed, options, "formula")

    def _path_choice(self, file: str, before: str, is_adding: bool) -> _Choice:
        match = _LAST_SEGMENT.match(before)
        assert match
        keys = tuple(segment.written for segment in segments_of(match[1][:-1]))
        options = path_steps(self._base(file) if keys else None, keys, is_adding)
        return _Choice(before[match.end(1) :], [one._replace(text=join_path(one.label)) for one in options], "path")

    def _base(self, file: str) -> Element | None:
        """What the file changes. An included file extends what its main file does."""
        for name in (file, *reversed(self._paths)):
            if (draft := self._draft(name)) and (bases := draft.values_under("extends")):
                return self._neighbours(name).rules_of(bases)
        return None

    def _analysis(self, keys: tuple[str, ...]) -> Analysis | None:
        """The present one, unless a fault has cost it a whole file, or the action at `keys`."""
        if not (now := sound_analysis(self._loaded)):
            return self._last_good or self._loaded.analysis
        is_lost = keys[1:] and keys[0] == "actions" and fold_name(keys[1]) not in now.rules.actions
        return self._last_good if is_lost and self._last_good else now

    def _path(self, file: str) -> Path:
        return self._paths.get(file, Path(file))

    def _neighbours(self, file: str) -> Neighbours:
        return Neighbours(self._loaded.storage, self._path(file))

    def _source(self, path: Path) -> Source | None:
        if path not in self._sources:
            self._sources[path] = None
            if self._loaded.storage.is_file(path):
                with suppress(Mistake):
                    self._sources[path] = read_source(path, Allowance(), self._loaded.storage)
        return self._sources[path]

    def _draft(self, file: str) -> Draft | None:
        return self._draft_of(source) if (source := self._source(self._path(file))) else None

    def _draft_of(self, source: Source) -> Draft:
        if source not in self._drafts:
            self._drafts[source] = Draft(source.lines)
        return self._drafts[source]


def _passage_choice(analysis: Analysis | None, keys: tuple[str, ...], before: str) -> _Choice:
    formula = in_placeholder(before)
    if formula is None or not analysis:
        return _Choice(before, [])
    return _Choice(*placeholder_options(analysis, keys, formula), "formula")


def _option_for(symbol: Symbol) -> Option:
    if isinstance(symbol, Trait) and symbol.own:
        symbol = min(symbol.own, key=lambda own: (own.span.source.name, own.span.line))
    elif isinstance(symbol, Trait) and symbol.columns:
        table, at = symbol.columns[0]
        assert table.columns
        column = Thing(table.columns.keys[at].text, table.columns.keys[at], Notes())
        return Option(column.name, "name", f"A column of {table.name}.", column)
    return Option(symbol.name, "name", subject=symbol.table if isinstance(symbol, AllRows) else symbol)


def _starts_at(span: Span, file: str, at: Position) -> bool:
    return span.source.name == file and span.line <= at.line and span.locate()[:2] == at
