"""Decides how a block of text rolls, and gives it the shape that an author would."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from rulewright.importing.cells import NOT_APPLICABLE, Column, decimal_of, read_column
from rulewright.importing.grids import Block, Notes, Row
from rulewright.importing.keys import (
    could_be_weights,
    die_in,
    keys_and_die,
    rolls_of,
    says_keys,
    spelt_keys,
    tidy_key,
    with_inputs,
)
from rulewright.importing.names import distinct, name_from
from rulewright.importing.options import NO_COLUMN, Doubt, Options, Reading, TwoReadings, column_in, column_name
from rulewright.importing.weights import as_weights, weight_column, weights_in
from rulewright.importing.word_keys import are_names, are_words, keys_for
from rulewright.importing.writing import Entries, Inline, Value
from rulewright.notation.dice import spell_plain_dice
from rulewright.problems import UsageError
from rulewright.problems.wording import counted, listed, quoted

_ROWS_SHOWN = 5
_ANY = "any"


class Taken(NamedTuple):
    """How a table was read, for whoever imports to correct."""

    # Empty if it has none.
    header: Sequence[str] = ()
    die: str = ""
    # The columns of keys and of weights, as `Options` would give them; empty if there is none.
    key: str = ""
    weights: str = ""
    # The first few, as the source has them.
    rows: Sequence[Row] = ()


class ImportedTable(NamedTuple):
    """`title` is empty if the source has none. `found` says what it is, for whoever imports."""

    title: str
    body: Value
    found: str
    taken: Taken = Taken()
    # The modifiers of its die.
    inputs: Sequence[str] = ()


class _Rolling(NamedTuple):
    """`how` says it in words. A list has no keys and no die."""

    how: str
    keys: list[str] | None = None
    die: str = ""
    key_at: int | None = None
    # Some names had to change to be keys, so their column stays too.
    keeps_names: bool = False


def table_of(block: Block, options: Options, notes: Notes) -> ImportedTable:
    if block.fault:
        raise block.fault
    key_at = min(block.key_at, len(block.rows[0]) - 1)
    header, *rows = (
        [*row[1 : key_at + 1], *row[:1], *row[key_at + 1 :]] if key_at else row for row in (block.header, *block.rows)
    )
    labels = header or [""] * len(rows[0])
    cells = [list(column) for column in zip(*rows, strict=True)]
    if (weights_at := weight_column(block, labels, cells, options, notes)) is not None:
        rolling = _by_weights(labels, cells, weights_at)
    elif block.has_keys:
        rolling = _by_keys(block, labels, cells, key_at, options, notes)
    elif options.die:
        rolling = _in_order(options.die, len(rows))
    else:
        rolling = _evenly(block, labels, cells, options, notes)
    die, inputs = with_inputs(rolling.die)
    kept = [at for at in range(len(cells)) if rolling.keeps_names or at not in (rolling.key_at, weights_at)]
    decimal = options.decimal or decimal_of([cells[at] for at in kept], block.has_decimal_commas, notes)
    columns = [read_column(cells[at], decimal=decimal) for at in kept]
    odd_ones = filter(None, (column.odd_one for column in columns))
    notes += [f"The column with {quoted(cell)} is text, as that is no number and no dice." for cell in odd_ones]
    names = distinct(name_from(labels[at], "column") for at in kept) if len(kept) > 1 or die == _ANY else []
    body: Value = body_of(die, rolling.keys, names, columns)
    if not names and columns[0].is_text and are_words(cells[kept[0]]):
        if weights_at is not None:
            weights = map(str, weights_in(cells[weights_at]))
            body = Entries([("weights", Entries(list(zip(columns[0].cells, weights, strict=True))))])
        elif rolling.keys is None:
            body = list(columns[0].cells)
    found = f"{counted(len(rows), 'row')} {rolling.how.replace(rolling.die, die)}"
    found += f", with the {'columns' if len(names) > 1 else 'column'} {listed(names)}" if names else ""
    key, weights_name = ("" if at is None else column_name(labels, at) for at in (rolling.key_at, weights_at))
    is_on_dice = weights_at is None and die != _ANY
    taken = Taken(header if any(header) else (), die if is_on_dice else "", key, weights_name, rows[:_ROWS_SHOWN])
    return ImportedTable(_title(block, "" if names else labels[kept[0]]), body, found, taken, inputs)


def _title(block: Block, only_label: str) -> str:
    beside_die = die_in(block.header[0]) if block.has_keys and block.header else ("", "")
    return die_in(block.title)[1] or (beside_die[1] if beside_die[0] else "") or die_in(only_label)[1]


def _by_weights(labels: list[str], cells: list[list[str]], at: int) -> _Rolling:
    weights = weights_in(cells[at])
    ends = accumulate(weights)
    keys = [f"{end - size + 1}-{end}" if size > 1 else str(end) for size, end in zip(weights, ends, strict=True)]
    how = f"weighted by {quoted(labels[at]) if labels[at] else f'column {at + 1}'}"
    return _Rolling(how, keys, spell_plain_dice(1, sum(weights)))


def _by_keys(
    block: Block, labels: list[str], cells: list[list[str]], at: int, options: Options, notes: Notes
) -> _Rolling:
    written, label = cells[at], labels[at]
    is_said = options.key or options.weights or says_keys(label) or die_in(label)[0] or die_in(block.title)[0]
    if die := options.die or block.die:
        keys, how = spelt_keys(written), f"on {die}" + ("" if options.die else " (two dice, read as digits)")
    elif not is_said and could_be_weights(written):
        name = column_name(labels, at)
        message = f"The column with {quoted(', '.join(written[:8]))} could hold weights or keys."
        raise TwoReadings(message, as_weights(name), Reading("it holds what a die rolls", {"key": name}))
    else:
        keys, die, origin = keys_and_die(written, label, block.title)
        how = f"on {die} (from the {origin})"
    if keys[-1] != tidy_key(written[-1]):
        notes.append(f"Took the last key, {quoted(written[-1])}, for {quoted(keys[-1])}.")
    return _Rolling(how, keys, die, key_at=at)


def _in_order(die: str, count: int) -> _Rolling:
    if len(rolls := rolls_of(die)) != count:
        hint = "Give the rows numbers or ranges, in a column of their own."
        raise UsageError(f"The table has {counted(count, 'row')}, and not one for each roll of {quoted(die)}.", hint)
    return _Rolling(f"on {die}, in order", list(map(str, rolls)), die)


def _evenly(block: Block, labels: list[str], cells: list[list[str]], options: Options, notes: Notes) -> _Rolling:
    how, count = "with equal chances", len(cells[0])
    if len(cells) == 1:
        die = die_in(labels[0])[0] or die_in(block.title)[0]
        if len(rolls := rolls_of(die)) == count and rolls[0] > 1:
            return _in_order(die, count)
        if die and len(rolls) != count:
            notes.append(f"Its {quoted(die)} does not fit {counted(count, 'row')}, so they have equal chances.")
        return _Rolling(how if block.header else f"{how}, starting with {quoted(cells[0][0])}")
    at = column_in(labels, options.key)
    if at is None and (options.key == NO_COLUMN or not are_names(cells[0])):
        if not options.key and (named := column_in(labels, "name")) is not None:
            keyed = Reading(f"they are looked up by {quoted(labels[named])}", {"key": labels[named]})
            notes.append(Doubt("The rows have no keys, as the first column does not name each.", keyed))
        return _Rolling(f"{how} and no keys")
    names = cells[at or 0]
    keys = names if are_words(names) else keys_for(names)
    changed = [(name, key) for name, key in zip(names, keys, strict=True) if name != key]
    notes += [f"The row {quoted(name or '(empty)')} has the key {quoted(key)}." for name, key in changed]
    return _Rolling(how, keys, _ANY, key_at=at or 0, keeps_names=bool(changed))


def body_of(die: str, keys: list[str] | None, names: list[str], columns: list[Column]) -> Entries:
    body: list[tuple[str, Value]] = [("die", die)] if die else []
    if names:
        body.append(("columns", Inline(names)))
    if all(column.is_text for column in columns):
        body.append(("cells", "text"))
    elif any(column.is_text for column in columns):
        body.append(("text_columns", Inline(name for name, one in zip(names, columns, strict=True) if one.is_text)))
    across = zip(*map(_cells, columns), strict=True)
    rows: list[Value] = [Inline(row) if names else row[0] for row in across]
    body.append(("rows", rows if keys is None else Entries(list(zip(keys, rows, strict=True)))))
    return Entries(body)


def _cells(column: Column) -> list[Value]:
    """By itself, the text `n/a` would mean that there is no cell."""
    return [
        Entries([("text", cell)]) if column.is_text and cell.lower() == NOT_APPLICABLE else cell
        for cell in column.cells
    ]
