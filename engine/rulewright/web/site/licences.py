"""The licence of everything that a site carries."""

import json
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, distributions
from importlib.resources import files
from pathlib import Path

_RULE = "=" * 79
_FILE_NAMES = ("LICENSE", "LICENCE", "COPYING")


def licences_of(packages: Iterable[Path], libraries: Path) -> str:
    """`packages` are the folders of npm's, and `libraries` is where pip put Python's."""
    installed = sorted(distributions(path=[str(libraries)]), key=lambda library: library.name.casefold())
    sections = [*map(_of_library, [distribution("rulewright"), *installed]), *map(_of_package, packages)]
    parts = (f"{_RULE}\n{name}\n{_RULE}\n\n{text.strip()}\n" for name, text in sections)
    return "\n".join(["This page is made with the software below. A game's rules belong to their authors.\n", *parts])


def _of_library(library: Distribution) -> tuple[str, str]:
    texts = [file.read_text(encoding="utf-8") for file in library.files or () if _is_a_licence(file.name)]
    return f"{library.name} {library.version}", "\n".join(texts)


def _of_package(folder: Path) -> tuple[str, str]:
    about = json.loads((folder / "package.json").read_bytes())
    # Pyodide's package has no licence file, for itself or for what is compiled into it.
    ours = [files(__package__) / "pyodide-licences.txt"] if about["name"] == "pyodide" else []
    found = [*ours, *sorted(path for path in folder.iterdir() if _is_a_licence(path.name))]
    return f"{about['name']} {about['version']}", "\n".join(path.read_text(encoding="utf-8") for path in found)


def _is_a_licence(name: str) -> bool:
    return name.upper().startswith(_FILE_NAMES) and not name.endswith((".py", ".pyc"))
