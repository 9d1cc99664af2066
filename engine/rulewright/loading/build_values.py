"""Builds values and tables from YAML nodes that fit the schema."""

import re
from collections.abc import Callable, Hashable, Iterator
from itertools import count
from typing import Any, NamedTuple

from rulewright.evaluation.functions import SIGNATURES
from rulewright.loading import tree
from rulewright.loading.paths import NOTES
from rulewright.loading.shape import empty_value
from rulewright.loading.tree import Entry, Mapping, Scalar, entries_of, excuse, is_whole, items_of
from rulewright.model.index import Index
from rulewright.model.values import By, Changed, Definition, NotApplicable, Notes, Old, Row, Table, Terms, When
from rulewright.notation.dice import DICE
from rulewright.notation.formula_advice import CELLS_LOOK_LIKE_TEXT
from rulewright.notation.formulas import parse_formula, parse_text
from rulewright.notation.syntax import Broken, Name, Node
from rulewright.notation.words import KEYWORDS, RESERVED, fold_name, fold_word
from rulewright.problems import Code, Mistake, Report, Span
from rulewright.problems.wording import listed, quoted, suggest

FORMS = ("value", "text", "by", "sum", "highest", "lowest", "first")

_WORD = rf"\b(?!(?:{'|'.join(KEYWORDS)}|x)\b)[^\W\d]+\b"
_TWO_WORDS = re.compile(rf"^[^'\"‘“]*{_WORD} {_WORD}", re.IGNORECASE)


class Scope(NamedTuple):
    """What is in force where a value is written."""

    # The slots of parameters and effects, which hide other things of the same name.
    slots: dict[str, str]
    in_text: bool = False
    old: Callable[[], Definition] | None = None

    def resolve(self, name: Name) -> Node:
        if name.slot == "old" and self.old:
            return Old(name.span, self.old())
        return Name(name.span, self.slots[name.slot]) if name.slot in self.slots else name

    @property
    def for_formulas(self) -> "Scope":
        return self._replace(in_text=False) if self.in_text else self


TOP_LEVEL = Scope({})


def checked_name(span: Span, also_reserved: tuple[str, ...] = (), callable_: bool = False) -> str:
    """The name as written, if it is a good one."""
    name = span.written.strip()
    folded = fold_name(name)
    if not name.isidentifier():
        fixed = "_".join("".join(letter if f"a{letter}".isidentifier() else " " for letter in name).split())
        hint = f"Write `{fixed}`; a `title` can hold any text." if fixed.isidentifier() else "Start it with a letter."
        raise Mistake(
            Code.BAD_NAME, f"{quoted(name)} cannot be a name: a name has letters, digits and `_`.", hint, span
        )
    if DICE.fullmatch(folded):
        reason = "it reads as dice"
    elif folded in RESERVED or folded in also_reserved:
        reason = "the word has a meaning of its own in rules"
    elif callable_ and folded in SIGNATURES:
        reason = "a built-in function has it"
    else:
        return name
    raise Mistake(Code.BAD_NAME, f"`{name}` cannot be a name here, as {reason}.", f"Try `my_{name}`.", span)


def _cells_are_prose(table: Mapping) -> bool:
    cells = [cell.span.text for _, cell in entries_of(table.get("rows"))]
    phrases = [cell for cell in cells if _TWO_WORDS.search(cell)]
    return len(phrases) > 1 and 2 * len(phrases + [cell for cell in cells if cell.isalpha()]) > len(cells)


