"""What comes of each table, so that one which cannot be read is named and does not stop the others."""

from collections.abc import Sequence
from typing import NamedTuple

from rulewright.importing.formats import read_grids
from rulewright.importing.grids import Block, Notes, filled, line_of
from rulewright.importing.layout import find_blocks
from rulewright.importing.options import Doubt, File, Options, TwoReadings
from rulewright.importing.tables import ImportedTable, table_of
from rulewright.problems import UsageError
from rulewright.problems.wording import quoted


class Outcome(NamedTuple):
    """What came of one table, or of a file that could not be read."""

    # Its title or its file's, and its line.
    title: str
    line: int
    table: ImportedTable | UsageError
    notes: Notes
    file: str


def outcomes_of(files: Sequence[File], options: Options, notes: Notes) -> list[Outcome]:
    """Where only some tables are in doubt, the options are for those, and leave the others alone."""
    unaided = Options(options.name, decimal=options.decimal)
    given: list[Outcome] = []
    alone: list[Outcome] = []
    for file in files:
        try:
            grids = read_grids(file, notes)
            told = [_outcome(block, options, file) for block in find_blocks(grids, options)]
            untold = (
                told if options == unaided else [_outcome(one, unaided, file) for one in find_blocks(grids, unaided)]
            )
        except UsageError as fault:
            told = untold = [Outcome("", 0, fault, [], file.name)]
        given += told
        alone += untold if len(untold) == len(told) else told
    pairs = list(zip(alone, given, strict=True))
    if not any(isinstance(one.table, UsageError) and one is not other for one, other in pairs):
        return given
    return [other if isinstance(one.table, UsageError) else one for one, other in pairs]


def _outcome(block: Block, options: Options, file: File) -> Outcome:
    table: ImportedTable | UsageError
    try:
        table = table_of(block, options, block.notes)
    except UsageError as fault:
        table = fault
    first = block.header if line_of(block.header) else next(iter(block.rows), [])
    return Outcome(block.title or " | ".join(filled(first)), line_of(first), table, block.notes, file.name)


def place_of(outcome: Outcome, names_file: bool) -> str:
    if not outcome.title:
        return quoted(outcome.file or "the text")
    line = f" at line {outcome.line}" if outcome.line else ""
    return f"the table {quoted(outcome.title)}{line}" + (f" of {quoted(outcome.file)}" if names_file else "")


def about(opening: str, said: str | UsageError) -> Doubt:
    if isinstance(said, TwoReadings):
        return Doubt(opening + said.message, *said.readings)
    return Doubt(opening + str(said).replace("\n", " "), *(said.readings if isinstance(said, Doubt) else ()))


def first_of(faults: list[tuple[Outcome, UsageError]], names_file: bool) -> UsageError:
    """For when nothing could be read."""
    if not faults:
        return UsageError("No table or list was found.", "It needs a line for each row, such as `1-3 Rain`.")
    outcome, fault = faults[0]
    if len(faults) == 1 and not names_file:
        return fault
    message = f"None of the {len(faults):,} tables can be read. In {place_of(outcome, names_file)}: {fault.message}"
    return TwoReadings(message, *fault.readings) if isinstance(fault, TwoReadings) else UsageError(message, fault.hint)
