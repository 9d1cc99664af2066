"""Copies a game from the disk into a project, which is all that the page is given of it."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from rulewright import limits
from rulewright.app.asking import Data
from rulewright.app.projects import for_others
from rulewright.app.workspace import Workspace, as_text, heading_of
from rulewright.loading.files import Stack
from rulewright.loading.locations import SUFFIXES, bundled, is_rule_file, locate, main_file
from rulewright.loading.storage import Disk
from rulewright.problems import Error, Report

_MOST_NEIGHBOURS = 200


def _absolute(path: Path | str) -> Path:
    """Without following links, as the rules name files by the way there."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def _stamp(path: Path) -> object:
    """That of a folder changes when a name in it does."""
    with suppress(OSError, ValueError):
        status = path.stat()
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    return None


class _Recorder(Disk):
    def __init__(self) -> None:
        self.files: dict[str, str] = {}
        self.links: dict[str, str] = {}
        self.unreadable: dict[str, str] = {}
        self.stamps: dict[Path, object] = {}

    def _note(self, path: Path) -> Path:
        if path not in self.stamps:
            self.stamps[path] = _stamp(path)
        return path

    def read(self, path: Path, most: int) -> bytes:
        name = _absolute(path).as_posix()
        try:
            data = super().read(self._note(path), limits.FILE_BYTES + 1)
        except OSError as error:
            # Without it, a pattern under `include` would match the other files as if all were well.
            self.files[name], self.unreadable[name] = "", str(error.strerror)
            raise
        self.files[name] = as_text(data)
        return data[:most]

    def is_file(self, path: Path) -> bool:
        return super().is_file(self._note(path))

    def names_in(self, folder: Path) -> Iterable[str]:
        return super().names_in(self._note(folder))

    def resolve(self, path: Path) -> Path:
        resolved = super().resolve(self._note(path))
        if resolved != _absolute(path):
            self.links[_absolute(path).as_posix()] = resolved.as_posix()
            if self.is_file(path):
                # It is read by only one of its names, and the copy must have it by all.
                with suppress(OSError):
                    self.read(path, 0)
        return resolved


class Copy:
    """A game as it now is on the disk, with the house rules beside it."""

    def __init__(self, ruleset: str, house_rules: Sequence[str], sheets: Sequence[str] = ()) -> None:
        self._disk = disk = _Recorder()
        main, *others = (self._take(name) for name in (ruleset, *house_rules))
        folder = Path(main).parent
        if folder.is_absolute():
            entries = sorted(path for path in disk.glob(folder, "*") if path.name[0] != ".")
            # `new --extends` gives a house rule a folder of its own.
            within = (main_file(path, disk) for path in entries if path.is_dir())
            for path in [*filter(is_rule_file, entries), *filter(None, within)][:_MOST_NEIGHBOURS]:
                self._take_if_a_house_rule(path)
        self.project: Data = {
            "main": main,
            "house_rules": others,
            "sheets": list(map(self._take_sheet, sheets)),
            "files": disk.files,
            "links": disk.links,
            "unreadable": disk.unreadable,
        }

    @property
    def is_stale(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self._disk.stamps.items())

    def _take(self, name: str) -> str:
        """Gives its name in the project. Whatever is wrong with it, loading the copy reports."""
        path = Path(name)
        with suppress(Error):
            path = locate(name, storage=self._disk)
            Stack(Report(), self._disk).add(path)
        return name if path == bundled().get(name.casefold()) else _absolute(path).as_posix()

    def _take_if_a_house_rule(self, path: Path) -> None:
        files = self._disk.files
        was_read = path.as_posix() in files
        if heading_of(path, self._disk):
            self._take(str(path))
        elif not was_read:
            # Its name may serve for a hint.
            files[path.as_posix()] = ""

    def _take_sheet(self, name: str) -> str:
        if not (self._disk.is_file(Path(name)) or Path(name).suffix.lower() in SUFFIXES):
            return name
        with suppress(OSError):
            self._disk.read(Path(name), 0)
        return _absolute(name).as_posix()


def portable(ruleset: str, house_rules: Sequence[str]) -> Data:
    return for_others(Workspace(Copy(ruleset, house_rules).project), None)