class ValueBuilder:
    def __init__(self, report: Report) -> None:
        self.report = report
        self._serial = count()

    def typed(self, node: tree.Node | None, is_text: bool = False) -> Span | None:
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

    def prose(self, node: tree.Node | None) -> str | None:
        span = self.typed(node, is_text=True)
        return span and span.text.strip()

    def notes(self, node: tree.Node | None) -> Notes:
        """Those of a value inside `value` count as its own."""
        if not isinstance(node, Mapping):
            return Notes()
        inner = self.notes(node.get("value"))
        return Notes(*(self.prose(node.get(key)) or getattr(inner, key) for key in NOTES))

    def distinct(self, node: tree.Node | None, identity: Callable[[str], Hashable]) -> Iterator[Entry]:
        """A mapping's entries, less those whose key only differs from an earlier one in spelling."""
        seen: dict[Hashable, Scalar] = {}
        for entry in entries_of(node):
            earlier = seen.setdefault(identity(entry.key.text), entry.key)
            if earlier is entry.key:
                yield entry
            else:
                message = f"{quoted(entry.key.text)} is the same as {quoted(earlier.text)} ({earlier.span.where})."
                self.report.error(entry.key.span, Code.REPEATED_KEY, message, "Rename one of the two, or join them.")

    def definition(self, key: Scalar, node: tree.Node) -> Definition:
        """A named value, or a function if its key has parameters."""
        written, bracket, rest = key.text.partition("(")
        name = checked_name(key.span.part(0, len(written)), callable_=bool(bracket))
        parameters, scope = None, TOP_LEVEL
        if bracket:
            names = self._parameters(key.span, len(written) + 1, rest.rstrip())
            serial = next(self._serial)
            scope = Scope({fold_name(parameter): f"{parameter}#{serial}" for parameter in names})
            parameters = dict(zip(scope.slots.values(), names, strict=True))
        return Definition(name, key.span, self.notes(node), fold_name(name), self.value(node, scope), parameters)

    def _parameters(self, span: Span, start: int, written: str) -> list[str]:
        if not written.endswith(")"):
            raise Mistake(Code.BAD_NAME, "This `(` is never closed.", "Write a function like `half(x)`.", span)
        names = []
        for part in written[:-1].split(",") if written[:-1].strip() else ():
            names.append(checked_name(span.part(start, start + len(part))))
            start += len(part) + 1
        if len(set(map(fold_name, names))) < len(names):
            raise Mistake(Code.DEFINED_TWICE, "Two parameters of this function have the same name.", span=span)
        return names

    def value(self, node: tree.Node, scope: Scope, is_cell: bool = False) -> Node:
        if node.old is None:
            return self._form(node, scope, is_cell)
        replaced, built = node.old, list[Definition]()

        def old() -> Definition:
            """Built only if it is read, as what it names may since have been removed."""
            if not built:
                value = self.value(replaced, scope._replace(old=None), is_cell)
                built.append(
                    Definition("old", replaced.span, Notes("Before the house rule"), f"old#{next(self._serial)}", value)
                )
            return built[0]

        value = self._form(node, scope._replace(old=old), is_cell)
        return Changed(node.span, value, built[0]) if built else value

    def text(self, node: tree.Node, scope: Scope) -> Node:
        return self.value(node, scope._replace(in_text=True))

    def _form(self, node: tree.Node, scope: Scope, is_cell: bool) -> Node:
        try:
            if isinstance(node, Mapping) and not node.damaged:
                return self._mapping(node, scope, is_cell)
            if isinstance(node, tree.Sequence):
                raise Mistake(
                    Code.ROW_LENGTH, "This is a list, but the table has no `columns`.", "Add `columns: [...]`."
                )
            if span := self.typed(node, scope.in_text):
                if is_cell and span.text.strip().lower() == "n/a":
                    return NotApplicable(span)
                if scope.in_text:
                    return parse_text(span, lambda placeholder: parse_formula(placeholder, scope.resolve))
                return parse_formula(span, scope.resolve)
        except Mistake as mistake:
            self.report.note(mistake, node.span)
        return Broken(node.span)

    def _mapping(self, node: Mapping, scope: Scope, is_cell: bool) -> Node:
        forms: list[Any] = [key for key in node.entries if key in FORMS]
        if not forms:
            raise Mistake(Code.MISSING_KEY, "This has no value.", f"Add one of {listed(FORMS, 'or')}.")
        if len(forms) > 1:
            message = f"A value has one form, but this has both `{forms[0]}` and `{forms[1]}`."
            hint = "Keep one. Words for readers go under `about`."
            raise Mistake(Code.WRONG_SHAPE, message, hint, node.entries[forms[1]].key.span)
        form = forms[0]
        key, body = node.entries[form]
        if form == "text":
            return self.text(body, scope)
        if form == "by":
            return By(node.span, self.value(body, scope.for_formulas), self.table("", key.span, node, scope))
        if form != "value":
            return self._terms(node.span, form, body, scope if form == "first" else scope.for_formulas)
        value = self.value(body, scope, is_cell)
        test = node.get("if")
        return When(node.span, self.value(test, scope.for_formulas), value) if test else value

    def _terms(self, span: Span, how: Any, node: tree.Node, scope: Scope) -> Node:
        terms = tuple(
            Definition(key.text, key.span, self.notes(value), "", self.value(value, scope))
            for key, value in self.distinct(node, fold_word)
        )
        if not is_whole(node):
            return Broken(span)
        if how == "first" and isinstance(terms[-1].value, When):
            hint = "Take its `if` away, or add a last case without one."
            raise Mistake(Code.GAP, "The last case of `first` has an `if`, so there may be none.", hint, terms[-1].span)
        return Terms(span, how, terms)

    def table(self, name: str, span: Span, node: Mapping, scope: Scope = TOP_LEVEL) -> Table:
        if "cells" in node.entries:
            scope = scope._replace(in_text=True)
        elif not scope.in_text and _cells_are_prose(node):
            self.report.error(span, Code.WRONG_TYPE, *CELLS_LOOK_LIKE_TEXT)
            scope = scope._replace(in_text=True)
        columns, scopes = self._columns(node, scope)
        rows = tuple(
            Row(
                key.text,
                key.span,
                self.notes(row),
                self._cells(key, row, scopes) if columns else (self.value(row, scope, True),),
            )
            for key, row in entries_of(node.get("rows"))
        )
        holds_text = tuple(column.in_text for column in scopes or [scope])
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

    def _columns(self, node: Mapping, scope: Scope) -> tuple[Index | None, list[Scope]]:
        keys = [self.typed(column) for column in items_of(node.get("columns"))]
        if not keys:
            return None, []
        columns = self.index(dict(enumerate(filter(None, keys))))
        meanings = [fold_word(key.text) if key else None for key in keys]
        scopes = [scope] * len(keys)
        for wanted in filter(None, map(self.typed, items_of(node.get("text_columns")))):
            if fold_word(wanted.text) not in meanings:
                hint = suggest(wanted.text, [key.text for key in keys if key])
                raise Mistake(Code.UNKNOWN_WORD, f"The table has no column {quoted(wanted.text)}.", hint, wanted)
            scopes[meanings.index(fold_word(wanted.text))] = scope._replace(in_text=True)
        return columns, scopes

    def _cells(self, key: Scalar, row: tree.Node, scopes: list[Scope]) -> tuple[Node, ...]:
        cells = items_of(row)
        if isinstance(row, Scalar) and row.text.lower() == "n/a":
            cells *= len(scopes)
        if len(cells) == len(scopes):
            return tuple(self.value(cell, scope, True) for cell, scope in zip(cells, scopes, strict=True))
        if is_whole(row):
            message = f"The table has {len(scopes)} columns, but the row {quoted(key.text)} has {len(cells)}."
            hint = "Give it one cell for each column, with `n/a` for none, and quote any cell that holds a comma."
            self.report.error(key.span, Code.ROW_LENGTH, message, hint)
        return (Broken(row.span),) * len(scopes)

    def each(self, entries: list[Entry], build: Callable[[Scalar, Any], Any]) -> Iterator[Any]:
        """Build named things. One that is broken is reported and left out, and its name is excused."""
        for key, node in entries:
            try:
                if thing := build(key, node):
                    yield thing
                    continue
            except Mistake as mistake:
                self.report.note(mistake, key.span)
            excuse(self.report, key, node)
