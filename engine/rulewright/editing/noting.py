"""Tells whether what was made of some files still holds, without being told what has changed."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rulewright.loading.storage import Storage

# What a storage was asked, by the method and its arguments, and what it answered.
Notes = dict[tuple[str, tuple[object, ...]], object]


class Noting(Storage):
    """Stands for the storage `under` it, which may be swapped for another."""

    def __init__(self, under: Storage) -> None:
        self.under = under
        self._notes: Notes | None = None

    @contextmanager
    def noting(self) -> Iterator[Notes]:
        self._notes = {}
        try:
            yield self._notes
        finally:
            self._notes = None

    def still_answers(self, notes: Notes) -> bool:
        return all(self._answer(*question) == answer for question, answer in notes.items())

    def _answer(self, method: str, arguments: tuple[object, ...]) -> Any:
        ask: Callable[..., object] = getattr(self.under, method)
        try:
            answer = ask(*arguments)
        except OSError as error:
            return error.errno, error.strerror
        return set(answer) if method == "names_in" and isinstance(answer, Iterable) else answer

    def _ask(self, method: str, *arguments: object) -> Any:
        answer = self._answer(method, arguments)
        if self._notes is not None:
            self._notes.setdefault((method, arguments), answer)
        if isinstance(answer, tuple):
            raise OSError(*answer)
        return answer

    def read(self, path: Path, most: int) -> bytes:
        return bytes(self._ask("read", path, most))

    def exists(self, path: Path) -> bool:
        return bool(self._ask("exists", path))

    def is_file(self, path: Path) -> bool:
        return bool(self._ask("is_file", path))

    def is_folder(self, path: Path) -> bool:
        return bool(self._ask("is_folder", path))

    def is_link(self, path: Path) -> bool:
        return bool(self._ask("is_link", path))

    def names_in(self, folder: Path) -> Iterable[str]:
        return list(self._ask("names_in", folder))

    def resolve(self, path: Path) -> Path:
        resolved: Path = self._ask("resolve", path)
        return resolved
