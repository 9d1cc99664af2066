"""One round of checking all that has to do with the open files, in steps between which it can be given up."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from rulewright.editing.desk import Desk, Findings
from rulewright.editing.sheet_problems import findings_on_sheet


def first_findings(desk: Desk, path: Path) -> Findings:
    """Those of the file's own ruleset. Advice is left for later, unless some is on show, which would then flicker."""
    if not (home := desk.home_of(path)):
        return {}
    return merged([home.findings, desk.note_on_stray(home), home.advice if home.has_advice else {}])


def all_findings(desk: Desk, paths: Sequence[Path]) -> Iterator[Findings]:
    """Of the files' rulesets, of those that extend or use them, and of the sheets among the files."""
    homes = {}
    for path in paths:
        homes[path] = home = desk.home_of(path)
        yield merged([home.findings, desk.note_on_stray(home)]) if home else findings_on_sheet(desk, path)
    readings = list(filter(None, homes.values()))
    ours = [path for path, home in homes.items() if home]
    for main in desk.mains() if ours else ():
        if desk.reaches(main, ours) and (reading := desk.reading(main)) not in readings:
            readings.append(reading)
            yield reading.findings
        yield {}
    yield from (reading.advice for reading in readings)


def merged(parts: Iterable[Findings]) -> Findings:
    """A mistake that several rulesets run into is told once, in the words of the first."""
    whole: Findings = {}
    for part in parts:
        for path, findings in part.items():
            told = {(one.start, one.problem.code) for one in whole.setdefault(path, [])}
            whole[path] += [one for one in findings if (one.start, one.problem.code) not in told]
    return whole
