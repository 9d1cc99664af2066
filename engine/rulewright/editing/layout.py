"""Edits of whole lines: adding to an entry, taking one away, and mending indents."""

import re
from contextlib import suppress
from textwrap import indent

from rulewright.editing.answers import Edit, Fix, Position
from rulewright.editing.drafts import Draft, route
from rulewright.editing.scanning import Piece
from rulewright.loading.reader import Allowance, read_yaml
from rulewright.loading.shape import check_shape
from rulewright.loading.tree import Mapping, as_plain
from rulewright.problems import Report, RuleError, Source

_TAB_WIDTHS = (2, 4, 8)
_INDENT = re.compile(r"[ \t]*")
# The keys by which an entry of each of these sections is known, wherever it stands.
_TELLING_KEYS = {"outcomes": {"at"}, "actions": {"roll", "outcomes"}}


def _parts(draft: Draft, key: Piece) -> list[Piece]:
    return [piece for piece in draft.pieces if piece.above[: len(key.keys)] == key.keys]


def _starts_its_line(draft: Draft, key: Piece) -> bool:
    line, column = draft.position(key.start - bool(key.style))
    return not key.in_flow and not draft.lines[line][:column].strip()


def _depth(draft: Draft, key: Piece) -> int:
    return draft.position(key.start - bool(key.style)).column


def lines_of_entry(draft: Draft, key: Piece) -> range:
    """From its key to the last line that is further in, or is an item of its list."""
    first = last = draft.position(key.start).line
    depth = _depth(draft, key)
    for number, line in enumerate(draft.lines[first + 1 :], first + 1):
        words = line.lstrip(" ")
        if words and len(line) - len(words) + words.startswith(("- ", "]", "}")) > depth:
            last = number
        elif words and not words.startswith("#"):
            break
    return range(first, last + 1)


def without_lines(draft: Draft, lines: range) -> Edit:
    end = min(draft.offset(Position(lines[-1], len(draft.lines[lines[-1]]))) + 1, len(draft.text))
    return Edit(Position(lines[0], 0), draft.position(end), "")


def dropped(draft: Draft, key: Piece) -> Edit | None:
    return without_lines(draft, lines_of_entry(draft, key)) if _starts_its_line(draft, key) else None


def added_under(draft: Draft, key: Piece, text: str, is_first: bool = False) -> Edit | None:
    """`text` is one entry, at the margin. Between braces, it must be of one line."""
    parts = _parts(draft, key)
    if parts and parts[0].is_key and parts[0].in_flow and "\n" not in text:
        at = draft.position(parts[0].start - bool(parts[0].style))
        return Edit(at, at, f"{text}, ")
    if not _starts_its_line(draft, key) or (parts and not (parts[0].is_key and _starts_its_line(draft, parts[0]))):
        return None
    line = lines_of_entry(draft, key)[0 if is_first else -1]
    at, depth = Position(line, len(draft.lines[line])), _depth(draft, parts[0]) if parts else _depth(draft, key) + 2
    return Edit(at, at, "\n" + indent(text, " " * depth))


def unnested(draft: Draft, at: int) -> Fix | None:
    """For an outcome that was typed inside the one before it, or an action inside an action."""
    piece = draft.piece_before(at)
    for length in range(1, len(piece.keys) + 1) if piece else ():
        assert piece
        key = draft.key_at(piece.keys[:length])
        if key and (host := _host_of(draft, key)) and _starts_its_line(draft, key) and _starts_its_line(draft, host):
            lines, excess = lines_of_entry(draft, key), _depth(draft, key) - _depth(draft, host)
            # What follows it in the host would become its own.
            if lines[-1] == lines_of_entry(draft, host)[-1] and key.text not in draft.keys_beside(host):
                moved = (line for line in lines if draft.lines[line].startswith(" " * excess))
                edits = tuple(Edit(Position(line, 0), Position(line, excess), "") for line in moved)
                cause = f"`{key.text}` is inside `{host.text}`, as it is indented too far."
                return Fix(f"Line it up with {host.text}", edits, cause)
    return None


def _host_of(draft: Draft, key: Piece) -> Piece | None:
    """The entry that it belongs beside, if it is inside that."""
    own = {part.text for part in _parts(draft, key) if part.is_key and part.above == key.keys}
    if route(key.above)[:1] != ("actions",) or key.text in ("outcomes", "inputs", "values", "effects", "set", "do"):
        return None
    for section, telling in _TELLING_KEYS.items():
        if section in key.above[:-1]:
            host = key.above[: key.above.index(section) + 2]
            if own & telling or (section == "outcomes" and host == key.above and own & {"text", "if", "set"}):
                return draft.key_at(host)
    return None


def without_tabs(draft: Draft) -> Fix | None:
    """A tab may stand for 2, 4 or 8 spaces. There is a fix if the widths that make sense all say the same."""
    indents = {
        number: found[0]
        for number, line in enumerate(draft.lines)
        if (found := _INDENT.match(line)) and "\t" in found[0]
    }
    readings: list[tuple[bool, object, int]] = []
    for width in _TAB_WIDTHS:
        lines = [
            indents[number].expandtabs(width) + line.lstrip(" \t") if number in indents else line
            for number, line in enumerate(draft.lines)
        ]
        report = Report()
        with suppress(RuleError):
            tree = read_yaml(Source("", "\n".join(lines).encode()), report, Allowance())
            if isinstance(tree, Mapping) and not report.failed:
                plain = as_plain(tree)
                check_shape(tree, report)
                readings.append((not report.failed, plain, width))
    best = [one for one in readings if one[0]] or readings
    if not best or any(plain != best[0][1] for _, plain, _ in best):
        return None
    edits = (Edit(Position(n, 0), Position(n, len(old)), old.expandtabs(best[0][2])) for n, old in indents.items())
    return Fix("Indent with spaces", tuple(edits))
