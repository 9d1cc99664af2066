"""Stat blocks as books print them, in Markdown or pasted text: where each starts, and what its name is."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from rulewright.importing.grids import Notes
from rulewright.importing.stat_lines import FIGURE, Line, scores_under, stats_in, stats_in_a_line, stats_in_a_table
from rulewright.importing.stats import Stat, words_of
from rulewright.problems import UsageError
from rulewright.problems.wording import quoted

_NAME_IN_FRONT = re.compile(r"([^\d:.,(][^:.(]{0,60}?)(?: \((\d[\dd+-]*)\))?(?:[:.] | [-–—] | \()(.+)")
_SAYS_NO_NAME = re.compile(r"stat(?:s|istics| ?block)?", re.IGNORECASE)
_LONGEST_TITLE = 7


@dataclass
class _Section:
    """The stats that follow some titles."""

    titles: list[Line] = field(default_factory=list)
    stats: list[Stat] = field(default_factory=list)

    def figures(self) -> list[Stat]:
        return [stat for stat in self.stats if stat.label and not stat.is_passage and FIGURE.match(stat.text)]


def read_stat_blocks(lines: list[Line], known: Collection[str], notes: Notes) -> list[Stat]:
    """A section starts another if it repeats a label, or stands under a heading like the last one's name."""
    blocks: list[Stat] = []
    labels, depth, waiting = set[str](), 0, list[_Section]()
    for section in _sections(lines, known):
        own = _labels_of(section)
        waiting.append(section)
        if not own:
            continue
        start, title = _name_among(waiting)
        is_level = len(own) > 1 and title is not None and 0 < title.depth <= depth and start == len(waiting) - 1
        if not blocks or is_level or not labels.isdisjoint(own):
            before = [stat for one in waiting[:start] for stat in _stats_of(one)]
            if blocks:
                blocks[-1].parts += before
            else:
                notes += [
                    f"Left out {quoted(line)}, above the first stat block." for one in before for line in one.lines()
                ]
            blocks.append(Stat(title.text if title else ""))
            labels, depth, waiting = set(), title.depth if title else 0, waiting[start:]
            waiting[0].titles = [line for line in waiting[0].titles if line is not title]
        blocks[-1].parts += [stat for one in waiting for stat in _stats_of(one)]
        labels |= own
        waiting = []
    if blocks:
        blocks[-1].parts += [stat for one in waiting for stat in _stats_of(one)]
    return blocks


def _labels_of(section: _Section) -> set[str]:
    seen: dict[str, Stat] = {}
    for stat in section.figures():
        if (earlier := seen.setdefault(words_of(stat.label), stat)).text != stat.text:
            message = (
                f"{quoted(stat.label)} is {quoted(earlier.text)} and then {quoted(stat.text)}, with no name between."
            )
            raise UsageError(message, "Put each character's name on a line of its own, above its figures.")
    return set(seen)


def _stats_of(section: _Section) -> list[Stat]:
    return [*(Stat("", line.text, is_passage=True) for line in section.titles), *section.stats]


def _name_among(sections: list[_Section]) -> tuple[int, Line | None]:
    """The last heading; or else, of the last titles, one with capitals all through rather than a line about it."""
    titled = [(at, line) for at, one in enumerate(sections) for line in one.titles]
    titled = [(at, line) for at, line in titled if not _SAYS_NO_NAME.fullmatch(line.text)]
    if not titled:
        return len(sections) - 1, None
    last = [(at, line) for at, line in titled if at == titled[-1][0]]
    headings = [(at, line) for at, line in titled if line.depth]
    capitalised = [(at, line) for at, line in last if line.text == line.text.title() or line.text.isupper()]
    return (headings or [one for one in capitalised if "," not in one[1].text] or last[:1])[-1]


def _sections(lines: list[Line], known: Collection[str]) -> list[_Section]:
    sections = [_Section()]
    for found in _titles_and_stats(lines, known):
        if isinstance(found, Stat):
            sections[-1].stats.append(found)
        elif sections[-1].stats or (found.depth and sections[-1].titles):
            sections.append(_Section([found]))
        else:
            sections[-1].titles.append(found)
    return sections


def _titles_and_stats(lines: list[Line], known: Collection[str]) -> Iterator[Line | Stat]:
    filled = [(line, bool(above.text)) for above, line in zip([Line(""), *lines], lines, strict=False) if line.text]
    last: Stat | None = None
    at = 0
    while at < len(filled):
        line, is_adjacent = filled[at]
        below = filled[at + 1][0].text if at + 1 < len(filled) else ""
        found: list[Line | Stat]
        at += 1
        if line.cells:
            rows = [line.cells]
            while at < len(filled) and (cells := filled[at][0].cells) and not _is_another_table(rows, cells):
                rows.append(cells)
                at += 1
            found = [*stats_in_a_table(rows)]
        elif scores := scores_under(line.text, below):
            found, at = [*scores], at + 1
        elif line.depth:
            found = [line]
        else:
            # A name may start with a label's word, but does not stand among labelled lines.
            may_be_name = line.text.istitle() and (not last or last.is_passage)
            found = _named_line(line) or [*stats_in(line, () if may_be_name else known)]
            if last and _goes_on(last, line, found, is_adjacent):
                last.text += f" {line.text}"
                continue
            is_title = line.text.count(" ") < _LONGEST_TITLE and line.text[-1] not in ".!?:"
            found = found or [line if is_title else Stat("", line.text, is_passage=True)]
        yield from found
        last = found[-1] if found and isinstance(found[-1], Stat) else None


def _is_another_table(rows: list[list[str]], below: list[str]) -> bool:
    return len(rows) == 2 and bool(FIGURE.match(rows[1][0]))


def _named_line(line: Line) -> list[Line | Stat]:
    """As in `Rat: HP 2, Pace 9`."""
    found = _NAME_IN_FRONT.fullmatch(line.text)
    if not found or FIGURE.match(found[1].split()[-1]):
        return []
    rest = found[3].rstrip(".").removesuffix(")") if found[3].count(")") > found[3].count("(") else found[3]
    if not (stats := stats_in_a_line(rest)):
        return []
    number = [Stat("", f"({found[2]})", is_passage=True)] if found[2] else []
    return [Line(found[1]), *stats, *number]


def _goes_on(last: Stat, line: Line, found: list[Line | Stat], is_adjacent: bool) -> bool:
    """Whether the line was only wrapped, or is the second paragraph of a passage."""
    own = found[0] if len(found) == 1 and isinstance(found[0], Stat) else None
    if len(found) > 1 or (line.labelled and own and own.is_passage):
        return False
    if last.is_passage and last.label:
        is_unfinished = is_adjacent and not line.labelled and last.text[-1:] not in ".!?)"
        is_sentence = line.text.endswith(".") and line.text.count(" ") > 2
        return is_unfinished or (is_sentence and not (own and own.is_passage)) or line.text[0].islower()
    return is_adjacent and not found and (line.text[0].islower() or last.text.endswith((",", ";")))
