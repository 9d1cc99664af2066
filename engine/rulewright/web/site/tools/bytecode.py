"""Runs in Pyodide. Packs its standard library and /engine, with bytecode in place of each module that the engine uses.

Importing all of the engine finds those modules, and proves that no library is missing.
"""

import marshal
import re
import sys
from collections.abc import Iterable
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from pkgutil import walk_packages
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

ENGINE = Path("/engine")
STDLIB = next(path for path in sys.path if path.endswith(".zip"))
# No flags, date or size: there is no source to compare them with.
HEADER = MAGIC_NUMBER + bytes(12)
# Other modules stay as source, in case a function imports one. These are large, and for terminals or programmers.
ONLY_IF_USED = re.compile(r"(rich/\w+|pdb|doctest|pydoc|pickletools|(_pyrepl|unittest|multiprocessing|xmlrpc)/.*)\.py")
WITHOUT_DOCSTRINGS = 2


def pack(target: str, root: object, files: Iterable[tuple[str, bytes]], used: set[object]) -> None:
    """What is used is stored as it is, and so is quicker to read; the whole is gzipped later."""
    with ZipFile(target, "w") as archive:
        for name, content in files:
            if name.endswith(".py") and f"{root}/{name}" in used:
                optimize = WITHOUT_DOCSTRINGS if root == STDLIB else 0
                code = compile(content, f"{root}/{name}", "exec", optimize=optimize)
                archive.writestr(ZipInfo(f"{name}c"), HEADER + marshal.dumps(code), ZIP_STORED)
            elif not ONLY_IF_USED.fullmatch(name):
                archive.writestr(ZipInfo(name), content, ZIP_DEFLATED if root == STDLIB else ZIP_STORED)


sys.dont_write_bytecode = True
sys.path.insert(0, str(ENGINE))
for module in walk_packages([str(ENGINE / "rulewright")], "rulewright."):
    import_module(module.name)
used: set[object] = {getattr(module, "__file__", None) for module in list(sys.modules.values())}

with ZipFile(STDLIB) as stdlib:
    pack("/tmp/stdlib.zip", STDLIB, ((name, stdlib.read(name)) for name in stdlib.namelist()), used)
paths = sorted(path for path in ENGINE.rglob("*") if path.is_file())
pack("/tmp/engine.zip", ENGINE, ((str(path.relative_to(ENGINE)), path.read_bytes()) for path in paths), used)
