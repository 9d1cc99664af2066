"""Copies what a build needs out of the installed package, which may be read-only."""

import json
import os
import shutil
from collections.abc import Collection
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from rulewright.starting.origin import hosted_origin

_NEVER_COPIED = ("__pycache__", "node_modules")
_NOT_FOR_A_BROWSER = ("cli", "docs", "lsp", "web", "__main__.py", "plots.py")
_NEVER_RUN = ("bin", "Scripts", "*.dist-info", "*/tests", "*/benchmarks", "**/*-linux-gnu.so")


def copy_scripts(target: Path) -> None:
    _copy("rulewright.web", target)


def copy_engine(target: Path) -> None:
    _copy("rulewright", target / "rulewright", _NOT_FOR_A_BROWSER)
    # In a checkout, these lie outside the package.
    for data in ("rulesets", "schemas"):
        _copy(f"rulewright.{data}", target / "rulewright" / data)
    # The workflows that the page writes then install the same Rulewright.
    about = target / f"rulewright-{version('rulewright')}.dist-info"
    about.mkdir()
    (about / "direct_url.json").write_text(json.dumps(hosted_origin()), encoding="utf-8")


def trim_libraries(folder: Path) -> None:
    for path in [path for pattern in _NEVER_RUN for path in folder.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()


def _copy(package: str, target: Path, without: Collection[str] = ()) -> None:
    """Unlike `copytree`, it leaves the copy writable."""
    source = Path(str(files(package)))
    for parent, folders, names in os.walk(source):
        folders[:] = [name for name in folders if name not in (*_NEVER_COPIED, *without)]
        copy = target / Path(parent).relative_to(source)
        copy.mkdir(parents=True, exist_ok=True)
        for name in names:
            if name not in without and not name.startswith("."):
                shutil.copyfile(Path(parent, name), copy / name)
