"""Builds values and tables from YAML nodes that fit the schema."""

import re
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Any

from rulewright.built_ins import BUILT_INS
from rulewright.loading import tree
from rulewright.loading.named_scores import with_named_scores
from rulewright.loading.schema import FORMS, NOTES
from rulewright.loading.shape import empty_value
from rulewright.loading.tree import Entry, Mapping, Scalar, entries_of, is_whole, items_of, key_of
from rulewright.loading.unquoted_rules import cut_by_a_comment
from rulewright.model.core import NotApplicable
from rulewright.model.forms import By, Changed, Terms, When
from rulewright.model.index import Index
from rulewright.model.passages import Passage
from rulewright.model.scores import ScoreWords
from rulewright.model.values import Definition, Notes, Parameter, Row, Table, Unit
from rulewright.notation.dice import DICE
from rulewright.notation.formula_advice import CELLS_LOOK_LIKE_TEXT
from rulewright.notation.formulas import parse_formula, parse_text, split_text
from rulewright.notation.syntax import Broken, Name, Node
from rulewright.notation.words import KEYWORDS, RESERVED, fold_name, fold_word, parse_flag
from rulewright.problems import Code, Mistake, Report, Span
from rulewright.problems.hints import write
from rulewright.problems.wording import quoted, suggest

_PLAIN_NOTES = [key for key in NOTES if key not in ("hidden", "rule")]
_WORD = rf"\b(?!(?:{'|'.join(KEYWORDS)}|x)\b)[^\W\d]+\b"
_TWO_WORDS = re.compile(rf"^[^'\"‘“]*{_WORD} {_WORD}", re.IGNORECASE)


def checked_name(span: Span, also_reserved: tuple[str, ...] = (), callable_: bool = False) -> str:
    """The name as written, if it is a good one."""
    name = span.written.strip()
    folded = fold_name(name)
    if not name.isidentifier():
        fixed = "_".join("".join(letter if f"a{letter}".isidentifier() else " " for letter in name).split())
        respelt: str = write(fixed, "Write `{}`; a `title` can hold any text.")
        # Any other sign may be a slip for a letter, or for YAML.
        respelt = respelt if fold_word(name) == fold_word(fixed) else str(respelt)
        hint = respelt if fixed.isidentifier() else "Start it with a letter."
        raise Mistake(
            Code.BAD_NAME, f"{quoted(name)} cannot be a name: a name has letters, digits and `_`.", hint, span
        )
    if DICE.fullmatch(folded):
        reason = "it reads as dice"
    elif folded in RESERVED or folded in also_reserved:
        reason = "the word has a meaning of its own in rules"
    elif callable_ and folded in BUILT_INS and not BUILT_INS[folded].gives_way:
        reason = "a built-in function has it"
    else:
        return name
    raise Mistake(Code.BAD_NAME, f"`{name}` cannot be a name here, as {reason}.", f"Try `my_{name}`.", span)


def _cells_are_prose(table: Mapping) -> bool:
    cells = [cell.span.text for _, cell in entries_of(table.get("rows"))]
    phrases = [cell for cell in cells if _TWO_WORDS.search(cell)]
    return len(phrases) > 1 and 2 * len(phrases + [cell for cell in cells if cell.isalpha()]) > len(cells)


def _reads_old(node: Node) -> bool:
    """Within a change of its own, `old` is that change's."""
    if isinstance(node, Changed):
        return _reads_old(node.old.value)
    return node.key == "old" if isinstance(node, Name) else any(map(_reads_old, node.children()))


def _unfolded(markdown: str, span: Span) -> str:
    """Where YAML joins lines, it leaves one line break for a blank line. Markdown needs two."""
    return markdown if span.style in ("|", '"') else re.sub(r"(?<!\n)\n(?![\n ])", "\n\n", markdown)


