"""Fetches, compiles and bundles all that does not depend on the game, in a folder that is then thrown away."""

import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rulewright.web.site import tools
from rulewright.web.site.gathering import copy_engine, copy_scripts, trim_libraries
from rulewright.web.site.licences import licences_of


class Build(NamedTuple):
    """`runtime` has the gzipped parts that a worker is made from, and `bundles` the scripts and the style."""

    runtime: dict[str, bytes]
    bundles: dict[str, str]
    licences: str


def build() -> Build:
    tools.require_tools()
    with TemporaryDirectory(prefix="rulewright-") as temporary, ThreadPoolExecutor() as pool:
        copy_scripts(Path(temporary))
        folder = Path(temporary, "site")
        python, out = folder / "python", folder / "out"
        libraries = pool.submit(tools.fetch_libraries, folder, python)
        tools.fetch_packages(folder)
        packages = json.loads(tools.node(folder, "tools/bundle.js"))
        libraries.result()
        licences = licences_of([folder / package for package in packages], python)
        trim_libraries(python)
        copy_engine(python)
        tools.node(folder, "tools/compile.js")
        parts = {
            "worker": out / "worker.js",
            "wasm": folder / "node_modules" / "pyodide" / "pyodide.asm.wasm",
            "stdlib": out / "stdlib.zip",
            "engine": out / "engine.zip",
        }
        runtime = dict(zip(parts, pool.map(_gzipped, parts.values()), strict=True))
        names = ("site.js", "file.js", "offline.js", "style.css")
        return Build(runtime, {name: (out / name).read_text(encoding="utf-8") for name in names}, licences)


def _gzipped(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), compresslevel=7, mtime=0)
