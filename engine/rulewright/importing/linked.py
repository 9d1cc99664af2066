"""Tables whose rows may roll one another, as a program exports them, and the rules that they become."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rulewright.importing.cells import Column, as_text, is_blank, read_column
from rulewright.importing.grids import Notes
from rulewright.importing.names import distinct, name_from, table_names
from rulewright.importing.options import Options
from rulewright.importing.tables import ImportedTable, Taken, body_of
from rulewright.problems.wording import counted, listed, quoted


class Link(NamedTuple):
    """A roll on a table."""

    id: str
    # Stands in for the roll if the table is not there.
    label: str
    # What the table may be called, as an export does not always keep its id.
    title: str = ""
    # If not, it may just as well lead to something that is no table.
    is_table: bool = True
    keeps_label: bool = False
    times: int = 1
    allows_repeats: bool = True
    # In place of the table's own.
    die: str = ""
    field: str = ""


class Dice(NamedTuple):
    formula: str


Phrase = list[str | Link | Dice]
# Its phrases come up together.
Cell = list[Phrase]


class LinkedRow(NamedTuple):
    low: int
    high: int
    cells: list[Cell]

    @property
    def key(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}{' to ' if self.low < 0 else '-'}{self.high}"


class LinkedTable(NamedTuple):
    title: str
    ids: set[str]
    die: str
    # Where the die was found.
    origin: str
    # The header of each column, by its field in the source.
    headers: dict[str, str]
    rows: list[LinkedRow]


def is_only_links(phrase: Phrase) -> bool:
    return not any(isinstance(part, Dice) or (isinstance(part, str) and re.search(r"\w", part)) for part in phrase)


def with_labels(phrase: Phrase) -> Phrase:
    return [part._replace(keeps_label=True) if isinstance(part, Link) else part for part in phrase]


def link_up(tables: Sequence[LinkedTable], options: Options, notes: Notes) -> dict[str, ImportedTable]:
    named = dict(zip(table_names([table.title for table in tables], options.name), tables, strict=True))
    linker = _Linker(named, options)
    imported = {name: linker.imported(name) for name in named}
    # These come first, as a long account is cut short.
    notes[:0] = linker.notes
    if linker.unknown:
        notes.append(f"Kept only the name of {listed(linker.unknown)}. If one is a table, give its file too.")
    return imported


class _Linker:
    def __init__(self, named: dict[str, LinkedTable], options: Options) -> None:
        self.named, self.options = named, options
        self.by_id, self.by_title = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
        for name, table in named.items():
            self.by_title[table.title.casefold()].append(name)
            for id_ in table.ids:
                self.by_id[id_].append(name)
        # As sets that keep their order.
        self.notes: dict[str, None] = {}
        self.unknown: dict[str, None] = {}
        self.rolled = {name for link in links_in(named.values()) for name in self._matches(link)}

    def imported(self, name: str) -> ImportedTable:
        table = self.named[name]
        columns = [self._column(name, cells) for cells in zip(*(row.cells for row in table.rows), strict=True)]
        headers = list(_column_names(table).values())
        found = f"{counted(len(table.rows), 'row')} on {table.die} (from the {table.origin})"
        found += f", with the columns {listed(headers)}" if headers else ""
        body = body_of(table.die, [row.key for row in table.rows], headers, columns)
        first = [[row.key, *map(_words, row.cells)] for row in table.rows[:5]]
        return ImportedTable(table.title, body, found, Taken(die=table.die, rows=first))

    def _column(self, name: str, cells: Sequence[Cell]) -> Column:
        words = [_words(cell) for cell in cells]
        are_plain = all(len(cell) == 1 and all(isinstance(part, str) for part in cell[0]) for cell in cells)
        # Among figures a dash would be `n/a`, which another table cannot put in its text.
        if are_plain and not (name in self.rolled and any(map(is_blank, words))):
            column = read_column(words, decimal=self.options.decimal)
            if column.odd_one:
                self.notes[f"The column with {quoted(column.odd_one)} is text, as that is no number and no dice."] = (
                    None
                )
            return column
        return Column([self._text(name, cell) for cell in cells], is_text=True)

    def _text(self, name: str, cell: Cell) -> str:
        text = ""
        for phrase in filter(None, ("".join(self._part(name, part) for part in phrase) for phrase in cell)):
            text += phrase if not text else f" {phrase}" if text[-1] in ".!?:;," else f"; {phrase}"
        return text

    def _part(self, name: str, part: str | Link | Dice) -> str:
        if isinstance(part, str):
            return as_text(part)
        if isinstance(part, Dice):
            return f"{{{part.formula}}}"
        matches = self._matches(part)
        if len(matches) == 1:
            roll = self._roll(name, part, matches[0])
            return f"{as_text(part.label)} ({roll})" if part.keeps_label and part.label else roll
        label = part.label or part.id
        start = f"{quoted(name)} rolls {quoted(label)}, which"
        if matches:
            self.notes[f"{start} could be {listed(matches, 'or')}, so it stays words. Give only one of those."] = None
        elif part.is_table:
            self.notes[f"{start} is not there, so it stays words. Give its file too."] = None
        else:
            self.unknown[label] = None
        return as_text(label)

    def _matches(self, link: Link) -> list[str]:
        by_id, by_title = self.by_id.get(link.id, []), self.by_title.get(link.title.casefold(), [])
        if by_id or not link.title:
            return [name for name in by_id if name in by_title] or by_id
        return by_title if link.is_table else [name for name in by_title if not self.named[name].ids]

    def _roll(self, name: str, link: Link, target: str) -> str:
        table = self.named[target]
        if table.ids and link.id not in table.ids and link.id != link.title:
            self.notes[f"Took {quoted(target)} for the table that {quoted(name)} rolls: only its name fits."] = None
        if link.times > 1 and not link.allows_repeats:
            if not link.die and link.times <= len(table.rows):
                return f"{{draw({target}, {link.times})}}"
            self.notes[f"Where {quoted(name)} rolls {quoted(target)} several times, a row may come twice."] = None
        row = f"{target}[{link.die}]" if link.die else target
        column = _column_names(table).get(link.field)
        return "; ".join([f"{{{row}.{column}}}" if column else f"{{{row}}}"] * link.times)


def links_in(tables: Iterable[LinkedTable]) -> Iterator[Link]:
    phrases = (phrase for table in tables for row in table.rows for cell in row.cells for phrase in cell)
    return (part for phrase in phrases for part in phrase if isinstance(part, Link))


def _column_names(table: LinkedTable) -> dict[str, str]:
    """By their fields. A lone column has no name."""
    names = distinct(name_from(header, "column") for header in table.headers.values())
    return dict(zip(table.headers, names, strict=True)) if len(names) > 1 else {}


def _words(cell: Cell) -> str:
    return "; ".join(
        "".join(
            part if isinstance(part, str) else part.label if isinstance(part, Link) else part.formula for part in one
        )
        for one in cell
    )
