"""Makes edits of the remedy that a hint carries."""

import json
import re

from rulewright.editing.answers import Edit, Fix, Position
from rulewright.editing.drafts import Draft, escaped, is_item, kind_at, route
from rulewright.editing.layout import added_under, without_tabs
from rulewright.editing.scanning import Keys, Piece
from rulewright.loading.paths import PLACES
from rulewright.loading.schema import NOTES
from rulewright.notation.formulas import parse_formula, parse_text
from rulewright.notation.words import DASHES, fold_word
from rulewright.problems import Code, Mistake, Problem, Span
from rulewright.problems.hints import Adding, Guess, Moving, Quoting, Remedy, Retyping, Rewording, Unlisting, Untabbing
from rulewright.reports.overview import yaml_scalar

_SEPARATOR = rf"[\s_\-{DASHES}]+"
_NEXT_KEY = re.compile(r",\s*[^\s,:'\"]+:\s")
_FORMAT_KEYS = frozenset(key for place in PLACES.values() for key in place.under)
_PROSE = ("text", "ask", "license", *NOTES)
_LETTERS_PER_SLIP = 4
_MOST_SLIPS = 3


def fix_of(problem: Problem, remedy: Remedy, span: Span, draft: Draft) -> Fix | None:
    line = problem.line - 1
    if isinstance(remedy, Retyping):
        return Fix(remedy.title, (Edit(Position(line, remedy.start), Position(line, remedy.end), remedy.text),))
    if isinstance(remedy, Untabbing):
        return without_tabs(draft)
    if isinstance(remedy, Adding):
        key = draft.piece_of(span)
        edit = added_under(draft, key, remedy.entry, is_first=True) if key and key.is_key else None
        return Fix(f"Add {remedy.entry}", (edit,)) if edit else None
    if isinstance(remedy, Quoting):
        edit = _quoted(draft, span, draft.offset(Position(line, problem.column - 1)))
        return Fix("Put it in quotes", (edit,)) if edit else None
    if isinstance(remedy, Moving):
        edit = _moved(draft, draft.offset(Position(line, problem.column - 1)), remedy.key)
        return Fix(f"Put it under {remedy.key}", (edit,)) if edit else None
    if isinstance(remedy, Unlisting):
        edits = tuple(filter(None, (_unlisted(draft, key) for key in remedy.keys)))
        return Fix("Take the dashes away", edits) if len(edits) == len(remedy.keys) else None
    if isinstance(remedy, Guess) and not _is_sure(remedy):
        return None
    rewording = remedy.rewording if isinstance(remedy, Guess) else remedy
    if not (part := _narrowed(span, rewording)):
        return None
    part, text = _fitted(part, rewording.text)
    whole = part.text[: part.start] + text + part.text[part.start + len(part.written) :]
    if problem.code == Code.BAD_FORMULA and not _parses(part.saying(whole), "{" in part.text[: part.start]):
        return None
    edit = replaced(draft, part, text)
    title = f"Change to {rewording.text.strip()}" if rewording.text else "Take it away"
    return Fix(title, (edit,)) if edit else None


