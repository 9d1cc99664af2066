"""Turns bestiaries into entries of `characters`: with inputs of their own, or with those of a game."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rulewright.importing.bestiaries import no_characters, read_bestiary
from rulewright.importing.cells import NOT_APPLICABLE, decimal_of, is_blank, read_column
from rulewright.importing.fitting import Fitter, Sheet
from rulewright.importing.grids import Notes
from rulewright.importing.labels import Labels
from rulewright.importing.names import distinct, name_as_spelt, require_name
from rulewright.importing.options import File, Options
from rulewright.importing.stat_values import before_brackets, plain_figure, refuse_dates
from rulewright.importing.stats import NAME, NOTES, Stat, words_of
from rulewright.importing.writing import Entries
from rulewright.model.rules import Rules
from rulewright.model.showing import show_value
from rulewright.notation.numbers import parse_number
from rulewright.notation.words import fold_name, fold_word, label_of, parse_flag
from rulewright.problems import UsageError
from rulewright.problems.wording import counted, listed, quoted, suggest


class Roster(NamedTuple):
    entries: Entries
    # The input that each column gives, or None.
    columns: dict[str, str | None]
    # With no game: the type of each input that they give.
    inputs: dict[str, str]
    # With one: where each of its inputs came from, and those that it needs and someone lacks.
    sources: dict[str, str]
    lacking: list[str]


def read_roster(files: Sequence[File], options: Options, into: Rules | None, notes: Notes) -> Roster:
    labels = Labels(into, options.columns) if into else None
    known = labels.known if labels else set(map(words_of, options.columns))
    bestiaries = [read_bestiary(file, options, known, notes) for file in files]
    if not (blocks := [block for bestiary in bestiaries for block in bestiary.blocks]):
        raise no_characters()
    _require_columns(options.columns, blocks)
    has_decimal_commas = any(bestiary.has_decimal_commas for bestiary in bestiaries)
    decimal = options.decimal or decimal_of(_figures_by_label(blocks), has_decimal_commas, notes)
    if not (into and labels):
        sheets, columns, inputs = _own_sheets(blocks, options.columns, decimal, notes)
        return Roster(_entries(blocks, sheets, [], notes), columns, inputs, {}, [])
    fitter = Fitter(labels, decimal)
    sheets = [fitter.sheet_of(block) for block in blocks]
    account = fitter.account
    notes += account.notes()
    entries = _entries(blocks, sheets, list(into.characters), notes)
    return Roster(entries, account.columns, {}, account.sources(), [wanted.name for wanted in account.lacking])


def _require_columns(mapped: Mapping[str, str], blocks: list[Stat]) -> None:
    asked = [column for column, name in mapped.items() if words_of(name) != NAME]
    columns = {words_of(one): one for block in blocks if asked for one in _every_column(block, "")}
    for column in asked:
        if words_of(column) not in columns:
            hint = suggest(column, columns.values(), f"There are {listed(columns.values())}.")
            raise UsageError(f"There is no column called {quoted(column)}.", hint)


def _every_column(holder: Stat, path: str) -> Iterator[str]:
    for part in holder.parts:
        yield from filter(None, [part.label, part.column_under(path)])
        yield from _every_column(part, part.column_under(path))


def _figures_by_label(blocks: list[Stat]) -> list[list[str]]:
    columns: dict[str, list[str]] = {}
    for part in (part for block in blocks for part in block.walk() if part.text and not part.is_passage):
        columns.setdefault(part.label, []).append(before_brackets(part.text))
    return list(columns.values())


def _entries(blocks: list[Stat], sheets: list[Sheet], taken: list[str], notes: Notes) -> Entries:
    """`taken` are the folded keys of the game's own characters."""
    wished = [" ".join(block.label.replace(",", " ").split()) for block in blocks]
    entries, in_the_game = Entries([]), set(taken)
    for key, block, (values, remarks) in zip(distinct([*taken, *wished])[len(taken) :], blocks, sheets, strict=True):
        if key != block.label:
            reason = ", as the game has one of that name" * (fold_word(block.label) in in_the_game)
            notes.append(f"{quoted(block.label)} is called {quoted(key)} in commands{reason}.")
        if remarks:
            said = [*(value for name, value in values if fold_name(name) == NOTES), *remarks]
            values = [*(pair for pair in values if fold_name(pair[0]) != NOTES), (NOTES, said if said[1:] else said[0])]
        is_named = values and label_of(key) == block.label
        entries.pairs.append((key, Entries(values if is_named else [(NAME, block.label), *values])))
    return entries


