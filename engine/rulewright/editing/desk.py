"""The files that an author has open on a disk, the rulesets around them, and what comes of reading those."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from rulewright.api import Loaded, read
from rulewright.checking.analysis import Analysis
from rulewright.editing.assistant import Assistant
from rulewright.editing.findings import Finding, advice_on, finding_of
from rulewright.editing.names import Names
from rulewright.editing.noting import Notes, Noting
from rulewright.editing.readings import first_with, sound_analysis
from rulewright.loading.discovery import Finder
from rulewright.loading.locations import MAIN_FILES, display_name, is_rule_file, main_file
from rulewright.loading.storage import BUNDLED, DISK, Overlaid
from rulewright.problems import Code, Problem, UsageError

_MOST_READINGS_KEPT = 24
# By the resolved path of the file that they are in.
Findings = dict[Path, list[Finding]]


class Reading:
    """Of one ruleset, as its files were when `notes` were taken."""

    def __init__(self, main: Path, loaded: Loaded, notes: Notes, earlier: "Reading | None") -> None:
        self.main, self.loaded, self.notes = main, loaded, notes
        self.last_good: Analysis | None = sound_analysis(loaded) or (earlier.last_good if earlier else None)
        # As far as is known: until its own advice is worked out, that of the reading before stands.
        self.has_advice: bool = bool(earlier and earlier.has_advice)
        self._paths = {display_name(path): loaded.storage.resolve(path) for path in reversed(loaded.files)}
        # Whoever works on a bundled game has its files for their own.
        self._own = {name for name, path in self._paths.items() if _is_bundled(main) or not _is_bundled(path)}

    def assistant(self) -> Assistant:
        return Assistant(self.loaded, self.last_good)

    def name_of(self, path: Path) -> str:
        """What this reading calls the file, which it may have come to by another way."""
        resolved = self.loaded.storage.resolve(path)
        return next((name for name, one in self._paths.items() if one == resolved), display_name(path))

    def path_of(self, name: str) -> Path:
        """A name that is not of its own files is relative to this folder, or else to the bundled ones."""
        storage = self.loaded.storage
        return self._paths.get(name) or storage.resolve(Path(name) if storage.is_file(Path(name)) else BUNDLED / name)

    @cached_property
    def findings(self) -> Findings:
        assistant = self.assistant()
        return self._by_file([finding_of(assistant, problem) for problem in self.loaded.problems])

    @cached_property
    def advice(self) -> Findings:
        advice = advice_on(self.assistant(), self.loaded.ruleset, self._own)
        self.has_advice = bool(advice)
        return self._by_file(advice)

    def _by_file(self, findings: list[Finding]) -> Findings:
        """Each of its own files has an entry. What shows in a bundled one is put at the top of the main file."""
        found: Findings = {self._paths[name]: [] for name in self._own}
        for finding in findings:
            if (problem := finding.problem).file in self._own:
                found[self._paths[problem.file]].append(finding)
            else:
                message = f"In {problem.file}:{problem.line}: {problem.message}"
                moved = problem._replace(line=1, column=1, width=1, message=message)
                found.setdefault(self.loaded.storage.resolve(self.main), []).append(Finding(moved))
        return found


def _is_bundled(path: Path) -> bool:
    return path.is_relative_to(BUNDLED) or path.is_relative_to(BUNDLED.resolve())


class Desk:
    """A reading is kept for as long as its files are the same. Which files there are is kept until `look_again`."""

    def __init__(self) -> None:
        self.storage = Noting(DISK)
        self._finder = Finder(self.storage)
        self._open: Sequence[Path] = ()
        self._folders: Sequence[Path] = ()
        self._readings: dict[Path, Reading] = {}
        # The YAML files in each folder that has been searched, and whether each was ours.
        self._searched: dict[tuple[Path, bool], dict[Path, bool]] = {}
        self._changed: set[Path] = set()

    def lay_out(self, texts: Mapping[Path, bytes], folders: Sequence[Path]) -> None:
        """What follows is about the disk as it is now, with these texts in place of its own."""
        self.storage.under = Overlaid(DISK, texts)
        self._finder = Finder(self.storage)
        self._open, self._folders = list(texts), folders

    def look_again(self) -> None:
        self._searched.clear()
        self._changed.clear()
        self._around()

    def look_again_at(self, path: Path) -> None:
        """For a file that has changed, which spares a search."""
        self._changed.add(path)

    def reading(self, main: Path) -> Reading:
        resolved = self.storage.resolve(main)
        kept = self._readings.pop(resolved, None)
        if not (kept and self.storage.still_answers(kept.notes)):
            with self.storage.noting() as notes:
                try:
                    loaded = read(main, files=self.storage)
                except UsageError:  # It has just been deleted.
                    loaded = Loaded(None, [], [], None, self.storage)
            kept = Reading(main, loaded, notes, kept)
        self._readings[resolved] = kept
        if len(self._readings) > _MOST_READINGS_KEPT:
            del self._readings[next(iter(self._readings))]
        return kept

    def home_of(self, path: Path) -> Reading | None:
        """The ruleset that a file is read as part of; None if it is not ours."""
        if not (main := self._main_of(path)):
            return None
        reading = self.reading(main)
        # A broken main file may include anything.
        is_ours = first_with(reading.name_of(path), [reading.loaded]) or self._finder.is_ours(path)
        return reading if is_ours else None

    def is_ours(self, path: Path) -> bool:
        """Most files tell without their ruleset being read."""
        return self._finder.is_ours(path) or self.home_of(path) is not None

    def _main_of(self, path: Path) -> Path | None:
        if not is_rule_file(path, self.storage):
            return None
        finder, resolved = self._finder, self.storage.resolve(path)
        if (owner := finder.owner(path)) != path:
            return owner
        if path.name in MAIN_FILES and finder.is_ours(path):
            return path
        if resolved != path and (owner := finder.owner(resolved)) != resolved:
            return owner
        above = set(path.parents)
        for other in (one for one in self._ours() if one.parent in above and one != path):
            if resolved in finder.included_by(other) and not finder.included_by(path):
                return other
        return path if finder.is_ours(path) else None

    def mains(self) -> Iterator[Path]:
        """Of all the rulesets around; those that are open come first."""
        found = set[Path]()
        for main in filter(None, map(self._main_of, dict.fromkeys([*self._open, *self._ours()]))):
            if (resolved := self.storage.resolve(main)) not in found:
                found.add(resolved)
                yield main

    def reaches(self, main: Path, paths: Sequence[Path]) -> bool:
        """Whether any of the files is one of the ruleset's, or of one that it extends or uses."""
        return not self._finder.reach(main).isdisjoint(map(self.storage.resolve, paths))

    def names(self) -> Names:
        """Of every ruleset and sheet that is around now, as a rename must miss none."""
        self.look_again()
        return Names([self.reading(main).loaded for main in self.mains()], [*self._open, *self._around()])

    def nearest(self, path: Path) -> list[Reading]:
        """The rulesets whose folders lie closest to a file."""
        depths = {main: len(set(main.parents) & set(path.parents)) for main in self.mains()}
        return [self.reading(main) for main, depth in depths.items() if depth == max(depths.values())]

    def note_on_stray(self, reading: Reading) -> Findings:
        """A file that was meant to be included has errors for lack of the rest."""
        path, main = reading.main, main_file(reading.main.parent, self.storage)
        if reading.loaded.ruleset or not main or self._finder.stands_alone(path):
            return {}
        message = f"`{main.name}` does not `include` this file, so it is checked as a ruleset of its own."
        hint = f"If it is part of that game, add `{path.name}` under `include` there."
        problem = Problem(display_name(path), 1, 1, "warning", Code.LEFT_OUT.value, message, hint, "", 1)
        return {self.storage.resolve(path): [Finding(problem)]}

    def _ours(self) -> list[Path]:
        """Those that may be."""
        return [*self._open, *(path for path, was_ours in self._around().items() if was_ours or path in self._changed)]

    def _around(self) -> dict[Path, bool]:
        """Beyond the author's folders, only a ruleset's own is searched in depth: any other may be a whole disk."""
        places = [(folder, True) for folder in self._folders]
        for path in self._open:
            if not any(map(path.is_relative_to, self._folders)):
                owner = self._finder.owner(path)
                places.append((owner.parent, owner.name in MAIN_FILES))
        for place in places:
            if place not in self._searched:
                self._searched[place] = {path: self._finder.is_ours(path) for path in self._finder.yaml_in(*place)}
        return {path: is_ours for place in places for path, is_ours in self._searched[place].items()}