class ValueBuilder:
    def __init__(self, report: Report, score_words: ScoreWords | None = None) -> None:
        self.report = report
        self.score_words = score_words or {}

    def typed(self, node: tree.Element | None, is_text: bool = False) -> Span | None:
        """A scalar's text and place. None if it is absent, or is wrong and has been reported."""
        if not isinstance(node, Scalar):
            return None
        if node.cut_short and is_text:
            message = "YAML takes what follows `#` for a comment, and cuts this text short."
            hint = "Put the whole text in double quotes. If it is a comment, put a space after the `#`."
            self.report.error(node.span, Code.YAML_MISREAD, message, hint)
        elif node.empty or not (is_text or node.text.strip()):
            self.report.error(*empty_value(node))
        else:
            return node.span
        return None

    def prose(self, node: tree.Element | None) -> str | None:
        span = self.typed(node, is_text=True)
        return span and span.text.strip()

    def flag(self, node: tree.Element | None) -> bool:
        span = self.typed(node)
        if span and parse_flag(span.text) is None:
            raise Mistake(Code.BAD_INPUT, f"{quoted(span.text)} is not `yes` or `no`.", span=span)
        return bool(span and parse_flag(span.text))

    def notes(self, node: tree.Element | None) -> Notes:
        """Those of a value inside `value` count as its own."""
        if not isinstance(node, Mapping):
            return Notes()
        inner = self.notes(node.get("value"))
        texts: Any = {key: self.prose(node.get(key)) or getattr(inner, key) for key in _PLAIN_NOTES}
        texts["rule"] = self.passage(node.get("rule")) or inner.rule
        texts["label_if_no"] = self.prose(node.get("label_if_no")) or inner.label_if_no
        texts["about_from"] = about.span.source if (about := node.get("about")) else inner.about_from
        with self.report.catching(node.span):
            return Notes(**texts, hidden=self.flag(node.get("hidden")) or inner.hidden)
        return Notes(**texts)

    def passage(self, node: tree.Element | None) -> Passage | None:
        """In a house rule's, `{old}` is the one that it replaces."""
        if isinstance(node, Scalar) and (mistake := cut_by_a_comment(node)):
            self.report.note(mistake, node.span)
            return None
        if not (node and (span := self.typed(node, is_text=True)) and span.text.strip()):
            return None
        parts: list[str | Node] = []
        old = None
        for part in split_text(span, partial(self.report.note, span=span)):
            if isinstance(part, str):
                parts.append(_unfolded(part, span))
            elif not (isinstance(part, Name) and part.key == "old"):
                parts.append(with_named_scores(part, self.score_words))
            elif not old and (old := self.passage(node.old)):
                parts += old.parts
            else:
                message = "`{old}` stands for the `rule` that this replaces, and there are no such words left."
                self.report.error(part.span, Code.UNKNOWN_NAME, message, "Take it away, with its braces.")
        return Passage(span, tuple(parts), old)

    def unit(self, node: tree.Element | None) -> Unit | None:
        if not isinstance(node, tree.Sequence):
            return Unit.of(word, word) if (word := self.prose(node)) else None
        if len(node.items) != 2:
            hint = "Write one word, or two like `[inch, inches]`."
            raise Mistake(Code.WRONG_SHAPE, "As a list, `unit` takes the singular and the plural.", hint, node.span)
        singular, plural = map(self.prose, node.items)
        return Unit.of(singular, plural) if singular and plural else None

    def distinct(self, node: tree.Element | None, identity: Callable[[str], Hashable]) -> Iterator[Entry]:
        """A mapping's entries, less those whose key only differs from an earlier one in spelling."""
        seen: dict[Hashable, Scalar] = {}
        for entry in entries_of(node):
            earlier = seen.setdefault(identity(entry.key.text), entry.key)
            if earlier is entry.key:
                yield entry
            else:
                message = f"{quoted(entry.key.text)} is the same as {quoted(earlier.text)} ({earlier.span.where})."
                self.report.error(entry.key.span, Code.REPEATED_KEY, message, "Rename one of the two, or join them.")

    def definition(self, key: Scalar, node: tree.Element) -> Definition:
        """A named value, or a function if its key has parameters."""
        written, bracket, rest = key.text.partition("(")
        name = checked_name(key.span.part(0, len(written)), callable_=bool(bracket))
        parameters = self._parameters(key.span, len(written) + 1, rest.rstrip()) if bracket else None
        return Definition(name, key.span, self.notes(node), "value", self.value(node), parameters)

    def _parameters(self, span: Span, start: int, written: str) -> tuple[Parameter, ...]:
        if not written.endswith(")"):
            raise Mistake(Code.BAD_NAME, "This `(` is never closed.", "Write a function like `half(x)`.", span)
        parameters = []
        for part in written[:-1].split(",") if written[:-1].strip() else ():
            place = span.part(start, start + len(part))
            parameters.append(Parameter(checked_name(place), place, Notes()))
            start += len(part) + 1
        if len({parameter.key for parameter in parameters}) < len(parameters):
            raise Mistake(Code.DEFINED_TWICE, "Two parameters of this function have the same name.", span=span)
        return tuple(parameters)

    def value(self, node: tree.Element, in_text: bool = False, is_cell: bool = False) -> Node:
        return self.with_old(node, lambda one: self.form(one, in_text, is_cell))

    def with_old(self, node: tree.Element, build: Callable[[tree.Element], Node]) -> Node:
        value = build(node)
        # What was replaced is built only if it is read, as what it names may since have been removed.
        if node.old is None or not _reads_old(value):
            return value
        replaced = self.with_old(node.old, build)
        return Changed(
            node.span, value, Definition("old", node.old.span, Notes("By the earlier formula"), "old", replaced)
        )

    def form(self, node: tree.Element, in_text: bool = False, is_cell: bool = False) -> Node:
        try:
            if isinstance(node, Mapping) and not node.damaged:
                return self._mapping(node, in_text, is_cell)
            if isinstance(node, tree.Sequence):
                raise Mistake(
                    Code.ROW_LENGTH, "This is a list, but the table has no `columns`.", "Add `columns: [...]`."
                )
            if span := self.typed(node, in_text):
                if is_cell and span.text.strip().lower() == "n/a":
                    return NotApplicable(span)
                return with_named_scores(parse_text(span) if in_text else parse_formula(span), self.score_words)
        except Mistake as mistake:
            self.report.note(mistake, node.span)
        return Broken(node.span)

    def _mapping(self, node: Mapping, in_text: bool, is_cell: bool) -> Node:
        form: Any = next(key for key in node.entries if key in FORMS)
        key, body = node.entries[form]
        if form == "text":
            return self.value(body, in_text=True)
        if form == "by":
            return By(node.span, self.value(body), self.table("", key.span, node, in_text))
        if form != "value":
            return self._terms(node.span, form, body, in_text and form == "first")
        value = self.value(body, in_text, is_cell)
        test = node.get("if")
        return When(node.span, self.value(test), value) if test else value

    def _terms(self, span: Span, how: Any, node: tree.Element, in_text: bool) -> Node:
        terms = tuple(
            Definition(key.text, key.span, self.notes(value), "term", self.value(value, in_text))
            for key, value in self.distinct(node, fold_word)
        )
        if not is_whole(node):
            return Broken(span)
        if how == "first" and isinstance(terms[-1].value, When):
            hint = "Take its `if` away, or add a last case without one."
            raise Mistake(Code.GAP, "The last case of `first` has an `if`, so there may be none.", hint, terms[-1].span)
        return Terms(span, how, terms)

    def table(self, name: str, span: Span, node: Mapping, in_text: bool = False) -> Table:
        in_text |= "cells" in node.entries
        if not in_text and _cells_are_prose(node):
            self.report.error(span, Code.WRONG_TYPE, *CELLS_LOOK_LIKE_TEXT)
            in_text = True
        columns, holds_text = self._columns(node, in_text)
        rows = tuple(
            Row(
                key.text,
                key.span,
                self.notes(row),
                self._cells(key, row, holds_text) if columns else (self.value(row, in_text, True),),
            )
            for key, row in entries_of(node.get("rows"))
        )
        index = self.index({position: row.span for position, row in enumerate(rows)})
        whole = (
            is_whole(node) and is_whole(node.get("rows")) and not index.mistakes and not (columns and columns.mistakes)
        )
        return Table(name, span, self.notes(node) if name else Notes(), rows, index, columns, holds_text, whole)

    def index(self, keys: dict[int, Span]) -> Index:
        index = Index(keys)
        for mistake in index.mistakes:
            self.report.note(mistake, keys[0])
        return index

    def _columns(self, node: Mapping, in_text: bool) -> tuple[Index | None, tuple[bool, ...]]:
        keys = [self.typed(column) for column in items_of(node.get("columns"))]
        if not keys:
            return None, (in_text,)
        columns = self.index(dict(enumerate(filter(None, keys))))
        meanings = [fold_word(key.text) if key else None for key in keys]
        holds_text = [in_text] * len(keys)
        for wanted in filter(None, map(self.typed, items_of(node.get("text_columns")))):
            if fold_word(wanted.text) not in meanings:
                hint = suggest(wanted.text, [key.text for key in keys if key])
                raise Mistake(Code.UNKNOWN_WORD, f"The table has no column {quoted(wanted.text)}.", hint, wanted)
            holds_text[meanings.index(fold_word(wanted.text))] = True
        return columns, tuple(holds_text)

    def _cells(self, key: Scalar, row: tree.Element, holds_text: tuple[bool, ...]) -> tuple[Node, ...]:
        cells = items_of(row)
        if isinstance(row, Scalar) and row.text.lower() == "n/a":
            cells *= len(holds_text)
        if len(cells) == len(holds_text):
            return tuple(self.value(cell, in_text, True) for cell, in_text in zip(cells, holds_text, strict=True))
        if is_whole(row):
            message = f"The table has {len(holds_text)} columns, but the row {quoted(key.text)} has {len(cells)}."
            hint = "Give it one cell for each column, with `n/a` for none, and quote any cell that holds a comma."
            self.report.error(key.span, Code.ROW_LENGTH, message, hint)
        return (Broken(row.span),) * len(holds_text)

    def each(self, entries: list[Entry], build: Callable[[Scalar, Any], Any], lost: set[str]) -> Iterator[Any]:
        """Build named things. One that is broken is reported and left out, and its name joins those `lost`."""
        for key, node in entries:
            try:
                if thing := build(key, node):
                    yield thing
                    continue
            except Mistake as mistake:
                self.report.note(mistake, key.span)
            lost.add(key_of(key))