def _own_sheets(
    blocks: list[Stat], mapped: Mapping[str, str], decimal: str, notes: Notes
) -> tuple[list[Sheet], dict[str, str | None], dict[str, str]]:
    """Each column is an input; with them come the input of each column, and the type of each input."""
    sheets = [Sheet([], []) for _ in blocks]
    renamed = {words_of(column): name and require_name(name) for column, name in mapped.items()}
    columns: dict[str, str | None] = {}
    spellings: dict[str, str] = {}
    cells: dict[str, dict[int, str]] = {}
    for at, block in enumerate(blocks):
        own = []
        for column, text in _cells_of(block, "", sheets[at].remarks):
            if column not in columns:
                name = renamed.get(words_of(column), name_as_spelt(column, "column"))
                columns[column] = None if words_of(column) in renamed and fold_name(name) in ("", NOTES) else name
            if wished := columns[column]:
                own.append((wished, text))
            else:
                sheets[at].remarks.extend(Stat(column, text).lines())
        for name, (_, text) in zip(distinct([NAME, *(name for name, _ in own)])[1:], own, strict=True):
            texts = cells.setdefault(spellings.setdefault(fold_name(name), name), {})
            if not is_blank(text):
                texts[at] = text
    inputs = {}
    for name, texts in cells.items():
        values = list(texts.values())
        if texts and fold_name(name) != NOTES:
            inputs[name], values = _typed(name, values, len(blocks), decimal, notes)
        for (at, text), value in zip(texts.items(), values, strict=True):
            sheets[at].values.append((name, value))
            if value != text and before_brackets(text) != plain_figure(text):
                sheets[at].remarks.append(f"{label_of(name)}: {text}")
    return sheets, columns, inputs


def _cells_of(holder: Stat, path: str, remarks: list[str]) -> Iterator[tuple[str, str]]:
    """Each column with its text. What is told in sentences, or has no label, goes to `remarks`."""
    for part in holder.parts:
        if not part.label or any(one.is_passage for one in part.walk()):
            remarks += part.lines()
            continue
        column = path if path and part is holder.main_part else f"{path} {part.label}".strip()
        if part.text or not part.parts:
            yield column, part.text
        yield from _cells_of(part, column, remarks)


def _typed(name: str, cells: list[str], characters: int, decimal: str, notes: Notes) -> tuple[str, list[str]]:
    """The type of input that the cells fit, and the cells as a sheet spells them."""
    if all(parse_flag(cell) is not None for cell in cells):
        return "flag", [show_value(parse_flag(cell)) for cell in cells]
    if blanks := characters - len(cells):
        notes.append(f"`{name}` is left out for {counted(blanks, 'character')}, so its input may need a `default`.")
    refuse_dates(cells, are_figures=False)
    figures = [before_brackets(cell) for cell in cells]
    column = read_column(figures, decimal=decimal)
    if column.odd_one:
        notes.append(f"`{name}` is text, as {quoted(column.odd_one)} is no number and no dice.")
    if column.is_text:
        return "text", cells
    if bracketed := next((cell for cell in cells if before_brackets(cell) != plain_figure(cell)), None):
        notes.append(f"`{name}` is the figure before the brackets, as in {quoted(bracketed)}. `notes` keep the rest.")
    numbers = [parse_number(cell) for cell in column.cells if cell != NOT_APPLICABLE]
    kind = "dice" if None in numbers else "integer" if all(type(one) is int for one in numbers) else "number"
    return kind, column.cells
