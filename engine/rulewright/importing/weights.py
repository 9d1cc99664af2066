"""The column that says how likely each row is."""

import re

from rulewright.importing.grids import Block, Notes, shown
from rulewright.importing.headers import CHANCES, WEIGHTS
from rulewright.importing.options import NO_COLUMN, Doubt, Options, Reading, TwoReadings, column_in, column_name
from rulewright.problems import UsageError
from rulewright.problems.wording import quoted

_COUNT = re.compile(r"[1-9][0-9]{0,5}(?: ?%)?")
_AS_CELLS = Reading("it is a column like any other", {"weights": NO_COLUMN})


def as_weights(column: str) -> Reading:
    return Reading("it says how likely each row is", {"weights": column})


def weight_column(
    block: Block, labels: list[str], cells: list[list[str]], options: Options, notes: Notes
) -> int | None:
    if options.weights == NO_COLUMN or len(labels) < 2:
        return None
    if (given := column_in(labels, options.weights)) is not None or block.has_keys:
        return given
    for at, (label, column) in enumerate(zip(labels, cells, strict=True)):
        name, are_counts = column_name(labels, at), all(map(_COUNT.fullmatch, column))
        if at == column_in(labels, options.key):
            continue
        if CHANCES.fullmatch(label):
            _require_whole(name, column, notes)
            return at
        if not are_counts:
            continue
        if WEIGHTS.fullmatch(label) and not at:
            notes.append(Doubt(f"Took {quoted(label)} for how likely each row is.", _AS_CELLS))
            _require_whole(name, column, notes)
            return at
        if len(labels) == 2 and (WEIGHTS.fullmatch(label) or not block.header):
            subject = quoted(label) if label else f"In {shown(block.rows[0])}, the number"
            message = f"{subject} could be a weight that says how likely a row is, or a figure such as its load."
            raise TwoReadings(message, as_weights(name), _AS_CELLS)
        if WEIGHTS.fullmatch(label) or CHANCES.match(label) or label == "%":
            notes.append(Doubt(f"Kept {quoted(label)} as a column.", as_weights(name)))
    return None


def _require_whole(name: str, cells: list[str], notes: Notes) -> None:
    """Percentages that do not come to 100 would each change."""
    if not any(cell.endswith("%") for cell in cells) or (total := sum(weights_in(cells))) == 100:
        return
    said = f"The percentages under {quoted(name)} come to {total}, and not to 100"
    # Rounding moves each by half a point at most.
    if abs(total - 100) > min(len(cells) / 2, 2):
        rest = f" To keep them as they are, add a row for the other {100 - total}%." if total < 100 else ""
        raise TwoReadings(f"{said}.{rest}", Reading(f"each is a share of {total}", {"weights": name}), _AS_CELLS)
    notes.append(f"{said}, so each is a share of {total}.")


def weights_in(cells: list[str]) -> list[int]:
    for cell in cells:
        if not _COUNT.fullmatch(cell):
            hint = "If the column does not say how likely each row is, give it another header."
            raise UsageError(f"The weight {quoted(cell or '(empty)')} is not a whole number, 1 or more.", hint)
    return [int(cell.rstrip("% ")) for cell in cells]
