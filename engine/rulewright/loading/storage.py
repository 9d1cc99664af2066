"""Where files come from: the disk, or a mapping in memory. Nothing else in loading touches a path."""

import errno
import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from importlib import resources
from pathlib import Path, PurePosixPath

from rulewright.problems import UsageError

BUNDLED = Path(os.path.normpath(str(resources.files("rulewright.rulesets"))))

# The text or the bytes of each file, by its path.
Files = Mapping[str, str | bytes]


class Storage(ABC):
    @abstractmethod
    def read(self, path: Path, most: int) -> bytes:
        """The file's bytes, cut off after `most`. Raises OSError."""

    @abstractmethod
    def exists(self, path: Path) -> bool: ...

    @abstractmethod
    def is_file(self, path: Path) -> bool: ...

    @abstractmethod
    def is_folder(self, path: Path) -> bool: ...

    @abstractmethod
    def is_link(self, path: Path) -> bool: ...

    @abstractmethod
    def names_in(self, folder: Path) -> Iterable[str]:
        """Empty, unless it is a folder that can be read."""

    @abstractmethod
    def resolve(self, path: Path) -> Path:
        """Equal for two paths to the same file."""

    def glob(self, folder: Path, pattern: str) -> list[Path]:
        """The files and folders that match, in order of name. pathlib's answer differs between Pythons and systems."""
        parts = PurePosixPath(pattern).parts
        found = {folder}
        for part in (*parts, "*") if parts[-1:] == ("**",) else parts:
            found = {path for parent in found for path in self._matching(parent, part)}
        return sorted(found, key=lambda path: path.parts)

    def _matching(self, folder: Path, part: str) -> Iterator[Path]:
        if part != "**":
            yield from (folder / name for name in self.names_in(folder) if fnmatchcase(name, part))
            return
        yield folder
        for path in self._matching(folder, "*"):
            if self.is_folder(path) and not self.is_link(path):
                yield from self._matching(path, part)


class Disk(Storage):
    """Unlike pathlib, os.path answers False for a name that the system cannot even look up."""

    def read(self, path: Path, most: int) -> bytes:
        with path.open("rb") as file:
            # A pipe has no size; and asking for `most` would reserve that much memory.
            return file.read(min(os.fstat(file.fileno()).st_size or most, most))

    def exists(self, path: Path) -> bool:
        return os.path.exists(path)  # noqa: PTH110

    def is_file(self, path: Path) -> bool:
        return os.path.isfile(path)  # noqa: PTH113

    def is_folder(self, path: Path) -> bool:
        return os.path.isdir(path)  # noqa: PTH112

    def is_link(self, path: Path) -> bool:
        return os.path.islink(path)  # noqa: PTH114

    def names_in(self, folder: Path) -> Iterable[str]:
        try:
            return [path.name for path in folder.iterdir()]
        except (ValueError, OSError):
            return []

    def resolve(self, path: Path) -> Path:
        return path.resolve()


DISK = Disk()


def _normal(path: Path) -> Path:
    return Path(os.path.normpath(path))


class Memory(Storage):
    """The files given, and the bundled rulesets. A folder is there if a file is in it."""

    def __init__(
        self, files: Files, links: Mapping[str, str] | None = None, unreadable: Mapping[str, str] | None = None
    ) -> None:
        """For a copy of a disk: where each path led that went through a link, and why any file could not be read."""
        self._unreadable = {_normal(Path(name)): reason for name, reason in (unreadable or {}).items()}
        self._links = {Path(name): Path(target) for name, target in (links or {}).items()}
        self._files: dict[Path, bytes] = {}
        self._names_in: dict[Path, set[str]] = {Path(): set()}
        for name, content in files.items():
            path = _normal(Path(name))
            if path in self._files:
                raise UsageError(f"`files` has `{path.as_posix()}` twice.")
            # Half a surrogate pair is kept, for the reader to report in its place.
            self._files[path] = content.encode(errors="surrogatepass") if isinstance(content, str) else content
            for inner in (path, *path.parents):
                if inner.name not in ("", ".."):
                    self._names_in.setdefault(inner.parent, set()).add(inner.name)

    def read(self, path: Path, most: int) -> bytes:
        path = _normal(path)
        if path in self._unreadable:
            raise OSError(errno.EIO, self._unreadable[path])
        if path in self._files:
            return self._files[path][:most]
        if path.is_relative_to(BUNDLED):
            return DISK.read(path, most)
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))

    def exists(self, path: Path) -> bool:
        return self.is_file(path) or self.is_folder(path)

    def is_file(self, path: Path) -> bool:
        path = _normal(path)
        return path in self._files or (path.is_relative_to(BUNDLED) and DISK.is_file(path))

    def is_folder(self, path: Path) -> bool:
        path = _normal(path)
        return path in self._names_in or (path.is_relative_to(BUNDLED) and DISK.is_folder(path))

    def is_link(self, path: Path) -> bool:
        return False

    def names_in(self, folder: Path) -> Iterable[str]:
        folder = _normal(folder)
        return DISK.names_in(folder) if folder.is_relative_to(BUNDLED) else self._names_in.get(folder, ())

    def resolve(self, path: Path) -> Path:
        return self._links.get(_normal(path), _normal(path))


class Overlaid(Storage):
    """Another storage, with some of its files as they would be once saved."""

    def __init__(self, under: Storage, texts: Mapping[Path, bytes]) -> None:
        self._under = under
        self._texts = {under.resolve(path): text for path, text in texts.items()}
        # The names of those that have never been saved.
        self._new = {path.name for path in self._texts if not under.exists(path)}

    def read(self, path: Path, most: int) -> bytes:
        text = self._texts.get(self.resolve(path))
        return self._under.read(path, most) if text is None else text[:most]

    def exists(self, path: Path) -> bool:
        return self._under.exists(path) or self.is_file(path)

    def is_file(self, path: Path) -> bool:
        return self._under.is_file(path) or (path.name in self._new and self.resolve(path) in self._texts)

    def is_folder(self, path: Path) -> bool:
        return self._under.is_folder(path)

    def is_link(self, path: Path) -> bool:
        return self._under.is_link(path)

    def names_in(self, folder: Path) -> Iterable[str]:
        new = (path.name for path in self._texts if path.name in self._new and path.parent == self.resolve(folder))
        return {*self._under.names_in(folder), *new}

    def resolve(self, path: Path) -> Path:
        return self._under.resolve(path)


def storage_for(files: Files | Storage | None) -> Storage:
    """The disk, unless a caller gives `files`."""
    if files is None or isinstance(files, Storage):
        return files or DISK
    if not isinstance(files, Mapping) or not all(
        isinstance(name, str | os.PathLike) and isinstance(content, str | bytes) for name, content in files.items()
    ):
        raise UsageError("`files` is a mapping from each file's path to its text or bytes.")
    return Memory(files)
