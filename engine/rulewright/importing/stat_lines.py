"""What one line of a printed stat block holds. It knows layouts, and the meaning of no label."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from rulewright.importing.cells import is_blank
from rulewright.importing.grids import Notes, Row, plain
from rulewright.importing.stats import Stat, words_of


class Line(NamedTuple):
    text: str
    # Of a heading, from 1.
    depth: int = 0
    # Of a row of a table.
    cells: Row | None = None
    # If it opens in bold: each bold label, with what follows it.
    labelled: tuple[tuple[str, str], ...] = ()


FIGURE = re.compile(r"[-+−–]?(?:\d|[½¼⅛]|d\d)")
_SCORE = r"[-+−–]?\d+(?: ?\([^()]{1,12}\))?"
_WORD = r"[^\W\d_][\w'’/-]*"
_CAPITALISED = rf"(?![a-z]){_WORD}"
_QUOTE_OR_BULLET = re.compile(r"^[> ]*(?:[-*+•▶] +)?")
_DECORATION = re.compile(r"[-_*=~+|: ]{3,}|(?:```|~~~|\{\{)[\w, ]*|\}\}|:+|\\(?:page|column)")
_MARKUP = re.compile(r"[*_`<\[&\\~]")
_HEADING = re.compile(r"(#{1,6}) +(.*)")
_BOLD = re.compile(r"[*_]?(\*\*|__)(?=\S)(.{1,80}?)\1[*_]?")
_PASSAGE = re.compile(rf"({_CAPITALISED}(?: {_WORD}){{0,4}}(?: \([^()]{{1,60}}\))?)\. ?((?![a-z]).* .*)")
_WITH_COLON = re.compile(rf"({_WORD}(?: {_WORD}){{0,3}}) ?:+ ?(.+)")
_BEFORE_FIGURE = re.compile(rf"({_CAPITALISED}(?: {_CAPITALISED}){{0,2}}) ({FIGURE.pattern}.*)")
_BEFORE_WORDS = re.compile(rf"({_CAPITALISED} {_CAPITALISED}) ([a-z][^.]*)")
_SCORES_IN_A_ROW = re.compile(rf"([A-Z][A-Za-z]{{1,3}}):? ({_SCORE}(?: [-+−–]\d+){{0,2}})(?: |$)")
_PIECE = re.compile(r"(?:\([^()]*\)|\[[^\[\]]*\]|(?<=\d),(?=\d{3})|[^,;])+")
_LABEL_FIRST = re.compile(
    rf"([A-Z#][A-Z\d#]{{1,5}}):? (.+)|({_CAPITALISED}(?: {_CAPITALISED})?):? ({FIGURE.pattern}.*)"
)
_FIGURE_FIRST = re.compile(rf"(\d+) ?([a-z]{{2}}|{_CAPITALISED})( \(.*\))?")


def markup_lines(text: str, is_html: bool, notes: Notes) -> list[Line]:
    """Plain text passes for Markdown."""
    # The libraries for markup are slow to load, so they wait for a file that needs them.
    from rulewright.importing.markdown import text_of_markdown
    from rulewright.importing.markup import Omissions
    from rulewright.importing.stat_pages import as_markdown

    omissions = Omissions()

    def read(markup: str) -> str:
        return text_of_markdown(markup, omissions) if _MARKUP.search(markup) else plain(markup)

    lines = (as_markdown(text, omissions) if is_html else text).splitlines()
    found = [_line(_QUOTE_OR_BULLET.sub("", line).strip(), read) for line in lines]
    notes += omissions.notes()
    return found


def _line(markup: str, read: Callable[[str], str]) -> Line:
    if _DECORATION.fullmatch(markup):
        return Line("")
    if heading := _HEADING.fullmatch(markup):
        return Line(read(heading[2].rstrip("# ")), len(heading[1]))
    if markup.startswith("|") or markup.count("|") > 1 or markup.count("\t") > 1:
        cells = [read(cell) for cell in re.split(r"[|\t]", markup.removeprefix("|").removesuffix("|"))]
        return Line(" ".join(cells).strip(), cells=cells)
    before, *pieces = _BOLD.split(markup)
    labels, rests = ([read(piece).strip("*_ ") for piece in pieces[at::3]] for at in (1, 2))
    return Line(read(markup), labelled=() if before else tuple(zip(labels, rests, strict=True)))


def passage_in(text: str) -> Stat | None:
    """As in `Name. What it does.`"""
    found = _PASSAGE.fullmatch(text)
    return Stat(found[1], found[2], is_passage=True) if found else None


def stats_in_a_line(text: str) -> list[Stat]:
    """As in `3 HP, Pace 9, claws (d6)`. Empty if it is some other line."""
    stats = [_piece(piece.strip()) for piece in _PIECE.findall(text.removesuffix(".")) if piece.strip()]
    figures = [stat for stat in stats if not stat.is_passage and stat.text[:1].isdigit()]
    is_terse = any(stat.label.isupper() or len(stat.label) == 2 for stat in figures)
    return stats if len(figures) > 1 and is_terse and not stats[0].is_passage else []


def _piece(text: str) -> Stat:
    if found := _FIGURE_FIRST.fullmatch(text):
        return Stat(found[2], found[1] + (found[3] or ""))
    if found := _LABEL_FIRST.fullmatch(text) or _WITH_COLON.fullmatch(text):
        label, said = filter(None, found.groups())
        return Stat(label, said)
    return Stat("", text, is_passage=True)


def scores_under(labels: str, figures: str) -> list[Stat]:
    """A row of short labels above a row of figures, with only spaces between them."""
    words, scores = labels.split(), re.findall(_SCORE, figures)
    fits = len(words) == len(scores) and not re.sub(_SCORE, "", figures).strip()
    if fits and all(word.isalpha() and word[0].isupper() for word in words):
        return [Stat(word, score) for word, score in zip(words, scores, strict=True)]
    return []


def stats_in(line: Line, known: Collection[str]) -> list[Stat]:
    """`known` are the `words_of` labels that can be told from their values without any mark between them."""
    text = line.text
    if line.labelled and line.labelled[0][1]:
        return _in_bold(line)
    if several := stats_in_a_line(text):
        return several
    if len(scores := _SCORES_IN_A_ROW.findall(text)) > 1 and not _SCORES_IN_A_ROW.sub("", text):
        return [Stat(label, score) for label, score in scores]
    if passage := passage_in(text):
        return [passage]
    if found := _WITH_COLON.fullmatch(text):
        return [Stat(found[1], found[2])]
    words, found = text.split(" ", 3), _BEFORE_FIGURE.fullmatch(text)
    for length in range(len(words) - 1, 0, -1):
        label, rest = " ".join(words[:length]), " ".join(words[length:])
        is_whole_label = not found or length > 1 or found[1] == label
        if words_of(label) in known and is_whole_label and not text[0].islower():
            return [Stat(label, rest)]
    found = found or _BEFORE_WORDS.fullmatch(text)
    return [Stat(found[1], found[2])] if found else []


def _in_bold(line: Line) -> list[Stat]:
    label, rest = line.labelled[0]
    if len(line.labelled) > 1 and FIGURE.match(rest.lstrip(": ")) and not label.endswith("."):
        return [Stat(label.rstrip(": "), rest.strip(":,; ")) for label, rest in line.labelled]
    rest = line.text.removeprefix(label).lstrip(".: ") if line.text.startswith(label) else rest
    is_sentence = rest.endswith(".") and rest.count(" ") > 4 and not FIGURE.match(rest)
    is_passage = is_sentence or line.text.startswith(f"{label.rstrip('.')}.")
    return [Stat(label.rstrip(".: "), rest, is_passage=is_passage)]


def stats_in_a_table(rows: list[Row]) -> list[Stat]:
    """Labels above figures, or each label at the start of its row."""
    header, *body = rows
    if not body and all(found := [_BEFORE_FIGURE.fullmatch(cell) for cell in header if cell]):
        return [Stat(one[1], one[2]) for one in found if one]
    if len(body) == 1 and not any(map(FIGURE.match, header)) and (len(header) > 2 or FIGURE.match(body[0][0])):
        extra = [Stat("", cell) for cell in body[0][len(header) :]]
        return [*(Stat(label, cell) for label, cell in zip(header, body[0], strict=False)), *extra]
    is_headed = bool(body) and not any(map(FIGURE.match, header))
    stats = [Stat("", " | ".join(filter(None, header)), is_passage=True)] if is_headed and len(header) > 2 else []
    for row in body if is_headed else rows:
        starts = [
            at for at, cell in enumerate(row) if not at or (cell.isalpha() and FIGURE.match("".join(row[at + 1 :])))
        ]
        for start, end in zip(starts, [*starts[1:], len(row)], strict=True):
            first, *others = [cell for cell in row[start + 1 : end] if not is_blank(cell)] or [""]
            stats.append(Stat(row[start], f"{first} ({', '.join(others)})" if others else first))
    return stats