def _is_sure(guess: Guess) -> bool:
    """Whether what was typed is a slip for the one spelling, and as near to no other."""
    typed, meant, known = fold_word(guess.typed), fold_word(guess.meant), set(map(fold_word, guess.known))
    if meant not in known:
        return False
    for slips in range(min(max(len(meant.removesuffix(".yaml")) // _LETTERS_PER_SLIP, 1), _MOST_SLIPS) + 1):
        if near := [word for word in known if _is_within(slips, typed, word)]:
            return near == [meant]
    reordered = [word for word in known if sorted(word.split()) == sorted(typed.split())]
    return (reordered or [word for word in known if word.startswith(typed)]) == [meant]


def _is_within(slips: int, one: str, other: str) -> bool:
    """A slip adds, drops or changes a letter, or swaps two."""
    if not slips or abs(len(one) - len(other)) > slips:
        return one == other
    while one and one[0] == other[:1]:
        one, other = one[1:], other[1:]
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    rests += [(one[2:], other[2:])] * (one[:2] == other[:2][::-1])
    return any(_is_within(slips - 1, *rest) for rest in rests)


def _narrowed(span: Span, rewording: Rewording) -> Span | None:
    if rewording.part is None or fold_word(rewording.part) == fold_word(span.written):
        return span
    pattern = _SEPARATOR.join(map(re.escape, re.split(_SEPARATOR, rewording.part)))
    found = list(re.finditer(rf"(?<!\w){pattern}(?!\w)", span.written, re.IGNORECASE))
    return span.part(span.start + found[0].start(), span.start + found[0].end()) if len(found) == 1 else None


def _fitted(part: Span, text: str) -> tuple[Span, str]:
    """A word must not close the quotes of a formula, nor run into its neighbours."""
    start, end = part.start, part.start + len(part.written)
    before, after = part.text[:start][-1:], part.text[end : end + 1]
    if before == after == "'" and "'" in text:
        return part.part(start - 1, end + 1), f'"{text}"'
    if text.isalpha() and not any(map(str.isalnum, part.written)):
        return part, " " * bool(before.strip()) + text + " " * bool(after.strip())
    return part, text


def _parses(span: Span, is_text: bool) -> bool:
    try:
        (parse_text if is_text else parse_formula)(span)
    except Mistake:
        return False
    return True


def replaced(draft: Draft, part: Span, text: str) -> Edit | None:
    if not (written := part.in_file()):
        return None
    # A special space before a key's colon is part of the key.
    spaces = len(part.written) - len(part.written.rstrip()) if not part.style else 0
    first, last = Position(written[0].line, written[0].start), Position(written[-1].line, written[-1].end + spaces)
    start, end = draft.offset(first), draft.offset(last)
    if not (piece := draft.piece_at(start)) or end > piece.end:
        return None
    whole = draft.text[piece.start : start] + text + draft.text[end : piece.end]
    if piece.is_key and whole in draft.keys_beside(piece):
        return None
    whole = re.sub(r" *\n *", " ", whole).strip()
    if piece.style or (yaml_scalar(whole) == whole and not (piece.in_flow and set(whole) & set(",[]{}"))):
        return Edit(first, last, escaped(text, piece.style))
    return Edit(draft.position(piece.start), draft.position(piece.end), json.dumps(whole, ensure_ascii=False))


def _moved(draft: Draft, at: int, key: str) -> Edit | None:
    """Where the entry at `at` is alone under its key, renaming that key moves it."""
    if not (entry := draft.piece_at(at)) or draft.keys_beside(entry):
        return None
    parent = draft.key_at(entry.above)
    if not parent or parent.text not in _FORMAT_KEYS or key in draft.keys_beside(parent):
        return None
    return Edit(draft.position(parent.start), draft.position(parent.end), key)


def _unlisted(draft: Draft, key: Span) -> Edit | None:
    """A space takes the place of the dash, so that what is under the key stays in line."""
    before = draft.lines[key.line][: key.column]
    if before.strip() != "-":
        return None
    return Edit(Position(key.line, before.index("-")), Position(key.line, before.index("-") + 1), " ")


def _quoted(draft: Draft, span: Span, at: int) -> Edit | None:
    """`at` is in a value, or at the sign that opens it."""
    if not (piece := draft.piece_before(at)):
        return None
    if piece.is_key and at == piece.start and piece.text.startswith(">"):
        return Edit(draft.position(at), draft.position(piece.end), json.dumps(piece.text, ensure_ascii=False))
    if piece.is_key and at > piece.end:
        start = at
    elif not piece.is_key and at <= piece.end:
        start = piece.start - (piece.style in ("'", '"'))
    else:
        return None
    first = draft.position(start)
    rest = draft.lines[first.line][first.column :]
    value = _up_to_the_next(rest, is_item(piece.keys[-1])) if piece.in_flow and piece.keys else rest.split(" #")[0]
    value = value.rstrip()
    if not value or _goes_on(draft, first.line, piece) or not _belongs(draft, span.saying(value), piece.keys):
        return None
    return Edit(first, draft.position(start + len(value)), json.dumps(value, ensure_ascii=False))


def _up_to_the_next(rest: str, in_list: bool) -> str:
    """Inside brackets, a value ends where they close, or where another entry starts."""
    depth = 0
    for at, sign in enumerate(rest):
        depth += (sign in "([{") - (sign in ")]}")
        if depth < 0 or (not depth and sign == "," and (in_list or _NEXT_KEY.match(rest, at))):
            return rest[:at]
    return ""


def _goes_on(draft: Draft, line: int, piece: Piece) -> bool:
    following = next((text for text in draft.lines[line + 1 :] if text.strip()), "")
    indents = [len(text) - len(text.lstrip()) for text in (draft.lines[line], following)]
    return not piece.in_flow and indents[1] > indents[0]


def _belongs(draft: Draft, value: Span, keys: Keys) -> bool:
    """Whether, once in quotes, it is what this place takes; and was not meant to hold keys."""
    kind = kind_at(route(keys))
    meant_keys = [part.split(":")[0].strip() for part in value.text.split(",")[1:]]
    meant_keys += [value.text.partition(":")[0]] * (":" in value.text)
    if kind in ("note", "outcome") or (kind == "scalar" and keys[-1] in _PROSE) or draft.has_text_cells(keys):
        return _FORMAT_KEYS.isdisjoint(meant_keys) and (kind == "note" or _parses(value, is_text=True))
    if PLACES[kind].holds == "range":
        return value.text.startswith(">")
    return PLACES[kind].holds == "formula" and _parses(value, is_text=False)
